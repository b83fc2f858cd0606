import { kindOf } from "../actor.ts";
import { formatOf, roundOf } from "../formats.ts";
import type { Slot, Snapshot } from "./snapshot.ts";
import { isDecided, speakerOf, turnIdOf } from "./standing.ts";

export interface HouseWork {
  kind: "framing" | "turn" | "summary" | "verdict";
  actorId: string;
  turnId: string;
}

export type Work = HouseWork | { kind: "conclude" } | { kind: "file" };

/** What a debate owes other issues, and what follows from its end. Only filing leaves a record here: the others show in the issue that they change. */
export type Consequence =
  { kind: "answer"; source: number } | { kind: "supersede"; earlier: number } | { kind: "close" } | { kind: "file" };

/** Changes whenever a hearing's source has something new to be told. Undefined while there is nothing to tell. */
export function stageOf(snapshot: Snapshot | undefined): string | undefined {
  const { outcome, held, signoff } = snapshot ?? {};
  if (!outcome) return held === "model_failed" ? held : undefined;
  return [outcome.state, outcome.final, outcome.supersededBy, signoff?.proposals ?? 0].join();
}

export function consequencesOf(snapshot: Snapshot): Consequence[] {
  const { settings, ownsIssue, outcome, source } = snapshot;
  const consequences: Consequence[] = source ? [{ kind: "answer", source: source.number }] : [];
  if (!isDecided(snapshot)) return consequences;
  if (settings.supersedes && !outcome?.unofficial)
    consequences.push({ kind: "supersede", earlier: settings.supersedes });
  if (ownsIssue) consequences.push({ kind: "close" });
  if (settings.decisionsPath && !outcome?.filed) consequences.push({ kind: "file" });
  return consequences;
}

/** What Court itself owes the debate. Derived from state alone, so a restart picks it up again. */
export function pendingWork(snapshot: Snapshot): Work | undefined {
  const { step, outcome } = snapshot;
  if (outcome) return consequencesOf(snapshot).find((consequence) => consequence.kind === "file");
  if (step.kind === "verdict" && !snapshot.moderatorId) return { kind: "conclude" };
  const actorId = speakerOf(snapshot);
  if (!actorId || kindOf(actorId) !== "house") return undefined;
  const kind = step.kind === "framing" || step.kind === "summary" || step.kind === "verdict" ? step.kind : "turn";
  return { kind, actorId, turnId: turnIdOf(snapshot) };
}

export interface PlannedWork {
  work: HouseWork;
  /** The same for as long as the debate waits for this piece of work. */
  key: string;
  /** Not while it stands behind a person or an agent: its result would wait in memory, perhaps for days. */
  mayStart: boolean;
}

/** The model call that is due and, in a round whose seats speak together, the later calls of that round. */
export function plannedWork(snapshot: Snapshot): PlannedWork[] {
  const { step, round, settings, held } = snapshot;
  const due = pendingWork(snapshot);
  const current = due && "turnId" in due ? [{ work: due, key: due.turnId, mayStart: true }] : [];
  if (step.kind !== "turn" || held || !roundOf(settings.format, round.number).together) return current;

  const slots = [step, ...round.queue];
  const isOwnTurn = ({ seatId, answers }: Slot): boolean => answers === undefined && kindOf(seatId) === "house";
  const together = slots.filter(isOwnTurn).map(
    (slot): PlannedWork => ({
      work: { kind: "turn", actorId: slot.seatId, turnId: turnIdOf(snapshot) },
      key: `${round.number} ${slot.seatId}`,
      mayStart: slots.slice(0, slots.indexOf(slot)).every(isOwnTurn),
    }),
  );
  return isOwnTurn(step) ? together : [...current, ...together];
}

/** Whether it is a hearing: Court's own models frame it, and tokens are reserved for their ruling. */
export function isHeardByHouse(snapshot: Snapshot): boolean {
  return formatOf(snapshot).startKind === "framing";
}

/** A hearing that waits for nothing but Court's own models. */
export function runsByItself(snapshot: Snapshot): boolean {
  return isHeardByHouse(snapshot) && snapshot.settings.pace === "auto" && plannedWork(snapshot).length > 0;
}
