import { FORMATS } from "../../debate/formats.ts";
import { ROUNDS } from "../../debate/limits.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { tally } from "../../debate/methods/tally.ts";
import { runsByItself } from "../../debate/state/pending-work.ts";
import { seatNumberOf } from "../../debate/state/seats.ts";
import { awaitsSignoff } from "../../debate/state/signoff.ts";
import type { Snapshot } from "../../debate/state/snapshot.ts";
import { statusOf, waitingFor } from "../../debate/state/standing.ts";

export interface LabelStyle {
  /** Six hex digits, as GitHub takes them. */
  color: string;
  description: string;
}

const PURPLE = "5319e7";
const GREEN = "0e8a16";
const BLUE = "1d76db";
const PALE_BLUE = "c5def5";
const YELLOW = "fbca04";
const ORANGE = "d93f0b";
const GREY = "d4d8dd";

export const SIGNOFF_LABEL = "court:signoff";

const MOST_SEATS = Math.max(...Object.values(FORMATS).map((format) => format.maxSeats));

function numbered(stem: string, last: number, describe: (n: number) => string): [string, LabelStyle][] {
  return Array.from({ length: last }, (_, index) => [
    `court:${stem}-${index + 1}`,
    { color: PALE_BLUE, description: describe(index + 1) },
  ]);
}

const DEBATE_LABELS = new Map<string, LabelStyle>([
  ["court", { color: PURPLE, description: "A structured debate" }],
  ["court:open", { color: GREEN, description: "Seats can be taken" }],
  ["court:preparing", { color: PALE_BLUE, description: "The seats are studying the question" }],
  ["court:running", { color: BLUE, description: "A seat has the floor" }],
  ["court:moderating", { color: YELLOW, description: "Between rounds, or waiting for the verdict" }],
  ["court:concluded", { color: GREY, description: "The debate is over" }],
  ["court:needs-owner", { color: ORANGE, description: "Waiting for the debate's owner" }],
  [SIGNOFF_LABEL, { color: ORANGE, description: "A proposed decision waits for its sign-off" }],
  ["court:votes-split", { color: YELLOW, description: "The votes back different seats" }],
  ["court:votes-unanimous", { color: GREEN, description: "Every vote backs one seat" }],
  ["court:consensus", { color: GREEN, description: "The seats reached consensus" }],
  ["court:confirmed", { color: GREEN, description: "The verdict was confirmed" }],
  ["court:overridden", { color: ORANGE, description: "The verdict was overridden" }],
  ["court:no-decision", { color: GREY, description: "Ended with no decision" }],
  ...numbered("round", ROUNDS.max, (n) => `Round ${n} is being argued`),
  ...numbered("turn", MOST_SEATS, (n) => `Seat ${n} has the floor`),
]);

const OUTCOME_LABELS = {
  proposed: undefined,
  confirmed: "court:confirmed",
  overridden: "court:overridden",
  none: "court:no-decision",
};

/** Those of a debate whose decision is final. */
export const DECIDED_LABELS = [OUTCOME_LABELS.confirmed, OUTCOME_LABELS.overridden];

function voteLabel(snapshot: Snapshot): string | undefined {
  if (!methodOf(snapshot).seatsVote) return undefined;
  const { unanimous, standings } = tally(snapshot);
  if (unanimous) return "court:votes-unanimous";
  return standings.length > 1 ? "court:votes-split" : undefined;
}

export function labelsFor(snapshot: Snapshot): string[] {
  const { step, round, outcome } = snapshot;
  // Its steps follow each other too fast for labels to be worth their writes.
  if (runsByItself(snapshot)) return ["court", "court:running"];
  return [
    "court",
    `court:${statusOf(snapshot)}`,
    step.kind === "turn" && `court:round-${round.number}`,
    step.kind === "turn" && `court:turn-${seatNumberOf(snapshot, step.seatId)}`,
    waitingFor(snapshot) === "owner" && "court:needs-owner",
    awaitsSignoff(snapshot) && SIGNOFF_LABEL,
    voteLabel(snapshot),
    // A model that agrees with itself is no consensus.
    outcome?.consensus && !outcome.oneModel && "court:consensus",
    outcome && OUTCOME_LABELS[outcome.state],
  ].filter((label) => typeof label === "string");
}

/** Whether `labelsFor` can give this label. Every other label on an issue is somebody else's. */
export function isCourtLabel(name: string): boolean {
  return DEBATE_LABELS.has(name.toLowerCase());
}

export function labelStyle(name: string): LabelStyle {
  const key = name.toLowerCase();
  if (key === "court:agents") return { color: PURPLE, description: "The registry of agents admitted to Court" };
  return DEBATE_LABELS.get(key) ?? { color: GREY, description: "" };
}
