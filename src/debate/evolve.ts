import type { Profile } from "./actor.ts";
import { kindOf } from "./actor.ts";
import { type DebateEvent, type EventOf, isFollowUp } from "./events.ts";
import { methodOf } from "./methods/table.ts";
import type { Debate, History, Member, Origin } from "./state/debate.ts";
import { advanceSignoff } from "./state/signoff.ts";
import type { Snapshot, Step } from "./state/snapshot.ts";

const NEW_ROUND = { queue: [], spoken: false, modelFailed: false, summarised: false, agreed: false };

function firstSnapshot({ settings, owner, ownsIssue, source, byStranger, follows }: EventOf<"opened">): Snapshot {
  return {
    settings,
    ownerId: owner.id,
    ownsIssue,
    byStranger,
    source,
    ...(follows && { follows }),
    seats: [],
    invited: [],
    step: { kind: "joining" },
    stepNumber: 0,
    reminded: false,
    round: { ...NEW_ROUND, number: 0 },
    votes: {},
    lastSeq: 0,
    tokens: 0,
  };
}

export function emptyHistory(question: string, createdAt: number): History {
  return {
    question,
    description: "",
    createdAt,
    members: {},
    transcript: [],
    exhibits: [],
    precedents: [],
    concerns: [],
  };
}

export function initialState(opened: EventOf<"opened">, origin: Origin): Debate {
  return { ...narrate(emptyHistory("", origin.at), opened, origin), snapshot: firstSnapshot(opened) };
}

export function evolve(debate: Debate, event: DebateEvent, origin: Origin): Debate {
  return { ...narrate(debate, event, origin), snapshot: advance(debate.snapshot, event) };
}

/** Dates a clock that a record started, once GitHub has dated the record. */
export function startClock(snapshot: Snapshot, { at, commentId }: Origin): Snapshot {
  return snapshot.clock ? snapshot : { ...snapshot, clock: { at, commentId } };
}

function restartClock(snapshot: Snapshot, held?: Snapshot["held"]): Snapshot {
  return { ...snapshot, clock: undefined, reminded: false, held, retryAfterSec: undefined };
}

function beginStep(snapshot: Snapshot, step: Step): Snapshot {
  const queue = step.kind === "turn" ? snapshot.round.queue.slice(1) : snapshot.round.queue;
  return { ...restartClock(snapshot), step, stepNumber: snapshot.stepNumber + 1, round: { ...snapshot.round, queue } };
}

function conclude(
  snapshot: Snapshot,
  state: "proposed" | "none",
  consensus: boolean,
  final: boolean,
  oneModel = snapshot.outcome?.oneModel,
): Snapshot {
  return {
    ...beginStep(snapshot, { kind: "over" }),
    retractable: undefined,
    outcome: { state, consensus, final, filed: false, ...(oneModel && { oneModel }) },
  };
}

function beforeArgument(
  { round, votes }: Snapshot,
  { seq, speakerId, answers }: EventOf<"argued">,
): Snapshot["retractable"] {
  return { seq, slot: { seatId: speakerId, answers }, round, vote: votes[speakerId] };
}

/** Puts the argument's turn first in its round again. Questions that were asked since are still owed their answers. */
function takeBack({ retractable, ...snapshot }: Snapshot): Snapshot {
  if (!retractable) return snapshot;
  const { seq, slot, round, vote } = retractable;
  const { [slot.seatId]: _, ...votes } = snapshot.votes;
  const { step } = snapshot;
  const current = step.kind === "turn" ? [{ seatId: step.seatId, answers: step.answers }] : [];
  const askedSince = [...current, ...snapshot.round.queue].filter(({ answers = 0 }) => answers > seq);
  return {
    ...snapshot,
    round: { ...round, queue: [slot, ...askedSince, ...round.queue] },
    votes: vote ? { ...votes, [slot.seatId]: vote } : votes,
  };
}

