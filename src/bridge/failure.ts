import { Failure } from "../api/failures.ts";
import { type Refusal, Refused } from "../debate/refusal.ts";
import { type Explanation, explain } from "../render/explain.ts";

export interface Log {
  warn(details: object, message: string): void;
  error(details: object, message: string): void;
}

const BUG: Refusal = { refused: "github_unavailable", retryAfterSec: 5, because: "bug" };

/** What the caller is told. A cause goes only to the log: its words may hold a token or an address. */
export function explainError(error: unknown, log: Log): Explanation {
  if (error instanceof Failure) return { status: error.status, code: error.code, error: error.message };
  const { refusal, cause } = error instanceof Refused ? error : { refusal: BUG, cause: error };
  const explanation = explain(refusal);
  const needsOperator = refusal.refused === "github_unavailable" && refusal.because;
  if (needsOperator) log.error({ err: cause }, `A caller was told: ${explanation.error}`);
  else if (cause) log.warn({ cause: String(cause) }, `A caller was told: ${explanation.error}`);
  return explanation;
}
