/** The sandbox cannot be used, or could not start. The message is one line, with the fix. */
export class SandboxError extends Error {}

/** This machine has no sandbox at all. */
export class NoSandbox extends SandboxError {}

/** One command was not run, because of what came with it. The message says what to change. */
export class JobRefusal extends Error {}
