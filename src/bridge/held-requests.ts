import { Refused } from "../debate/refusal.ts";
import { RECHECK } from "./limits.ts";

export interface Caps {
  /** For one holder. */
  each: number;
  all: number;
}

const NO_CAPS: Caps = { each: Number.POSITIVE_INFINITY, all: Number.POSITIVE_INFINITY };

/** Ends a request: as usual, or with the reason why it may not go on. */
type End = (refusal?: unknown) => void;
/** Rejects once the caller has lost its access. It goes by a reading no older than `maxAgeMs`, if that is given. */
export type Confirm = (maxAgeMs?: number) => Promise<unknown>;

/** Requests that are held open: counted, so that nobody hoards them, and ended on a revocation or at shutdown. */
export class HeldRequests {
  readonly #what: string;
  readonly #caps: Caps;
  readonly #counts = new Map<string, number>();
  readonly #holders = new Map<End, { holder: string; confirm?: Confirm }>();
  /** One for all, since thousands are held at once. */
  #timer?: NodeJS.Timeout;
  #drained = false;

  constructor(what: string, caps: Caps = NO_CAPS) {
    this.#what = what;
    this.#caps = caps;
  }

  /** False once drained: the request must then be answered at once. */
  take(holder: string, end: End, confirm?: Confirm): boolean {
    if (this.#drained) return false;
    const count = this.#counts.get(holder) ?? 0;
    if (count >= this.#caps.each) throw this.#overCap(`${this.#caps.each} open ${this.#what} for one caller`);
    if (this.#holders.size >= this.#caps.all) throw this.#overCap(`${this.#caps.all} open ${this.#what} in all`);
    this.#counts.set(holder, count + 1);
    this.#holders.set(end, { holder, confirm });
    this.#timer ??= setInterval(() => this.#recheck(), RECHECK.everyMs);
    return true;
  }

  release(end: End): void {
    const holder = this.#holders.get(end)?.holder;
    if (holder === undefined) return;
    this.#holders.delete(end);
    const left = (this.#counts.get(holder) ?? 1) - 1;
    if (left > 0) this.#counts.set(holder, left);
    else this.#counts.delete(holder);
    if (this.#holders.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  drain(): void {
    this.#drained = true;
    for (const end of this.#holders.keys()) end();
  }

  #recheck(): void {
    for (const [end, { confirm }] of this.#holders) confirm?.(RECHECK.maxAgeMs).catch(end);
  }

  #overCap(limit: string): Refused {
    return new Refused({ refused: "rate_limited", limit, retryAfterSec: 10 });
  }
}
