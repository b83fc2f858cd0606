import type { MoveOf } from "../debate/commands.ts";
import type { ModelFailure } from "../debate/events.ts";
import type { ReadExhibit } from "../debate/evidence.ts";
import { type Debate, memberOf } from "../debate/state/debate.ts";
import type { HouseWork } from "../debate/state/pending-work.ts";
import type { Assignment } from "./assignment.ts";
import { takeTurn } from "./debater/turn.ts";
import { sumUp } from "./judge/summary.ts";
import { giveVerdict } from "./judge/verdict.ts";
import { Caller } from "./transport/caller.ts";
import { ContextOverflow, ModelError } from "./transport/failure.ts";
import type { ModelOffer } from "./transport/offer.ts";

export interface Job {
  debate: Debate;
  work: HouseWork;
  exhibits: ReadExhibit[];
  /** No call is started that could take the job past this. */
  tokenBudget: number;
  signal: AbortSignal;
}

export type Performance = { tokens: number } & ({ move: MoveOf<"argue" | "rule"> } | { failure: ModelFailure });

const MAX_SHORTENINGS = 3;

function moveFor(work: HouseWork, assignment: Assignment, offer: ModelOffer): Promise<MoveOf<"argue" | "rule">> {
  if (work.kind === "turn") return takeTurn(assignment);
  if (work.kind === "summary") return sumUp(assignment);
  const others = offer.models.filter((model) => model !== assignment.model);
  return giveVerdict(assignment, others.slice(0, assignment.debate.snapshot.settings.panel - 1));
}

/** Does a house seat's work. It never throws, and `tokens` counts failed tries too. */
export async function performWork(offer: ModelOffer, job: Job): Promise<Performance> {
  const { debate, work, exhibits } = job;
  const member = memberOf(debate, work.actorId);
  const model = offer.models.find((offered) => offered === member.model) ?? offer.models[0];
  const caller = new Caller(offer, job.tokenBudget, job.signal);
  for (let shortenings = 0; ; shortenings += 1) {
    try {
      const move = await moveFor(work, { debate, exhibits, member, model, caller }, offer);
      return { move: { ...move, turnId: work.turnId }, tokens: caller.tokens };
    } catch (error) {
      if (error instanceof ContextOverflow && shortenings < MAX_SHORTENINGS) continue;
      const failure: ModelFailure = error instanceof ModelError ? error.failure : { reason: "unavailable", model };
      return { failure, tokens: caller.tokens };
    }
  }
}
