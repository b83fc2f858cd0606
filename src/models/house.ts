import { kindOf } from "../debate/actor.ts";
import type { ModelFailure } from "../debate/events.ts";
import { isFramed } from "../debate/formats.ts";
import type { FramingResult, MoveOf } from "../debate/moves.ts";
import { type Debate, entriesOf, memberOf } from "../debate/state/debate.ts";
import type { HouseWork } from "../debate/state/pending-work.ts";
import type { Assignment, Materials } from "./assignment.ts";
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
  signal: AbortSignal;
}

type HouseMove = HouseTurn | MoveOf<"rule"> | ({ type: "frame" } & FramingResult);

export type Performance = { tokens: number } & ({ move: HouseMove & { turnId: string } } | { failure: ModelFailure });

const MAX_SHORTENINGS = 3;

/** Mixed models argue better than copies of one, so a hearing deals them out, and its judge's last of all. */
function modelOf({ models }: ModelOffer, debate: Debate, id: string): string {
  const chosenBy = (seatId = ""): string | undefined =>
    models.find((offered) => offered === memberOf(debate, seatId).model);
  const { seats, moderatorId } = debate.snapshot;
  const position = seats.filter((seat) => kindOf(seat.id) === "house").findIndex((seat) => seat.id === id);
  if (!isFramed(debate.snapshot) || position < 0) return chosenBy(id) ?? models[0];
  const judge = chosenBy(moderatorId) ?? models[0];
  const deck = [...models.filter((model) => model !== judge), judge];
  return chosenBy(id) ?? deck[position % deck.length] ?? judge;
}

async function moveFor(work: HouseWork, assignment: Assignment, offer: ModelOffer): Promise<HouseMove> {
  const { debate } = assignment;
  if (work.kind === "framing") return { type: "frame", ...(await frameHearing(assignment)) };
  if (work.kind === "turn") return takeTurn(assignment);
  if (work.kind === "summary") return sumUp(assignment);
  const hasArgued = (model: string): number =>
    Number(isFramed(debate.snapshot) && entriesOf(debate, "argued").some((entry) => entry.model === model));
  const others = offer.models.filter((model) => model !== assignment.model).sort((a, b) => hasArgued(a) - hasArgued(b));
  return giveVerdict(assignment, others.slice(0, debate.snapshot.settings.panel - 1));
}

/** Does a house seat's work. It never throws, and `tokens` counts failed tries too. */
export async function performWork(offer: ModelOffer, job: Job): Promise<Performance> {
  const { debate, work, materials, tokensLeft } = job;
  const member = memberOf(debate, work.actorId);
  const model = modelOf(offer, debate, member.id);
  const caller = new Caller(offer, job.account, job.signal);
  for (let shortenings = 0; ; shortenings += 1) {
    try {
      const move = await moveFor(work, { ...materials, debate, member, model, caller, tokensLeft }, offer);
      return { move: { ...move, turnId: work.turnId }, tokens: caller.tokens };
    } catch (error) {
      if (error instanceof ContextOverflow && shortenings < MAX_SHORTENINGS) continue;
      const failure: ModelFailure = error instanceof ModelError ? error.failure : { reason: "unavailable", model };
      return { failure, tokens: caller.tokens };
    }
  }
}
