import type { ModelFailure } from "../../debate/events.ts";

export class ModelError extends Error {
  constructor(readonly failure: ModelFailure) {
    super(failure.reason);
  }
}

/** The server found the prompt too long, so a shorter one may do. */
export class ContextOverflow extends ModelError {
  constructor(model: string) {
    super({ reason: "rejected", model, detail: "COURT_MODEL_CONTEXT" });
  }
}

const TOO_LONG = /context.{0,20}(length|window|size)|prompt is too long|too many tokens|token count.{0,40}exceeds/i;
// Google answers a wrong key with 400.
const WRONG_KEY = /API_KEY_INVALID|API key not valid/;

function reasonFor(status: number, body: string): ModelFailure["reason"] {
  if (status === 401 || status === 403 || WRONG_KEY.test(body)) return "unauthorized";
  if (status === 429) return "rate_limited";
  if (status === 408) return "timeout";
  if (status >= 500) return "unavailable";
  return status >= 400 ? "rejected" : "bad_answer";
}

/** Keeps the status alone: a provider's words can repeat the key. No status means no connection. */
export function errorFor(model: string, status: number | undefined, body = ""): ModelError {
  if (status === undefined) return new ModelError({ reason: "unavailable", model });
  const reason = reasonFor(status, body);
  if (reason === "rejected" && (status === 413 || TOO_LONG.test(body))) return new ContextOverflow(model);
  return new ModelError({ reason, model, detail: String(status) });
}
