import type { ModelFailure } from "../events.ts";
import { roundOf } from "../formats.ts";
import { type Debate, entriesOf } from "../state/debate.ts";
import { isHeardByHouse } from "../state/pending-work.ts";

/** Failures that the next call would meet too. */
const LASTING: ModelFailure["reason"][] = [
  "not_configured",
  "unauthorized",
  "rejected",
  "budget",
  "no_credit",
  "not_installed",
  "logged_out",
  "program_failed",
];
/** Failures that may pass with nobody's help. */
const PASSING: ModelFailure["reason"][] = ["unavailable", "timeout", "rate_limited", "no_code"];

/** How long a hearing waits after each passing failure. After the last, it waits for its owner. */
const RETRY_AFTER_SEC = [60, 300, 1_800, 7_200];

/** Whether the debate waits for the call to be made again, rather than go on without the model. */
export function holdsAfter({ snapshot, namedOptions }: Debate, { reason }: ModelFailure): boolean {
  const { settings, step, round } = snapshot;
  if (step.kind === "framing") return !namedOptions || LASTING.includes(reason);
  // The arguments are paid for, and only a ruling makes them worth it.
  if (step.kind === "verdict" && isHeardByHouse(snapshot)) return true;
  const isTogether = step.kind === "turn" && roundOf(settings.format, round.number).together;
  if (!isTogether) return settings.pace === "guided";
  // An option with no opening stays unargued, while a judge can do without a rebuttal.
  return isHeardByHouse(snapshot) && round.number === 1 && (PASSING.includes(reason) || !round.spoken);
}

/** When a debate that this failure holds tries again by itself, if it does. */
export function retryAfterSec(debate: Debate, { reason }: ModelFailure): number | undefined {
  if (!isHeardByHouse(debate.snapshot) || !PASSING.includes(reason)) return undefined;
  return RETRY_AFTER_SEC[entriesOf(debate, "model_failed").filter((entry) => entry.retryAfterSec).length];
}
