import type { ModelFailure } from "../debate/events.ts";
import type { FramingResult, MoveOf } from "../debate/moves.ts";
import { type Debate, type Member, memberOf } from "../debate/state/debate.ts";
import type { HouseWork } from "../debate/state/pending-work.ts";
import type { Assignment, Materials, TokenShare } from "./assignment.ts";
import { colleaguesOf, modelOf } from "./casting.ts";
import type { HouseTurn } from "./debater/turn.ts";
import { takeTurn } from "./debater/turn.ts";
import { answerFollowUp, type ModeratorAnswer } from "./judge/follow-up.ts";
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
  /** What is left of the debate's budget. Look-ups take a share of it. */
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

/** It throws only what is no fault of the model's, and `tokens` counts failed tries too. */
async function perform<Result extends object>(
  offer: ModelOffer,
  { debate, materials, tokensLeft, share, account, signal }: Omit<Job, "work">,
  member: Member,
  task: (assignment: Assignment) => Promise<Result>,
): Promise<{ tokens: number } & (Result | { failure: ModelFailure })> {
  const model = modelOf(offer, debate, member.id);
  const caller = new Caller(offer, account, signal);
  for (let shortenings = 0; ; shortenings += 1) {
    try {
      const result = await task({ ...materials, debate, member, model, caller, tokensLeft, share });
      return { ...result, tokens: caller.tokens };
    } catch (error) {
      if (error instanceof ContextOverflow && shortenings < MAX_SHORTENINGS) continue;
      if (!(error instanceof ModelError || signal.aborted)) throw error;
      const failure: ModelFailure = error instanceof ModelError ? error.failure : { reason: "unavailable", model };
      return { failure, tokens: caller.tokens };
    }
  }
}

/** Has one of Court's own models do the work that is due: a framing, a turn, a summary or a ruling. */
export function performWork(offer: ModelOffer, job: Job): Promise<Performance> {
  const { debate, work } = job;
  return perform(offer, job, memberOf(debate, work.actorId), async (assignment) => ({
    move: { ...(await moveFor(work, assignment, offer)), turnId: work.turnId },
  }));
}

/** Has the moderator answer a question about a debate that is over. */
export function performFollowUp(
  offer: ModelOffer,
  job: Omit<Job, "work">,
  moderator: Member,
  question: string,
): Promise<ModeratorAnswer | { failure: ModelFailure }> {
  return perform(offer, job, moderator, (assignment) => answerFollowUp(assignment, question));
}
