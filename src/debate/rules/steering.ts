import { withoutPersona } from "../actor.ts";
import type { DebateEvent } from "../events.ts";
import { MAX_QUEUED_TURNS } from "../limits.ts";
import type { CommandOf, Decided } from "../moves.ts";
import type { Debate } from "../state/debate.ts";
import { findSeat } from "../state/seats.ts";
import { holderOf } from "../state/standing.ts";
import { exhibitsInPassing } from "./exhibiting.ts";
import { andThen, end, nextPlace, nextRound, passOver, proceed, stillPaused } from "./flow.ts";
import { frameAsNamed } from "./framing.ts";

export function next({ snapshot }: Debate): Decided {
  if (snapshot.step.kind === "menu") return nextRound(snapshot);
  return snapshot.held ? { refused: "held", because: snapshot.held } : { refused: "not_at_menu" };
}

export function ask(debate: Debate, { by, who, others = [], text, exhibits }: CommandOf<"ask">): Decided {
  const { snapshot } = debate;
  const everyone = /^(both|all)$/i.test(who);
  const named = everyone
    ? snapshot.seats.map(({ id }) => id)
    : [who, ...others].map((name) => findSeat(debate, "who", name));
  const unknown = named.find((seat) => typeof seat === "object");
  if (unknown) return unknown;
  const seatIds = [...new Set(named.filter((seat) => typeof seat === "string"))];
  if (snapshot.round.queue.length + seatIds.length > MAX_QUEUED_TURNS) {
    return { refused: "too_many", what: "questions", limit: MAX_QUEUED_TURNS };
  }
  if (snapshot.step.kind === "verdict") return { refused: "wrong_status", action: "ask", status: "moderating" };
  const asker = withoutPersona(by.profile);
  const asked: DebateEvent = { type: "asked", ...nextPlace(snapshot), by: asker, seatIds, text };
  return andThen(snapshot, [...exhibitsInPassing(debate, exhibits), asked], (after) =>
    after.step.kind === "menu" ? stillPaused(after, proceed(after)) : [],
  );
}

export function goToVerdict({ snapshot: { step } }: Debate): Decided {
  if (step.kind === "verdict") return { refused: "wrong_status", action: "decide", status: "moderating" };
  return [{ type: "step_began", step: { kind: "verdict" }, called: true }];
}

export function skip(debate: Debate): Decided {
  const { snapshot } = debate;
  if (snapshot.step.kind === "framing") return frameAsNamed(debate) ?? end(snapshot, "unclear");
  if (snapshot.step.kind === "preparing") return nextRound(snapshot);
  const holder = holderOf(snapshot);
  return holder ? passOver(snapshot, holder, "skipped") : { refused: "nothing_to_skip" };
}

export function pause({ snapshot: { held } }: Debate): Decided {
  return held ? { refused: "held", because: held } : [{ type: "paused" }];
}

export function release({ snapshot: { held } }: Debate, { type: action }: CommandOf<"resume" | "retry">): Decided {
  const applies = action === "retry" ? held === "model_failed" : held !== undefined;
  return applies ? [{ type: "resumed" }] : { refused: "not_held", action };
}