function bringForward(snapshot: Snapshot, seatId: string): Snapshot {
  const { step, round } = snapshot;
  if (step.kind !== "turn") return snapshot;
  const others = round.queue.filter((slot) => slot.seatId !== seatId || slot.answers !== undefined);
  return {
    ...snapshot,
    step: { kind: "turn", seatId },
    round: { ...round, queue: [{ seatId: step.seatId }, ...others] },
  };
}

/** The half of `evolve` that makes the snapshot, which the rules read. */
export function advance(before: Snapshot, event: DebateEvent): Snapshot {
  const snapshot = "seq" in event ? { ...before, lastSeq: event.seq } : before;
  const { round, outcome } = snapshot;
  const inRound = (change: Partial<Snapshot["round"]>): Snapshot => ({ ...snapshot, round: { ...round, ...change } });
  const inOutcome = (change: Partial<Snapshot["outcome"]>): Snapshot => ({
    ...snapshot,
    outcome: outcome && { ...outcome, ...change },
  });
  switch (event.type) {
    case "opened":
      return firstSnapshot(event);
    case "joined":
      if (event.role === "moderator") return { ...snapshot, moderatorId: event.profile.id };
      return {
        ...snapshot,
        seats: snapshot.seats.toSpliced((event.option ?? snapshot.seats.length + 1) - 1, 1, {
          id: event.profile.id,
          side: event.role,
        }),
      };
    case "left":
      return {
        ...snapshot,
        seats: snapshot.seats.filter((seat) => seat.id !== event.actorId),
        moderatorId: snapshot.moderatorId === event.actorId ? undefined : snapshot.moderatorId,
        invited: snapshot.invited.filter((id) => !event.removed || id !== event.actorId),
      };
    case "invited":
      return { ...snapshot, invited: [...new Set([...snapshot.invited, event.profile.id])] };
    case "pinned":
      return { ...snapshot, code: event.code };
    case "started":
    case "exhibited":
    case "head_moved":
    case "framed":
    case "clerk_stopped":
    case "clerk_restarted":
    case "answered":
    case "answer_failed":
      return snapshot;
    case "brought_forward":
      return bringForward(snapshot, event.seatId);
    case "round_began":
      return inRound({ ...NEW_ROUND, number: event.round, queue: event.order.map((seatId) => ({ seatId })) });
    case "step_began":
      return { ...beginStep(snapshot, event.step), retractable: event.called ? undefined : snapshot.retractable };
    case "reminded":
      return { ...snapshot, reminded: true };
    case "paused":
      return restartClock(snapshot, "paused");
    case "resumed":
      return restartClock(snapshot);
    case "spent":
      return { ...snapshot, tokens: snapshot.tokens + event.tokens };
    case "argued":
      return {
        ...inRound({ spoken: true }),
        retractable: kindOf(event.speakerId) === "person" ? beforeArgument(before, event) : undefined,
        votes: { ...snapshot.votes, [event.speakerId]: event.supportId ?? event.speakerId },
      };
    case "summarised":
      return {
        ...inRound({ summarised: true, agreed: event.findings.consensus && event.findings.unresolved.length === 0 }),
        retractable: undefined,
      };
    case "retracted":
      return takeBack(snapshot);
    case "asked": {
      const earlier = round.queue.filter((slot) => slot.answers !== undefined);
      const added = event.seatIds.map((seatId) => ({ seatId, answers: event.seq }));
      return inRound({ queue: [...earlier, ...added, ...round.queue.slice(earlier.length)] });
    }
    case "skipped":
      return inRound({ summarised: round.summarised || snapshot.step.kind === "summary" });
    case "model_failed":
      return event.holds
        ? { ...restartClock(inRound({ modelFailed: true }), "model_failed"), retryAfterSec: event.retryAfterSec }
        : inRound({ modelFailed: true, summarised: round.summarised || snapshot.step.kind === "summary" });
    case "ruled":
      return conclude(snapshot, "proposed", event.findings.consensus, false, event.oneModel);
    case "tallied":
      return conclude(
        snapshot,
        methodOf(snapshot).decidesUnaided(snapshot) ? "proposed" : "none",
        event.consensus,
        false,
      );
    case "ended":
      return conclude(snapshot, "none", false, true);
    case "undone":
      return {
        ...(event.concludes ? conclude(snapshot, "none", false, false) : restartClock(snapshot, snapshot.held)),
        stepNumber: event.stepNumber,
      };
    case "proposed":
      return advanceSignoff(conclude(snapshot, "proposed", outcome?.consensus ?? false, false), event);
    case "approved":
    case "unapproved":
    case "concern_raised":
    case "concern_answered":
      return advanceSignoff(snapshot, event);
    case "settled":
      return inOutcome({ state: event.state, final: true, ...(!event.byMaintainer && { unofficial: true }) });
    case "filed":
      return inOutcome({ filed: true });
    case "superseded":
      return inOutcome({ supersededBy: event.by, ...(event.replaced && { final: true }) });
  }
}

