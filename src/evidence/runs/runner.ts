import type { Run } from "../../debate/runs.ts";

/** One file of the copy. A link's bytes are its target. */
export interface RunFile {
  path: string;
  kind: "file" | "program" | "link";
  bytes: Uint8Array;
}

/** One commit as a run may see it: nothing withheld, and no secret. */
export interface RunCode {
  commit: string;
  isWithheld(path: string): boolean;
  /** Every file, some at a time. */
  files(): AsyncIterable<RunFile[]>;
}

export type RunJob = Pick<Run, "command" | "files"> & { signal?: AbortSignal };
/** Its output is as the command printed it. */
export type RunEnding = Pick<Run, "exitCode" | "output" | "stopped" | "replaced" | "otherLock" | "setup">;

/** Runs commands in a sandbox. There is one only if whoever runs Court has turned runs on. */
export interface Runner {
  /** Throws `NotRun` if the command never started. */
  run(code: RunCode, job: RunJob): Promise<RunEnding>;
}

/** The message says why, to whoever asked for the run. */
export class NotRun extends Error {}
