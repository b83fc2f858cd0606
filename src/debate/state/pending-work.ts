import { kindOf } from "../actor.ts";
import type { Snapshot } from "./snapshot.ts";
import { speakerOf, turnIdOf } from "./standing.ts";

export interface HouseWork {
  kind: "turn" | "summary" | "verdict";
  actorId: string;
  turnId: string;
}

export type Work = HouseWork | { kind: "conclude" } | { kind: "file" };

/** What follows from the last word. Only filing leaves a record here: the others show in the issue that they change. */
export type Consequence = { kind: "supersede"; earlier: number } | { kind: "close" } | { kind: "file" };

function isDecided({ outcome }: Snapshot): boolean {
  return outcome?.state === "confirmed" || outcome?.state === "overridden";
}

export function consequencesOf(snapshot: Snapshot): Consequence[] {
  if (!isDecided(snapshot)) return [];
  const { settings, ownsIssue, outcome } = snapshot;
  const consequences: Consequence[] = [];
  if (settings.supersedes) consequences.push({ kind: "supersede", earlier: settings.supersedes });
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
  const kind = step.kind === "summary" || step.kind === "verdict" ? step.kind : "turn";
  return { kind, actorId, turnId: turnIdOf(snapshot) };
}
