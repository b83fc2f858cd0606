import type { Actor } from "./actor.ts";
import type { ClerkCommand, Command, CommandOf, Decided, Move } from "./moves.ts";
import type { Refusal } from "./refusal.ts";
import { bringForward, end, nextRound, passOver, verdictFromRecord } from "./rules/flow.ts";
import { convene, frame } from "./rules/framing.ts";
import { finalise } from "./rules/last-word.ts";
import { maySteer } from "./rules/seating.ts";
import { reportFailure } from "./rules/speaking.ts";
import { MOVES } from "./rules/table.ts";
import type { Debate } from "./state/debate.ts";
import { memberOf } from "./state/debate.ts";
import { isDecider, lapsesAt, signoffRulesOf, standingProposal } from "./state/signoff.ts";
import type { Snapshot } from "./state/snapshot.ts";
import { deadlineOf, speakerOf, statusOf, turnIdOf } from "./state/standing.ts";

function checkActor(debate: Debate, by: Actor, action: Move["type"]): Refusal | undefined {
  const { snapshot } = debate;
  const { who } = MOVES[action];
  const restsWithDeciders = snapshot.settings.signoff !== undefined && snapshot.outcome?.state === "proposed";
  if (who === "anyone" || (who !== "steerers" && isDecider(snapshot, by) && (who === "deciders" || snapshot.outcome))) {
    return undefined;
  }
  // Whoever put a proposal up may take it down again.
  if (action === "exit" && standingProposal(debate)?.by.id === by.profile.id) return undefined;
  if (who === "deciders" || (who === "last_word" && restsWithDeciders)) {
    const deciders = signoffRulesOf(snapshot).deciders.map((id) => memberOf(debate, id).name);
    return { refused: "not_decider", deciders };
  }
  return maySteer(snapshot, by) ? undefined : { refused: "not_owner" };
}

function checkMoment(snapshot: Snapshot, action: Move["type"]): Refusal | undefined {
  const { who, when } = MOVES[action];
  const status = statusOf(snapshot);
  if (snapshot.outcome?.final && (who === "deciders" || who === "last_word")) return { refused: "already_decided" };
  return when.includes(status) ? undefined : { refused: "wrong_status", action, status };
}

/** Whether `by` may make this kind of move now. The clerk asks before it spends requests on the move's details. */
export function checkAccess(debate: Debate, by: Actor, action: Move["type"]): Refusal | undefined {
  return checkActor(debate, by, action) ?? checkMoment(debate.snapshot, action);
}

/** Whether `by` could override the outcome, or could have before it became final. */
export function couldOverride(debate: Debate, by: Actor): boolean {
  const { outcome } = debate.snapshot;
  const snapshot: Snapshot = { ...debate.snapshot, outcome: outcome && { ...outcome, state: "proposed" } };
  return checkActor({ ...debate, snapshot }, by, "override") === undefined;
}

/** The rules: what a command does to a debate at a moment, or why it is refused. */
export function decide(debate: Debate, command: Command, now: number): Decided {
  if (!("by" in command)) return decideForClerk(debate, command, now);
  return checkAccess(debate, command.by, command.type) ?? decideMove(debate, command.type, command, now);
}

function decideMove<Type extends Move["type"]>(
  debate: Debate,
  type: Type,
  command: CommandOf<Type>,
  now: number,
): Decided {
  const rule = MOVES[type];
  return rule.texts?.(command) ?? rule.decide(debate, command, now);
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
  if (command.type === "finalise") return finalise(debate);
  if (command.type === "lapse") return lapsesAt(snapshot, now) === undefined ? [] : end(snapshot, "lapsed");
  if (command.type === "remind") return snapshot.reminded || outcome?.final ? [] : [{ type: "reminded" }];
  if (outcome) return [];
  switch (command.type) {
    case "convene":
      return snapshot.stepNumber === 0 ? convene(command) : [];
    case "frame":
      return snapshot.step.kind === "framing" && command.turnId === turnIdOf(snapshot) ? frame(debate, command) : [];
    case "expire": {
      const deadline = deadlineOf(snapshot, now);
      if (deadline === undefined || now < deadline) return [];
      const speaker = speakerOf(snapshot);
      return speaker ? passOver(snapshot, speaker, "deadline") : nextRound(snapshot);
    }
    case "try_again":
      return snapshot.retryAfterSec ? [{ type: "resumed" }] : [];
    case "bring_forward":
      return bringForward(snapshot, command.seatId);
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
