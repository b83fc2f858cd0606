import type { Absence, DebateEvent, EndReason } from "../events.ts";
import { advance } from "../evolve.ts";
import { formatOf, roundOf } from "../formats.ts";
import { methodOf } from "../methods/table.ts";
import { plannedWork } from "../state/pending-work.ts";
import type { Snapshot, Step } from "../state/snapshot.ts";

export function stepTo(step: Step): DebateEvent[] {
  return [{ type: "step_began", step }];
}

/** The place of the next message in the transcript. */
export function nextPlace({ lastSeq, round }: Snapshot): { seq: number; round: number } {
  return { seq: lastSeq + 1, round: round.number };
}

/** `events`, and whatever follows from the state they leave. */
export function andThen(
  snapshot: Snapshot,
  events: DebateEvent[],
  follow: (after: Snapshot) => DebateEvent[],
): DebateEvent[] {
  return [...events, ...follow(events.reduce(advance, snapshot))];
}

/** What follows, for a move that must not end a pause. */
export function stillPaused({ held }: Snapshot, events: DebateEvent[]): DebateEvent[] {
  const beginsStep = events.some(({ type }) => type === "step_began");
  return held === "paused" && beginsStep ? [...events, { type: "paused" }] : events;
}

/** No round follows this one. */
export function verdictIsNext(snapshot: Snapshot): boolean {
  return snapshot.round.number >= snapshot.settings.rounds || methodOf(snapshot).endsEarly(snapshot);
}

export function firstStep(snapshot: Snapshot): DebateEvent[] {
  return snapshot.settings.prepTimeSec > 0 ? stepTo({ kind: "preparing" }) : nextRound(snapshot);
}

/** In a hearing, the seats that gave no opening. Their options stay unargued. */
export function unarguedSeats(snapshot: Snapshot): string[] {
  const isPastOpenings = snapshot.round.number > 1 || snapshot.step.kind === "verdict" || snapshot.outcome;
  return isPastOpenings ? methodOf(snapshot).dropouts(snapshot) : [];
}

export function nextRound(snapshot: Snapshot): DebateEvent[] {
  if (verdictIsNext(snapshot)) return stepTo({ kind: "verdict" });
  const round = snapshot.round.number + 1;
  const sides = roundOf(snapshot.settings.format, round).order;
  const dropouts = round === 1 ? [] : methodOf(snapshot).dropouts(snapshot);
  const seats = snapshot.seats.filter(({ id }) => !dropouts.includes(id));
  const speakers = sides?.flatMap((side) => seats.filter((seat) => seat.side === side)) ?? seats;
  return andThen(snapshot, [{ type: "round_began", round, order: speakers.map((seat) => seat.id) }], proceed);
}

/** What follows a finished turn or summary. */
export function proceed(snapshot: Snapshot): DebateEvent[] {
  const { round, moderatorId, settings } = snapshot;
  const [slot] = round.queue;
  if (slot) return stepTo({ kind: "turn", ...slot });
  if (!round.spoken)
    return methodOf(snapshot).outlastsSilence(snapshot) ? stepTo({ kind: "verdict" }) : end(snapshot, "silent");
  const sumsUp = moderatorId && formatOf(snapshot).summaryTasks.length > 0;
  if (sumsUp && !round.summarised && !verdictIsNext(snapshot)) return stepTo({ kind: "summary" });
  return settings.pace === "guided" ? stepTo({ kind: "menu" }) : nextRound(snapshot);
}

/** Lets a house seat whose answer is ready speak before those whose answers are not. */
export function bringForward(snapshot: Snapshot, seatId: string): DebateEvent[] {
  const [, ...later] = plannedWork(snapshot);
  const mayGoFirst = later.some(({ work, mayStart }) => mayStart && work.actorId === seatId);
  return mayGoFirst ? [{ type: "brought_forward", seatId }] : [];
}

export function end(snapshot: Snapshot, reason: EndReason): DebateEvent[] {
  return [{ type: "ended", ...nextPlace(snapshot), reason }];
}

export function verdictFromRecord(snapshot: Snapshot, absence: Absence): DebateEvent[] {
  const winnerId = methodOf(snapshot).fixedOutcome(snapshot)?.winnerId;
  return [
    {
      type: "tallied",
      ...nextPlace(snapshot),
      absence,
      consensus: methodOf(snapshot).hasConsensus(snapshot),
      winnerId,
    },
  ];
}

/** Goes on without `actorId`, whose step it is. */
export function passOver(snapshot: Snapshot, actorId: string, reason: "deadline" | "skipped"): DebateEvent[] {
  if (snapshot.step.kind === "verdict") return verdictFromRecord(snapshot, reason);
  return andThen(snapshot, [{ type: "skipped", ...nextPlace(snapshot), actorId, reason }], proceed);
}
