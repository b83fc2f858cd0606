import { z } from "zod";

export type Fault =
  /** A 5xx, a timeout or a dropped connection: a write may have landed all the same. */
  "unavailable" | "rate_limited" | "unauthorized" | "forbidden" | "not_found" | "gone" | "invalid";

/** Every failure that leaves `github/`. It holds no request headers, so it is safe to log. */
export class GitHubError extends Error {
  readonly fault: Fault;
  readonly status: number | undefined;
  readonly retryAfterSec: number;

  constructor(fault: Fault, message: string, details: { status?: number; retryAfterSec?: number } = {}) {
    super(message);
    this.name = "GitHubError";
    this.fault = fault;
    this.status = details.status;
    this.retryAfterSec = Math.max(1, Math.ceil(details.retryAfterSec ?? 5));
  }
}

export function isFault(error: unknown, ...faults: Fault[]): error is GitHubError {
  return error instanceof GitHubError && faults.includes(error.fault);
}

/** Resolves to undefined where the call fails with one of `faults`. */
export async function tolerate<T>(call: Promise<T>, ...faults: Fault[]): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (isFault(error, ...faults)) return undefined;
    throw error;
  }
}

const Refusal = z.object({
  status: z.number(),
  response: z.object({ headers: z.record(z.string(), z.unknown()) }),
});

const FAULT_OF: Record<number, Fault> = { 401: "unauthorized", 403: "forbidden", 404: "not_found", 410: "gone" };

/** `strikes` counts the rate limits met in a row, for when GitHub does not say how long to wait. */
export function toGitHubError(error: unknown, strikes = 0): GitHubError {
  if (error instanceof GitHubError) return error;
  const message = error instanceof Error ? error.message.slice(0, 300) : String(error);
  const refusal = Refusal.safeParse(error).data;
  if (!refusal || refusal.status >= 500) return new GitHubError("unavailable", message, { status: refusal?.status });

  const { status, response } = refusal;
  const header = (name: string): number => Number(response.headers[name] ?? Number.NaN);
  const spent = header("x-ratelimit-remaining") === 0;
  const limited = spent || header("retry-after") >= 0 || /rate limit|abuse|too quickly/i.test(message);
  if (status !== 429 && !(status === 403 && limited)) {
    return new GitHubError(FAULT_OF[status] ?? "invalid", message, { status });
  }
  const advised = [header("retry-after"), spent ? header("x-ratelimit-reset") - Date.now() / 1000 : Number.NaN];
  const retryAfterSec = advised.find(Number.isFinite) ?? 60 * 2 ** Math.min(strikes, 4);
  return new GitHubError("rate_limited", message, { status, retryAfterSec });
}
