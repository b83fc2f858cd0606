import { Refused } from "../debate/refusal.ts";
import { type Explanation, explain } from "../render/explain.ts";

export interface Log {
  warn(details: object, message: string): void;
  error(details: object, message: string): void;
}

const STATUS_OF = {
  invalid: 400,
  unauthorized: 401,
  pending_approval: 401,
  forbidden: 403,
  not_found: 404,
  too_large: 413,
} as const;

/** A refusal that the bridge makes itself, before a call reaches the clerk. */
export class Failure extends Error {
  readonly code: keyof typeof STATUS_OF;

  constructor(code: Failure["code"], message: string) {
    super(message);
    this.code = code;
  }
}

/** What the caller is told. An unexpected error goes only to the log: its words may hold a token or an address. */
export function explainError(error: unknown, log: Log): Explanation {
  if (error instanceof Refused) return explain(error.refusal);
  if (error instanceof Failure) return { status: STATUS_OF[error.code], code: error.code, error: error.message };
  log.error({ err: error }, "A bridge call failed");
  return explain({ refused: "github_unavailable", retryAfterSec: 5 });
}
