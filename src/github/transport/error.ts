import { z } from "zod";
import { githubNow } from "./clock.ts";

export type Fault =
  /** A 5xx, a timeout or a dropped connection: a write may have landed all the same. */
  | "unavailable"
  | "rate_limited"
  | "unauthorized"
  | "forbidden"
  | "not_found"
  | "gone"
  | "invalid"
  /** The embedded GitHub could not store a write. */
  | "disk_full";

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

const FAULT_WORDS: Record<Fault, string> = {
  unavailable: "GitHub does not answer",
  rate_limited: "GitHub's rate limit is spent",
  unauthorized: "GitHub refuses Court's credentials, which may have expired",
  forbidden: "GitHub forbids what Court asks for",
  not_found: "GitHub cannot find what Court asks for",
  gone: "What Court asks for is gone",
  invalid: "GitHub rejects what Court asks for",
  disk_full: "The disk is full",
};

/** In Court's own words, which anyone may see. */
export function nameFailure(error: unknown): string {
  return error instanceof GitHubError ? FAULT_WORDS[error.fault] : "Court has met a bug of its own";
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

/** Octokit gives a status to every failure of a request, even to one that got no answer. */
const RequestFailure = z.object({ status: z.number() });
const INSUFFICIENT_STORAGE = 507;

const FAULT_OF: Record<number, Fault> = { 401: "unauthorized", 403: "forbidden", 404: "not_found", 410: "gone" };

/**
 * Throws on what no request can have caused, which is a bug in Court.
 * `strikes` counts the rate limits met in a row, for when GitHub does not say how long to wait.
 */
export function toGitHubError(error: unknown, strikes = 0): GitHubError {
  if (error instanceof GitHubError) return error;
  if (!RequestFailure.safeParse(error).success) throw error;
  const message = error instanceof Error ? error.message.slice(0, 300) : String(error);
  const refusal = Refusal.safeParse(error).data;
  if (refusal?.status === INSUFFICIENT_STORAGE)
    return new GitHubError("disk_full", message, { status: refusal.status });
  if (!refusal) return new GitHubError("unavailable", message);
  if (refusal.status >= 500) {
    const isPage = message.trimStart().startsWith("<");
    return new GitHubError("unavailable", isPage ? `HTTP ${refusal.status}` : message, { status: refusal.status });
  }

  const { status, response } = refusal;
  const header = (name: string): number => Number(response.headers[name] ?? Number.NaN);
  const spent = header("x-ratelimit-remaining") === 0;
  const limited = spent || header("retry-after") >= 0 || /rate limit|abuse|too quickly/i.test(message);
  if (status !== 429 && !(status === 403 && limited)) {
    return new GitHubError(FAULT_OF[status] ?? "invalid", message, { status });
  }
  const advised = [header("retry-after"), spent ? header("x-ratelimit-reset") - githubNow() / 1000 : Number.NaN];
  const retryAfterSec = advised.find(Number.isFinite) ?? 60 * 2 ** Math.min(strikes, 4);
  return new GitHubError("rate_limited", message, { status, retryAfterSec });
}
