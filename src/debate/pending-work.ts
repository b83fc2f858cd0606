import { kindOf } from "./actor.ts";
import type { Snapshot } from "./snapshot.ts";
import { speakerOf, turnIdOf } from "./standing.ts";

export interface HouseWork {
  kind: "turn" | "summary" | "verdict";
  actorId: string;
  turnId: string;
}

export type Work = HouseWork | { kind: "conclude" } | { kind: "file" };

/** What Court itself owes the debate. Derived from state alone, so a restart picks it up again. */
export function pendingWork(snapshot: Snapshot): Work | undefined {
  const { step, outcome, settings } = snapshot;
  if (outcome) {
    const decided = outcome.state === "confirmed" || outcome.state === "overridden";
    return decided && settings.decisionsPath && !outcome.filed ? { kind: "file" } : undefined;
  }
  if (step.kind === "verdict" && !snapshot.moderatorId) return { kind: "conclude" };
  const actorId = speakerOf(snapshot);
  if (!actorId || kindOf(actorId) !== "house") return undefined;
  const kind = step.kind === "summary" || step.kind === "verdict" ? step.kind : "turn";
  return { kind, actorId, turnId: turnIdOf(snapshot) };
}
