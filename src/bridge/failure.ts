import { Failure } from "../api/failures.ts";
import { Refused } from "../debate/refusal.ts";
import { type Explanation, explain } from "../render/explain.ts";

export interface Log {
  warn(details: object, message: string): void;
  error(details: object, message: string): void;
}

/** What the caller is told. An unexpected error goes only to the log: its words may hold a token or an address. */
export function explainError(error: unknown, log: Log): Explanation {
  if (error instanceof Refused) return explain(error.refusal);
  if (error instanceof Failure) return { status: error.status, code: error.code, error: error.message };
  log.error({ err: error }, "A bridge call failed");
  return explain({ refused: "github_unavailable", retryAfterSec: 5 });
}
