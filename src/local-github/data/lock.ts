import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { hasCode } from "../error-code.ts";

/** A container reuses its process ids, so our own id in a lock file does not prove that we hold it. */
const held = new Set<string>();

/** Keeps a second server off a data file. Returns the function that lets go. */
export function lockDataFile(dataFile: string): () => void {
  const path = `${resolve(dataFile)}.lock`;
  if (!claim(path)) {
    const pid = Number(readFileSync(path, "utf8"));
    const stale = pid === process.pid ? !held.has(path) : !isRunning(pid);
    if (stale) rmSync(path, { force: true });
    if (!claim(path)) {
      throw new Error(
        `${dataFile} is in use by process ${pid}. Stop it or choose other data. If it is not Court, delete ${path}.`,
      );
    }
  }
  held.add(path);
  return (): void => {
    held.delete(path);
    rmSync(path, { force: true });
  };
}

function claim(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  }
}

export function isRunning(pid: number): boolean {
  if (!(pid > 0)) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}
