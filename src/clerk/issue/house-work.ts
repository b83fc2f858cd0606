import type { ModelFailure } from "../../debate/events.ts";
import type { Command } from "../../debate/moves.ts";
import type { Shortfall } from "../../debate/shortfalls.ts";
import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import type { HouseWork } from "../../debate/state/pending-work.ts";
import { DISCUSSION, shortenDiscussion } from "../../evidence/discussion.ts";
import type { Materials } from "../../models/assignment.ts";
import { sizeOfExhibits } from "../../models/cost.ts";
import { performWork } from "../../models/house.ts";
import { failureFrom } from "../moves/failure-from.ts";
import type { RepoContext } from "../repo/context.ts";
import type { TokenMeter } from "../repo/token-meter.ts";

export function failed({ turnId }: HouseWork, failure: ModelFailure): Command {
  return { type: "report_failure", turnId, failure };
}

/** Gathers the evidence for a model's task, calls the model, and returns the command that its answer comes to. */
export async function doHouseWork(
  context: RepoContext,
  debate: IssueDebate,
  work: HouseWork,
  { meter, signal }: { meter: TokenMeter | undefined; signal: AbortSignal },
): Promise<Command> {
  const { models, evidence } = context;
  if (!models || !meter) return failed(work, { reason: "not_configured", detail: "COURT_MODEL" });
  const { ownerId, byStranger } = debate.snapshot;
  const onRun = (progress: string): void => models.onLookUp?.(work.actorId, [progress]);
  const runs =
    work.kind === "turn"
      ? evidence.runsFor(debate, { id: ownerId, isStranger: byStranger }, { signal, onRun })
      : undefined;
  const [exhibits, said, investigator, candidates] = await Promise.all([
    evidence.read(debate.exhibits),
    evidence.discussion(debate),
    work.kind === "turn" || work.kind === "framing" ? evidence.investigator(debate, runs) : undefined,
    work.kind === "framing" ? context.precedents.candidatesFor(debate) : undefined,
    models.budget.recall(context),
  ]);
  const met = new Set<Shortfall>();
  const materials: Materials = {
    exhibits,
    investigator,
    candidates,
    onLookUp: (progress) => models.onLookUp?.(work.actorId, progress),
    runsOff: evidence.runsOff(),
    onShortfall: (shortfall) => met.add(shortfall),
    cited: await evidence.cited(debate, said),
    commenters: [...new Set(said.map(({ author }) => author))],
    discussion: (room) => shortenDiscussion(said, Math.min(room, DISCUSSION.whole)),
  };

  const reservation = models.budget.reservations.of(context.repo.fullName, debate.number);
  // Exhibits can be added, and after a restart their size is not known.
  if (reservation) reservation.size.exhibits = sizeOfExhibits(exhibits);

  const result = await meter
    .withShare((share) =>
      performWork(models.offer, { debate, work, materials, account: meter, tokensLeft: meter.left, share, signal }),
    )
    // Tokens have been spent by now, so the work is not simply started again.
    .catch((error: unknown) => {
      context.report(debate.number, error);
      return { failure: failureFrom(error) };
    });
  if ("failure" in result) return failed(work, meter.withCap(result.failure));
  const { move } = result;
  if (move.type === "frame") return move;
  const by = { profile: memberOf(debate, work.actorId), maintainer: false };
  const shortfalls = met.size > 0 ? [...met] : undefined;
  if (move.type === "rule") return { ...move, by, findings: { ...move.findings, shortfalls } };
  const checks = await evidence.check(debate, work.actorId, move.text, move.read, runs?.made);
  return { ...move, by, shortfalls, checks, ...runs?.keptBy(checks) };
}
