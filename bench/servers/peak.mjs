import { readFileSync } from "node:fs";

/** This process's peak resident memory, in kilobytes. `maxRSS` would also count that of its parent when it started. */
export function peakKilobytes() {
  return Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync("/proc/self/status", "utf8"))[1]);
}
