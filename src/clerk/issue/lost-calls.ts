import type { IssueDebate } from "../../debate/state/debate.ts";
import { plannedWork } from "../../debate/state/pending-work.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { sizeOfExhibits } from "../../models/cost.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import type { RepoContext } from "../repo/context.ts";
import { spenderOf } from "../repo/reservations.ts";

/** A turn that was lost in a crash is charged its share of tokens, up to this many times its cost with no look-ups. */
const MOST_REQUESTS_LOST = 3;

/** How the clerk that last served a hearing left it: with its tokens recorded, or killed while it called models. */
export type Interruption = "stopped" | "killed";

/** To be asked when an issue is first read. Undefined unless an earlier process left a hearing's calls unfinished. */
export function interruptionOf(
  { models, repo }: RepoContext,
  { debate, chain, lost }: IssueThread,
): Interruption | undefined {
  const reservation = debate && models?.budget.reservations.of(repo.fullName, debate.number);
  if (!models || !debate || !reservation || models.budget.reservations.wasAdmittedHere(reservation)) return undefined;
  // A deleted record must be dealt with first, and that changes which calls are due.
  if (lost || !plannedWork(debate.snapshot).some(({ mayStart }) => mayStart)) return undefined;
  const last = chain.links.findLast(({ record }) => record.events.length > 0);
  // A record that is younger than this process is another clerk's, which is still at work.
  if (!last || last.post.createdAt > githubNow() - models.budget.ageMs) return undefined;
  return last.record.events.some(({ type }) => type === "clerk_stopped") ? "stopped" : "killed";
}

/** Charges the caps for the calls that a killed clerk was making, and returns the tokens. No record says what they cost. */
export async function chargeLostCalls(context: RepoContext, debate: IssueDebate): Promise<number> {
  const { models, evidence, repo } = context;
  const [exhibits] = await Promise.all([evidence.read(debate.exhibits), models?.budget.recall(context)]);
  const payer = { ...spenderOf(repo.fullName, debate), spent: () => debate.snapshot.tokens };
  const reservation = models?.budget.reservationOf(payer);
  if (!models || !reservation) return 0;
  reservation.size.exhibits = sizeOfExhibits(exhibits);
  const { turn, lookups } = models.budget.shareOfTurn(payer, reservation);
  const lost = plannedWork(debate.snapshot)
    .filter(({ mayStart }) => mayStart)
    .map(({ work }) =>
      work.kind === "verdict" ? reservation.cost.ruling : Math.min(turn + lookups, MOST_REQUESTS_LOST * turn),
    );
  const tokens = Math.ceil(lost.reduce((sum, each) => sum + each, 0));
  models.budget.charge(payer, tokens);
  return tokens;
}
