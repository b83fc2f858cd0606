import type { Actor } from "./actor.ts";
import type { ActorCommand, ClerkCommand, Command, Decided, Move } from "./command.ts";
import type { Debate } from "./debate.ts";
import { end, nextRound, passOver, verdictFromRecord } from "./flow.ts";
import type { Refusal } from "./refusal.ts";
import { invite, join, leave, maySteer, remove, start, takeSeat } from "./seating.ts";
import type { Snapshot } from "./snapshot.ts";
import { argue, reportFailure, rule } from "./speaking.ts";
import { deadlineOf, STATUSES, type Status, speakerOf, statusOf } from "./standing.ts";
import { ask, goToVerdict, lastWord, next, pause, release, skip } from "./steering.ts";
import { checkTexts } from "./texts.ts";

const IN_ROUNDS: Status[] = ["running", "moderating"];
const UNDER_WAY: Status[] = ["preparing", ...IN_ROUNDS];

const ACCESS: Record<Move["type"], { steers: boolean; when: readonly Status[] }> = {
  join: { steers: false, when: ["open"] },
  leave: { steers: false, when: ["open"] },
  argue: { steers: false, when: STATUSES },
  rule: { steers: false, when: STATUSES },
  seat: { steers: true, when: ["open"] },
  invite: { steers: true, when: ["open"] },
  remove: { steers: true, when: ["open"] },
  start: { steers: true, when: ["open"] },
  next: { steers: true, when: IN_ROUNDS },
  ask: { steers: true, when: IN_ROUNDS },
  decide: { steers: true, when: IN_ROUNDS },
  skip: { steers: true, when: UNDER_WAY },
  pause: { steers: true, when: UNDER_WAY },
  resume: { steers: true, when: UNDER_WAY },
  retry: { steers: true, when: UNDER_WAY },
  exit: { steers: true, when: STATUSES },
  confirm: { steers: true, when: ["concluded"] },
  override: { steers: true, when: ["concluded"] },
};

/** Whether `by` may make this kind of move now. The clerk asks before it spends requests on the move's details. */
export function checkAccess(snapshot: Snapshot, by: Actor, action: Move["type"]): Refusal | undefined {
  const { steers, when } = ACCESS[action];
  if (steers && !maySteer(snapshot, by)) return { refused: "not_owner" };
  const status = statusOf(snapshot);
  return when.includes(status) ? undefined : { refused: "wrong_status", action, status };
}

/** The rules: what a command does to a debate at a moment, or why it is refused. */
export function decide(debate: Debate, command: Command, now: number): Decided {
  if (!("by" in command)) return decideForClerk(debate, command, now);
  return checkAccess(debate.snapshot, command.by, command.type) ?? checkTexts(command) ?? decideMove(debate, command);
}

function decideMove(debate: Debate, command: ActorCommand): Decided {
  const { snapshot } = debate;
  switch (command.type) {
    case "join":
      return join(debate, command);
    case "leave":
      return leave(debate, command);
    case "seat":
      return takeSeat(debate, command.profile, command.role, command.stance);
    case "invite":
      return invite(debate, command);
    case "remove":
      return remove(debate, command);
    case "start":
      return start(debate, command);
    case "argue":
      return argue(debate, command);
    case "rule":
      return rule(debate, command);
    case "next":
      return next(snapshot);
    case "ask":
      return ask(debate, command);
    case "decide":
      return goToVerdict(snapshot);
    case "skip":
      return skip(snapshot);
    case "pause":
      return pause(snapshot);
    case "resume":
    case "retry":
      return release(snapshot, command.type);
    case "exit":
    case "confirm":
    case "override":
      return lastWord(snapshot, command);
  }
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
