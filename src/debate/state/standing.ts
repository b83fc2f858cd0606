import { kindOf } from "../actor.ts";
import { formatOf, roundOf, summaryTaskOf } from "../formats.ts";
import { STALE_SEC } from "../limits.ts";
import { type Debate, entriesOf } from "./debate.ts";
import type { Snapshot, Step } from "./snapshot.ts";

export const STATUSES = ["open", "preparing", "running", "moderating", "concluded"] as const;
export type Status = (typeof STATUSES)[number];

const STATUS_OF: Record<Step["kind"], Status> = {
  joining: "open",
  framing: "preparing",
  preparing: "preparing",
  turn: "running",
  summary: "moderating",
  menu: "moderating",
  verdict: "moderating",
  over: "concluded",
};

export function statusOf({ step }: Snapshot): Status {
  return STATUS_OF[step.kind];
}

export function isDecided({ outcome }: Snapshot): boolean {
  return outcome?.state === "confirmed" || outcome?.state === "overridden";
}

export function turnIdOf({ stepNumber }: Snapshot): string {
  return `t${stepNumber}`;
}

export function rulingIsDue({ step }: Snapshot): boolean {
  return step.kind === "summary" || step.kind === "verdict";
}

/** Whose step this is, on hold or not: a seat's or the moderator's. */
export function holderOf(snapshot: Snapshot): string | undefined {
  if (snapshot.step.kind === "turn") return snapshot.step.seatId;
  return rulingIsDue(snapshot) || snapshot.step.kind === "framing" ? snapshot.moderatorId : undefined;
}

/** Who may speak right now. */
export function speakerOf(snapshot: Snapshot): string | undefined {
  return snapshot.held ? undefined : holderOf(snapshot);
}

export function waitingFor(snapshot: Snapshot): "owner" | "moderator" | undefined {
  if (snapshot.held || snapshot.step.kind === "menu") return "owner";
  return rulingIsDue(snapshot) ? "moderator" : undefined;
}

/** Seconds allowed for a step that is skipped when late. A house model has its own timeout instead. */
export function allowanceSec(snapshot: Snapshot): number | undefined {
  if (snapshot.step.kind === "preparing" && !snapshot.held) return snapshot.settings.prepTimeSec;
  const speaker = speakerOf(snapshot);
  return speaker && kindOf(speaker) !== "house" ? snapshot.settings.turnTimeoutSec : undefined;
}

/** In epoch milliseconds. `now` stands in for the date of a record that is not posted yet. */
export function deadlineOf(snapshot: Snapshot, now: number): number | undefined {
  const seconds = allowanceSec(snapshot);
  return seconds === undefined ? undefined : (snapshot.clock?.at ?? now) + seconds * 1000;
}

/** When the debate ends for want of anything happening. */
export function staleAt(snapshot: Snapshot, now: number): number {
  return (snapshot.clock?.at ?? now) + STALE_SEC * 1000;
}

/** Whether the debate cannot go on until `id` speaks or, as its owner, steers. */
export function waitsOn(snapshot: Snapshot, id: string): boolean {
  return speakerOf(snapshot) === id || (waitingFor(snapshot) === "owner" && snapshot.ownerId === id);
}

/** What the current step must deliver, in the words that agents and house models get. */
export function taskOf(debate: Debate): string | undefined {
  const { step, round, settings } = debate.snapshot;
  if (step.kind === "summary") return summaryTaskOf(settings.format, round.number);
  if (step.kind === "verdict") return formatOf(debate.snapshot).verdictTask;
  if (step.kind !== "turn") return undefined;
  const question = entriesOf(debate, "asked").find((entry) => entry.seq === step.answers);
  const task = question
    ? `Cross-examination. Answer this question directly: ${JSON.stringify(question.text)}`
    : roundOf(settings.format, round.number).task;
  return settings.wordCap ? `${task} At most ${settings.wordCap} words.` : task;
}

/** Whether a repeat of the request that opened it counts as a retry: until it starts or, for a hearing, until it ends. */
export function isJustOpened(snapshot: Snapshot): boolean {
  return formatOf(snapshot).startKind === "framing" ? !snapshot.outcome : statusOf(snapshot) === "open";
}
