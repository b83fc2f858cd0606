import { LRUCache } from "lru-cache";

export const HOUR_MS = 3_600_000;
/** How far one of GitHub's lists is taken to run behind, at most. */
export const LIST_LAG_MS = 30_000;

/** What happened within the last `spanMs`. */
export class SlidingWindow {
  readonly #spanMs: number;
  readonly #times: number[] = [];

  constructor(spanMs: number) {
    this.#spanMs = spanMs;
  }

  get count(): number {
    const edge = Date.now() - this.#spanMs;
    const kept = this.#times.findIndex((time) => time > edge);
    this.#times.splice(0, kept < 0 ? this.#times.length : kept);
    return this.#times.length;
  }

  add(): void {
    this.#times.push(Date.now());
  }

  /** Forgets the first that was added from `time` on. */
  giveBack(time: number): void {
    const index = this.#times.findIndex((added) => added >= time);
    if (index >= 0) this.#times.splice(index, 1);
  }

  /** Seconds until the count is below `limit`; 0 if it is already. */
  waitSec(limit: number): number {
    const blocking = this.#times[this.count - limit];
    return blocking === undefined ? 0 : Math.ceil((blocking + this.#spanMs - Date.now()) / 1000);
  }
}

/** So many an hour for each of any number of people, keys or addresses. */
export class HourlyLimit {
  readonly #limit: number;
  // Sized rather than counted, so that an idle limit allocates nothing.
  readonly #windows = new LRUCache<string, SlidingWindow>({ maxSize: 10_000, sizeCalculation: () => 1 });

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Seconds until `who` may have another; 0 if they may now. */
  waitSec(who = ""): number {
    return this.#windows.get(who)?.waitSec(this.#limit) ?? 0;
  }

  count(who = ""): void {
    const window = this.#windows.get(who) ?? new SlidingWindow(HOUR_MS);
    this.#windows.set(who, window);
    window.add();
  }

  giveBack(time: number, who = ""): void {
    this.#windows.get(who)?.giveBack(time);
  }

  /** Counts one if there is room. Returns `waitSec`. */
  take(who = ""): number {
    const wait = this.waitSec(who);
    if (wait === 0) this.count(who);
    return wait;
  }
}

/** Uses the global timer, which a virtual clock can replace; `node:timers/promises` would escape it. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
