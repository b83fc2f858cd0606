import type { FailedRequest } from "./failed-request.ts";

/** How long one piece of work waits for busy servers, in all. */
export const RETRY_WINDOW_MS = 600_000;
const BACKOFF_MS = { first: 500, longest: 60_000 };
/** For a server that is broken, rather than busy. */
const MAX_REQUESTS = 3;

function wait(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal.addEventListener("abort", finish);
  });
}

/** Decides whether a failed request is worth repeating, and waits until it is. */
export class Retries {
  #leftMs: number;
  /** Waits that overlap, as those of a ruling's passes do, count once. */
  #countedUntil = 0;

  constructor(ms: number) {
    this.#leftMs = ms;
  }

  /** `failures` are those of one request so far, oldest first. Resolves to whether to send it again. */
  async waitToRetry(failures: FailedRequest[], signal: AbortSignal): Promise<boolean> {
    const latest = failures.at(-1);
    const alike = failures.filter(({ busy }) => Boolean(busy) === Boolean(latest?.busy)).length;
    const backoffMs = Math.min(BACKOFF_MS.first * 2 ** (alike - 1), BACKOFF_MS.longest);
    // A busy server that keeps saying "at once" is not hammered for ten minutes.
    const mayHurry = alike < MAX_REQUESTS;
    const waitMs = mayHurry ? (latest?.waitMs ?? backoffMs) : Math.max(latest?.waitMs ?? 0, backoffMs);
    const isWorthIt = latest?.busy ? this.#afford(waitMs) : latest?.error.failure.reason === "unavailable" && mayHurry;
    if (isWorthIt && waitMs > 0) await wait(waitMs, signal);
    return isWorthIt;
  }

  #afford(waitMs: number): boolean {
    const now = Date.now();
    const cost = Math.max(0, now + waitMs - Math.max(now, this.#countedUntil));
    if (cost > this.#leftMs) return false;
    this.#leftMs -= cost;
    this.#countedUntil = Math.max(this.#countedUntil, now + waitMs);
    return true;
  }
}
