import { kindOf } from "../../debate/actor.ts";
import type { ClerkCommand } from "../../debate/moves.ts";
import { decidersReminderAt, finalAt, lapsesAt } from "../../debate/state/signoff.ts";
import type { Snapshot } from "../../debate/state/snapshot.ts";
import { allowanceSec, deadlineOf, speakerOf, staleAt } from "../../debate/state/standing.ts";
import { githubNow } from "../../github/transport/clock.ts";

const MAX_FRESH_TIME_SEC = 300;
/** GitHub rounds its timestamps down and lists a comment a moment late, so a last-second argument gets this long. */
export const DEADLINE_SLACK_MS = 2_000;

export interface Due {
  at: number;
  command: ClerkCommand;
}

/**
 * What happens if nobody moves. `reachableSince` is when the bridge last came back up:
 * undefined in an Action, which has no bridge and so cannot know whether one tried.
 */
export function nextDeadline(snapshot: Snapshot, reachableSince: number | undefined): Due | undefined {
  const now = githubNow();
  if (snapshot.outcome) return endOfSignoff(snapshot, now);
  if (snapshot.retryAfterSec) {
    return { at: (snapshot.clock?.at ?? now) + snapshot.retryAfterSec * 1000, command: { type: "try_again" } };
  }
  const deadline = deadlineOf(snapshot, now);
  const speaker = speakerOf(snapshot);
  const abandon: Due = { at: staleAt(snapshot, now), command: { type: "abandon" } };
  if (deadline === undefined) return abandon;
  if (!speaker || kindOf(speaker) !== "agent") return { at: deadline, command: { type: "expire" } };
  if (reachableSince === undefined) return abandon;
  const freshTime = Math.min(snapshot.settings.turnTimeoutSec, MAX_FRESH_TIME_SEC) * 1000;
  return { at: Math.max(deadline, reachableSince + freshTime), command: { type: "expire" } };
}

function endOfSignoff(snapshot: Snapshot, now: number): Due | undefined {
  const [final, lapse] = [finalAt(snapshot), lapsesAt(snapshot, now)];
  if (final !== undefined) return { at: final, command: { type: "finalise" } };
  return lapse === undefined ? undefined : { at: lapse, command: { type: "lapse" } };
}

/** A person is reminded once, half-way through their time. So are deciders, after a few days. */
export function reminderAt(snapshot: Snapshot): number | undefined {
  if (snapshot.outcome) return snapshot.reminded ? undefined : decidersReminderAt(snapshot);
  const speaker = speakerOf(snapshot);
  const seconds = allowanceSec(snapshot);
  if (snapshot.reminded || !speaker || kindOf(speaker) !== "person" || !seconds || !snapshot.clock) return undefined;
  return snapshot.clock.at + (seconds * 1000) / 2;
}
