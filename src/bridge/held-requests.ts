import { Refused } from "../debate/refusal.ts";

export interface Caps {
  /** For one holder. */
  each: number;
  all: number;
}

const NO_CAPS: Caps = { each: Number.POSITIVE_INFINITY, all: Number.POSITIVE_INFINITY };

/** Requests that are held open: counted, so that nobody hoards them, and ended together at shutdown. */
export class HeldRequests {
  readonly #what: string;
  readonly #caps: Caps;
  readonly #counts = new Map<string, number>();
  readonly #holders = new Map<() => void, string>();
  #drained = false;

  constructor(what: string, caps: Caps = NO_CAPS) {
    this.#what = what;
    this.#caps = caps;
  }

  /** False once drained: the request must then be answered at once. */
  take(holder: string, end: () => void): boolean {
    if (this.#drained) return false;
    const count = this.#counts.get(holder) ?? 0;
    if (count >= this.#caps.each) throw this.#overCap(`${this.#caps.each} open ${this.#what} for one caller`);
    if (this.#holders.size >= this.#caps.all) throw this.#overCap(`${this.#caps.all} open ${this.#what} in all`);
    this.#counts.set(holder, count + 1);
    this.#holders.set(end, holder);
    return true;
  }

  release(end: () => void): void {
    const holder = this.#holders.get(end);
    if (holder === undefined) return;
    this.#holders.delete(end);
    const left = (this.#counts.get(holder) ?? 1) - 1;
    if (left > 0) this.#counts.set(holder, left);
    else this.#counts.delete(holder);
  }

  drain(): void {
    this.#drained = true;
    for (const end of this.#holders.keys()) end();
  }

  #overCap(limit: string): Refused {
    return new Refused({ refused: "rate_limited", limit, retryAfterSec: 10 });
  }
}
