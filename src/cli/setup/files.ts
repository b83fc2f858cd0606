import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { createInterface } from "node:readline/promises";
import { isSystemError, SetupError } from "../../env/failure.ts";

export type Confirm = (question: string) => Promise<boolean>;

/** With nobody to ask, the answer is no. */
export async function askTerminal(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^y(es)?$/i.test((await terminal.question(`${question} [y/N] `)).trim());
  } finally {
    terminal.close();
  }
}

/** The top of the git checkout around `start`, or `start` itself outside one. */
export function checkoutRoot(start: string): string {
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return start;
}

/** Writes a file, and says what became of it. */
export async function placeFile(path: string, text: string, confirm: Confirm): Promise<string> {
  const shown = relative(process.cwd(), path);
  try {
    if (existsSync(path)) {
      if (readFileSync(path, "utf8") === text) return `${shown} is up to date.`;
      if (!(await confirm(`${shown} exists. Overwrite it?`))) return `Kept ${shown}. --force overwrites it.`;
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return `Wrote ${shown}.`;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SetupError(`Cannot write ${shown} (${error.code}). Check that its folder is one you can write to.`);
  }
}
