import type { Variables } from "../../env/variables.ts";
import { NoSandbox, SandboxError } from "../../sandbox/failure.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";
import type { Finding } from "./checks.ts";

/** Court works without runs, so nothing here stops it. */
export async function checkSandbox(root: string, { PATH, HOME }: Variables): Promise<Finding> {
  try {
    await Sandbox.open(root, { PATH, HOME });
    return "the sandbox passed its test, so `court ask --run` works on this machine";
  } catch (error) {
    if (!(error instanceof SandboxError)) throw error;
    return error instanceof NoSandbox ? `not available here. ${error.message}` : { warning: error.message };
  }
}
