import type { ModelFailure } from "../debate/events.ts";
import type { FramingResult, MoveOf } from "../debate/moves.ts";
import { type Debate, memberOf } from "../debate/state/debate.ts";
import type { HouseWork } from "../debate/state/pending-work.ts";
import type { Assignment, Materials, TokenShare } from "./assignment.ts";
import { colleaguesOf, modelOf } from "./casting.ts";
import type { HouseTurn } from "./debater/turn.ts";
import { takeTurn } from "./debater/turn.ts";
import { frameHearing } from "./judge/framing.ts";
import { sumUp } from "./judge/summary.ts";
import { giveVerdict } from "./judge/verdict.ts";
import { Caller } from "./transport/caller.ts";
import { ContextOverflow, ModelError } from "./transport/failure.ts";
import type { ModelOffer } from "./transport/offer.ts";
import type { TokenAccount } from "./transport/token-account.ts";

export interface Job {
  debate: Debate;
  work: HouseWork;
  materials: Materials;
  account: TokenAccount;
  /** Of the debate's budget. Look-ups take a share of it. */
  tokensLeft: number;
  share?: TokenShare;
  signal: AbortSignal;
}

type HouseMove = HouseTurn | MoveOf<"rule"> | ({ type: "frame" } & FramingResult);

export type Performance = { tokens: number } & ({ move: HouseMove & { turnId: string } } | { failure: ModelFailure });

const MAX_SHORTENINGS = 3;

async function moveFor(work: HouseWork, assignment: Assignment, offer: ModelOffer): Promise<HouseMove> {
  const { debate } = assignment;
  if (work.kind === "framing") return { type: "frame", ...(await frameHearing(assignment)) };
  if (work.kind === "turn") return takeTurn(assignment);
  if (work.kind === "summary") return sumUp(assignment);
  return giveVerdict(assignment, colleaguesOf(offer, debate, assignment.model));
}

/** Does a house seat's work. It throws only what is no fault of the model's, and `tokens` counts failed tries too. */
export async function performWork(offer: ModelOffer, job: Job): Promise<Performance> {
  const { debate, work, materials, tokensLeft, share } = job;
  const member = memberOf(debate, work.actorId);
  const model = modelOf(offer, debate, member.id);
  const caller = new Caller(offer, job.account, job.signal);
  for (let shortenings = 0; ; shortenings += 1) {
    try {
      const move = await moveFor(work, { ...materials, debate, member, model, caller, tokensLeft, share }, offer);
      return { move: { ...move, turnId: work.turnId }, tokens: caller.tokens };
    } catch (error) {
      if (error instanceof ContextOverflow && shortenings < MAX_SHORTENINGS) continue;
      if (!(error instanceof ModelError || job.signal.aborted)) throw error;
      const failure: ModelFailure = error instanceof ModelError ? error.failure : { reason: "unavailable", model };
      return { failure, tokens: caller.tokens };
    }
  }
}