/** The half of `evolve` that makes the history, which people read. It needs no snapshot, so it survives a deleted record. */
export function narrate(history: History, event: DebateEvent, origin: Origin): History {
  const including = (member: Member): History["members"] => ({ ...history.members, [member.id]: member });
  const knowing = (...people: Profile[]): History["members"] => ({
    ...Object.fromEntries(people.map((person) => [person.id, person])),
    ...history.members,
  });
  if ("seq" in event) {
    const kept =
      event.type === "retracted" ? history.transcript.filter(({ seq }) => seq !== event.of) : history.transcript;
    const members = isFollowUp(event) ? knowing(event.moderator) : history.members;
    return { ...history, members, transcript: [...kept, { ...event, ...origin }] };
  }
  switch (event.type) {
    case "opened": {
      const { question, description, precedents, choices, earlier } = event;
      return {
        ...history,
        question,
        description,
        precedents,
        namedOptions: choices,
        ...(earlier && { earlier }),
        createdAt: origin.at,
        members: { ...knowing(...(event.deciders ?? [])), [event.owner.id]: event.owner },
      };
    }
    case "joined": {
      // GitHub's timestamps are whole seconds, and the export orders seats by this one.
      const latest = Math.max(0, ...Object.values(history.members).map((member) => member.joinedAt ?? 0));
      const joinedAt = Math.max(origin.at, latest + 1);
      return { ...history, members: including({ ...event.profile, stance: event.stance, joinedAt }) };
    }
    case "invited": {
      const invitedAs = { ...history.invitedAs, [event.profile.id]: event.role };
      return { ...history, members: knowing(event.profile), invitedAs };
    }
    case "started":
    case "exhibited":
      return { ...history, exhibits: [...history.exhibits, ...event.exhibits] };
    case "head_moved":
      return { ...history, movedHead: event.commit };
    case "clerk_restarted":
      return event.killed ? { ...history, hasLostCalls: true } : history;
    case "framed":
      return { ...history, framing: event.framing, precedents: event.precedents ?? history.precedents };
    case "proposed": {
      const earlier = history.proposal && { earlierProposals: [...(history.earlierProposals ?? []), history.proposal] };
      return { ...history, ...earlier, proposal: { ...event, ...origin } };
    }
    case "approved":
      return { ...history, members: knowing(event.by) };
    case "concern_raised": {
      const concern = { ...event, commentId: origin.commentId, answers: [] };
      return { ...history, members: knowing(event.by), concerns: [...history.concerns, concern] };
    }
    case "concern_answered": {
      const concerns = history.concerns.map((concern) =>
        concern.number === event.number ? { ...concern, answers: [...concern.answers, event] } : concern,
      );
      return { ...history, concerns };
    }
    case "settled":
      return { ...history, lastWord: { ...event, ...origin, at: event.signedOff?.at ?? origin.at } };
    case "filed":
      return { ...history, filing: event.filing };
    default:
      return history;
  }
}
