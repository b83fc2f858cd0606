import { readdirSync, readFileSync, statfsSync } from "node:fs";
import type { Limits, Stop } from "./limits.ts";

/** A process can end between two reads. */
function unlessGone<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

function sumOf(fields: RegExp, text: string): number {
  return [...text.matchAll(fields)].reduce((sum, [, value]) => sum + Number(value), 0);
}

function filesIn(folder: string): number {
  const { files, ffree } = statfsSync(folder);
  return files - ffree;
}

/**
 * The limit that a sandbox is over now, if any. Only a control group could have the kernel add up its processes, and
 * few users may make one. So this reads the sandbox's own /proc, through its first process.
 */
export function limitPassed(firstPid: number, folders: string[], limits: Limits): Stop | undefined {
  const proc = `/proc/${firstPid}/root/proc`;
  const pids = unlessGone(() => readdirSync(proc), []).filter((name) => /^\d+$/.test(name));
  if (pids.length > limits.processes) return "processes";
  const status = pids.map((pid) => unlessGone(() => readFileSync(`${proc}/${pid}/status`, "latin1"), "")).join("");
  if (sumOf(/^Threads:\s+(\d+)/gm, status) > limits.processes) return "processes";
  if (1024 * sumOf(/^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm, status) > limits.memoryBytes) return "memory";
  const root = `${proc}/${Math.max(...pids.map(Number))}/root`;
  const files = folders.reduce((sum, folder) => sum + unlessGone(() => filesIn(root + folder), 0), 0);
  return files > limits.files ? "disk" : undefined;
}
