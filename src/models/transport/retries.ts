import type { FailedRequest } from "./failed-request.ts";

/** How long one piece of work waits for servers that are busy, broken or silent, in all. */
export const RETRY_WINDOW_MS = 600_000;
const BACKOFF_MS = { first: 500, longest: 60_000 };
/** How many times a server may ask for a shorter wait than Court's own backoff. */
const MOST_HURRIED = 2;

/** The most requests that may fail in each way. Seven take half a minute, and five take eight seconds. */
const MOST_FAILURES = { busy: Number.POSITIVE_INFINITY, broken: 7, absent: 5, paid: 3, lasting: 1 };
/** A code such as `ECONNREFUSED`, as against a status. */
const NO_CONNECTION = /^[A-Z]/;

export type Failure = FailedRequest & { tokens: number; tookMs: number };

function kindOf({ error, busy, lasting, tokens }: Failure, hasAnswered: boolean): keyof typeof MOST_FAILURES {
  const { reason, detail = "" } = error.failure;
  if (!busy && (lasting || (reason !== "unavailable" && reason !== "timeout"))) return "lasting";
  if (tokens > 0) return "paid";
  if (busy) return "busy";
  // Most likely a wrong address, of which whoever has just started Court wants to hear soon.
  return !hasAnswered && NO_CONNECTION.test(detail) ? "absent" : "broken";
}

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

  /**
   * `failures` are those of one request so far, oldest first, and `hasAnswered` says whether its model ever has.
   * Resolves to whether to send it again.
   */
  async waitToRetry(failures: Failure[], hasAnswered: boolean, signal: AbortSignal): Promise<boolean> {
    const latest = failures.at(-1);
    if (!latest) return true;
    const kind = kindOf(latest, hasAnswered);
    const alike = failures.filter((failure) => kindOf(failure, hasAnswered) === kind).length;
    const backoffMs = Math.min(BACKOFF_MS.first * 2 ** (alike - 1), BACKOFF_MS.longest);
    const waitMs = alike <= MOST_HURRIED ? (latest.waitMs ?? backoffMs) : Math.max(latest.waitMs ?? 0, backoffMs);
    const silentMs = latest.error.failure.reason === "timeout" ? latest.tookMs : 0;
    const isWorthIt = alike < MOST_FAILURES[kind] && this.#afford(silentMs, waitMs);
    if (isWorthIt && waitMs > 0) await wait(waitMs, signal);
    return isWorthIt;
  }

  #afford(pastMs: number, waitMs: number): boolean {
    const now = Date.now();
    const cost = Math.max(0, now + waitMs - Math.max(now - pastMs, this.#countedUntil));
    if (cost > this.#leftMs) return false;
    this.#leftMs -= cost;
    this.#countedUntil = Math.max(this.#countedUntil, now + waitMs);
    return true;
  }
}
