import type { Actor } from "./actor.ts";
import type { ClerkCommand, Command, CommandOf, Decided, Move } from "./moves.ts";
import type { Refusal } from "./refusal.ts";
import { end, nextRound, passOver, verdictFromRecord } from "./rules/flow.ts";
import { convene, frame } from "./rules/framing.ts";
import { maySteer } from "./rules/seating.ts";
import { reportFailure } from "./rules/speaking.ts";
import { MOVES } from "./rules/table.ts";
import type { Debate } from "./state/debate.ts";
import type { Snapshot } from "./state/snapshot.ts";
import { deadlineOf, speakerOf, statusOf, turnIdOf } from "./state/standing.ts";

/** Whether `by` may make this kind of move now. The clerk asks before it spends requests on the move's details. */
export function checkAccess(snapshot: Snapshot, by: Actor, action: Move["type"]): Refusal | undefined {
  const { steers, when } = MOVES[action];
  if (steers && !maySteer(snapshot, by)) return { refused: "not_owner" };
  const status = statusOf(snapshot);
  return when.includes(status) ? undefined : { refused: "wrong_status", action, status };
}

/** The rules: what a command does to a debate at a moment, or why it is refused. */
export function decide(debate: Debate, command: Command, now: number): Decided {
  if (!("by" in command)) return decideForClerk(debate, command, now);
  return checkAccess(debate.snapshot, command.by, command.type) ?? decideMove(debate, command.type, command);
}

function decideMove<Type extends Move["type"]>(debate: Debate, type: Type, command: CommandOf<Type>): Decided {
  const rule = MOVES[type];
  return rule.texts?.(command) ?? rule.decide(debate, command);
}

/** The clerk may ask twice, so a command that no longer applies does nothing. */
function decideForClerk(debate: Debate, command: ClerkCommand, now: number): Decided {
  const { snapshot } = debate;
  const { outcome } = snapshot;
  if (command.type === "report_failure") return reportFailure(debate, command);
  if (command.type === "file") return outcome?.filed === false ? [{ type: "filed", filing: command.filing }] : [];
  if (command.type === "supersede") {
    return outcome && !outcome.supersededBy ? [{ type: "superseded", by: command.number }] : [];
  }
  if (outcome) return [];
  switch (command.type) {
    case "convene":
      return snapshot.stepNumber === 0 ? convene(command) : [];
    case "frame":
      return snapshot.step.kind === "framing" && command.turnId === turnIdOf(snapshot) ? frame(debate, command) : [];
    case "remind":
      return snapshot.reminded ? [] : [{ type: "reminded" }];
    case "expire": {
      const deadline = deadlineOf(snapshot, now);
      if (deadline === undefined || now < deadline) return [];
      const speaker = speakerOf(snapshot);
      return speaker ? passOver(snapshot, speaker, "deadline") : nextRound(snapshot);
    }
    case "conclude":
      return snapshot.step.kind === "verdict" ? verdictFromRecord(snapshot, "no_moderator") : [];
    case "cut_short":
      return verdictFromRecord(snapshot, "issue_full");
    case "abandon":
      return end(snapshot, "stale");
    case "close":
      return end(snapshot, "closed");
  }
}
