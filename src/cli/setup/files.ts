import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isSystemError, SetupError } from "../../env/failure.ts";
import { decodeText } from "../../text/decode.ts";
import type { Confirm } from "../terminal/prompt.ts";

/** The top of the git checkout around `start`, or `start` itself outside one. */
export function checkoutRoot(start: string): string {
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
  }
  return start;
}

export function shownPath(path: string): string {
  return relative(process.cwd(), path);
}

/** With plain line ends, whatever an editor or git has made of them. Undefined if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return existsSync(path) ? decodeText(readFileSync(path)).replaceAll("\r\n", "\n") : undefined;
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SetupError(`Cannot read ${shownPath(path)} (${error.code}). Check that it is a file you can read.`);
  }
}

export function writeText(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new SetupError(
      `Cannot write ${shownPath(path)} (${error.code}). Check that its folder is one you can write to.`,
    );
  }
}

/** Copies a file to a free name beside it, and returns that name as it is shown. */
export function keepCopy(path: string): string {
  let copy = `${path}.bak`;
  for (let count = 2; existsSync(copy); count += 1) copy = `${path}.bak${count}`;
  writeText(copy, readText(path) ?? "");
  return shownPath(copy);
}

/** Writes a file, and says what became of it. */
export async function placeFile(path: string, text: string, confirm: Confirm): Promise<string> {
  const [shown, found] = [shownPath(path), readText(path)];
  if (found === text) return `${shown} is up to date.`;
  if (found !== undefined && !(await confirm(`${shown} exists. Overwrite it?`))) {
    return `Kept ${shown}. --force overwrites it.`;
  }
  writeText(path, text);
  return `Wrote ${shown}.`;
}
