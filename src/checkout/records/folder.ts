import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ADR_DIR, findFolder } from "../../decisions/find-folder.ts";
import { isSystemError } from "../../env/failure.ts";
import { decodeText } from "../../text/decode.ts";
import { notesFolder } from "../data-folder.ts";
import type { Git } from "../git.ts";
import { wayDown } from "../paths.ts";

/** Where the usual tools keep their records. The first is made if there is none. */
const USUAL_FOLDERS = [
  "docs/decisions",
  "docs/adr",
  "doc/adr",
  "docs/architecture/decisions",
  "doc/architecture/decisions",
  "adr",
  "decisions",
] as const;
/** Its holder only lists a folder and writes a file, so an older lock is that of a process that died. */
const LOCK = { staleMs: 10_000, retryMs: 20 };

/** A committed link could lead anywhere on the machine. */
export function staysIn(root: string, path: string): boolean {
  if (!existsSync(path)) return staysIn(root, dirname(path));
  return wayDown(realpathSync(root), realpathSync(path)) !== undefined;
}

/** Undefined for a link, and for a file that is not there. */
export function textAt(root: string, path: string): string | undefined {
  const file = join(root, path);
  const isPlain = lstatSync(file, { throwIfNoEntry: false })?.isFile() && staysIn(root, file);
  return isPlain ? decodeText(readFileSync(file)) : undefined;
}

/** The work tree's folder of records, committed or not, or else where one belongs. */
export async function folderToWriteIn(git: Git): Promise<string> {
  const root = git.folder;
  const listed = await git.output(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const paths = [ADR_DIR, ...listed.toString().split("\0")];
  const own = await findFolder({ paths, read: async (path) => textAt(root, path) });
  return own ?? USUAL_FOLDERS.find((path) => existsSync(join(root, path))) ?? USUAL_FOLDERS[0];
}

/** Runs `work` while no other Court names a record in this checkout, since both would take the same number. */
export async function whileLocked<T>(root: string, work: () => T): Promise<T> {
  const lock = join(notesFolder(root), "lock");
  while (!take(lock)) await sleep(LOCK.retryMs);
  try {
    return work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

function take(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if (!isSystemError(error) || error.code !== "EEXIST") throw error;
    const takenAt = lstatSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - takenAt) > LOCK.staleMs) rmSync(lock, { recursive: true, force: true });
    return false;
  }
}
