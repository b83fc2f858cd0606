import { countWords } from "../../text/clean.ts";
import { kindOf } from "../actor.ts";
import type { DebateEvent, EventOf } from "../events.ts";
import { methodOf } from "../methods/table.ts";
import type { CommandOf, Decided, MoveOf } from "../moves.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import { type Findings, NO_FINDINGS, type SideSummary } from "../ruling.ts";
import { soleModelOf } from "../state/conduct.ts";
import type { EntryOf } from "../state/debate.ts";
import { type Debate, memberOf } from "../state/debate.ts";
import { findSeat, seatedIds } from "../state/seats.ts";
import type { Snapshot } from "../state/snapshot.ts";
import { holderOf, rulingIsDue, speakerOf, statusOf, turnIdOf } from "../state/standing.ts";
import { andThen, nextPlace, proceed, stillPaused, verdictFromRecord } from "./flow.ts";
import { frameAsNamed } from "./framing.ts";
import { holdsAfter, retryAfterSec } from "./model-failure.ts";

type Speech = Pick<EventOf<"argued">, "seq" | "round" | "speakerId" | "turnId" | "text">;

function speech(snapshot: Snapshot, { by, text, turnId }: CommandOf<"argue" | "rule">): Speech | Refusal {
  if (snapshot.held) return { refused: "held", because: snapshot.held };
  if (turnId !== undefined && turnId !== turnIdOf(snapshot)) return { refused: "stale_turn" };
  return { ...nextPlace(snapshot), speakerId: by.profile.id, turnId: turnIdOf(snapshot), text };
}

export function argue(debate: Debate, command: CommandOf<"argue">): Decided {
  const { snapshot } = debate;
  const { step, settings } = snapshot;
  const { id } = command.by.profile;
  if (!seatedIds(snapshot).includes(id)) return { refused: "not_seated" };
  if (step.kind !== "turn") return { refused: "wrong_status", action: "argue", status: statusOf(snapshot) };
  if (step.seatId !== id) return { refused: "not_your_turn", speaker: memberOf(debate, step.seatId).name };
  const said = speech(snapshot, command);
  if (isRefusal(said)) return said;

  const words = countWords(command.text);
  const limit = settings.wordCap ?? Number.POSITIVE_INFINITY;
  if (words > limit && kindOf(id) !== "person") return { refused: "over_word_cap", limit, words };
  // An answer to a question is no change of mind.
  const standing = step.answers !== undefined && snapshot.votes[id] !== id ? snapshot.votes[id] : undefined;
  const supportId = command.support ? findSeat(debate, "support_agent_id", command.support) : standing;
  if (typeof supportId === "object") return supportId;

  const argued: DebateEvent = {
    type: "argued",
    ...said,
    supportId,
    answers: step.answers,
    overCap: words > limit ? words : undefined,
    checks: command.checks?.length ? command.checks : undefined,
    runs: command.runs,
    uncitedRuns: command.uncitedRuns,
    source: command.source,
    model: command.model,
    read: command.read,
    shortfalls: command.shortfalls,
  };
  return andThen(snapshot, [argued], proceed);
}

export function retract({ snapshot }: Debate, { by }: CommandOf<"retract">): Decided {
  const { retractable } = snapshot;
  if (retractable?.slot.seatId !== by.profile.id) return { refused: "nothing_to_retract" };
  const place = { ...nextPlace(snapshot), round: retractable.round.number };
  const retracted: DebateEvent = { type: "retracted", ...place, actorId: by.profile.id, of: retractable.seq };
  return andThen(snapshot, [retracted], (after) => stillPaused(after, proceed(after)));
}

function verdictFindings(debate: Debate, given: Findings): Findings | Refusal {
  const sides: SideSummary[] = [];
  for (const side of given.sides ?? []) {
    const seatId = findSeat(debate, "sides", side.seatId);
    if (typeof seatId === "object") return seatId;
    sides.push({ ...side, seatId });
  }
  const winnerId = given.winnerId ? findSeat(debate, "winner_agent_id", given.winnerId) : undefined;
  if (typeof winnerId === "object") return winnerId;
  const fixed = methodOf(debate.snapshot).fixedOutcome(debate.snapshot);
  if (fixed && winnerId && winnerId !== fixed.winnerId) {
    return { refused: "against_votes", winner: fixed.winnerId && memberOf(debate, fixed.winnerId).name };
  }
  return { ...given, winnerId, sides: sides.length > 0 ? sides : undefined, ...fixed };
}

/** The moderator's summary or verdict, whichever is due. */
export function rule(debate: Debate, command: CommandOf<"rule">): Decided {
  const { snapshot } = debate;
  if (command.by.profile.id !== snapshot.moderatorId) return { refused: "not_moderator" };
  if (!rulingIsDue(snapshot)) return { refused: "no_ruling_due" };
  const said = speech(snapshot, command);
  if (isRefusal(said)) return said;

  const { claims = [], unresolved = [], decisions = [], consensus, method } = command.findings;
  const common = { ...NO_FINDINGS, claims, unresolved, decisions, method };
  if (snapshot.step.kind === "summary") {
    // Where seats vote, only votes make consensus, and a summary is due only while they do not.
    const findings = { ...common, consensus: !methodOf(snapshot).seatsVote && consensus === true };
    return andThen(snapshot, [{ type: "summarised", ...said, findings }], proceed);
  }
  const given = { ...command.findings, ...common, consensus: consensus ?? snapshot.round.agreed };
  const findings = verdictFindings(debate, given);
  if (isRefusal(findings)) return findings;
  const oneModel = soleModelOf(debate, findings) ? true : undefined;
  return [{ type: "ruled", ...said, findings, oneModel, votesStand: methodOf(snapshot).seatsVote || undefined }];
}

export function reportFailure(debate: Debate, command: CommandOf<"report_failure">): Decided {
  const { snapshot } = debate;
  const actorId = holderOf(snapshot);
  if (!actorId || !speakerOf(snapshot) || command.turnId !== turnIdOf(snapshot)) return { refused: "stale_turn" };
  const holds = holdsAfter(debate, command.failure);
  const failed: DebateEvent = {
    type: "model_failed",
    ...nextPlace(snapshot),
    actorId,
    failure: command.failure,
    holds,
    retryAfterSec: holds ? retryAfterSec(debate, command.failure) : undefined,
  };
  return andThen(snapshot, [failed], (after) => {
    if (holds) return [];
    if (after.step.kind === "framing") return frameAsNamed({ ...debate, snapshot: after }) ?? [];
    return after.step.kind === "verdict" ? verdictFromRecord(after, "model_failed") : proceed(after);
  });
}

/** The stored message that this move sends again, if it is a retry. */
export function findRepeat(
  { transcript }: Debate,
  speakerId: string,
  { type, text, turnId }: MoveOf<"argue" | "rule">,
): EntryOf<"argued" | "summarised" | "ruled"> | undefined {
  const speeches = transcript.filter(
    (entry) => entry.type === "argued" || entry.type === "summarised" || entry.type === "ruled",
  );
  // A moderator's note between an argument and its retry is not another seat speaking.
  const rivals = type === "argue" ? speeches.filter((entry) => entry.type === "argued") : speeches;
  const candidate = turnId ? speeches.find((entry) => entry.turnId === turnId) : rivals.at(-1);
  return candidate?.speakerId === speakerId && (turnId || candidate.text === text) ? candidate : undefined;
}
