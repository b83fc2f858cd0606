import { spawnSync } from "node:child_process";
import { hasCode } from "../error-code.ts";

/** A partial clone must not go to the network for what it lacks, and `git status` must not rewrite the index. */
const GIT_ENV = { GIT_NO_LAZY_FETCH: "1", GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };

/** What git printed, or else the first line of its complaint. */
export type GitAnswer = { output: Buffer; complaint?: undefined } | { complaint: string; output?: undefined };

/** It blocks, because the embedded GitHub's handlers never wait. */
export function runGit(folder: string, args: string[], input?: string): GitAnswer {
  const options = { input, env: { ...process.env, ...GIT_ENV }, maxBuffer: Number.POSITIVE_INFINITY };
  const { error, status, stdout, stderr } = spawnSync("git", ["-C", folder, ...args], options);
  if (hasCode(error, "ENOENT")) {
    throw new Error("git is not on PATH, and Court reads a checkout through it. Install git.");
  }
  if (status === 0) return { output: stdout };
  return { complaint: (error?.message ?? stderr.toString()).replace(/^fatal: |\n[\s\S]*/g, "") };
}

/** The one line that a command prints, or undefined if it fails. */
export function gitLine(folder: string, args: string[]): string | undefined {
  return runGit(folder, args)
    .output?.toString()
    .replace(/\r?\n$/, "");
}
