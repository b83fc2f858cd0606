import type { ModelFailure } from "../../debate/events.ts";
import { SourceError } from "../../evidence/ports.ts";
import { GitHubError } from "../../github/transport/error.ts";

/** How an error that is no fault of the model's is recorded. */
export function failureFrom(error: unknown): ModelFailure {
  return { reason: error instanceof SourceError || error instanceof GitHubError ? "no_code" : "court_failed" };
}
