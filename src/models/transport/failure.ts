import type { ModelFailure } from "../../debate/events.ts";

/** The detail of a failure in which the server was reached, and its answer began and did not end. */
export const BROKE_OFF = "answer broke off";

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
