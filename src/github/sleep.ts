/** Uses the global timer, which a virtual clock can replace; `node:timers/promises` would escape it. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
