import { Refused } from "../debate/refusal.ts";
import type { CaseFile } from "../store/case-file.ts";
import type { Clerk } from "./clerk.ts";

/** The records of three seats and three rounds. No debate holds more, so that a long one cannot shut others out. */
const USUAL_RECORDS = 14;
/** A debate that has not moved for this long is unlikely to need this hour's budget. */
const LIVELY_MS = 600_000;

/** Roughly: each seat's turns from this round on. */
function recordsToCome(file: CaseFile | undefined): number {
  if (!file?.debate || !file.head || file.head.post.createdAt < Date.now() - LIVELY_MS) return 0;
  const { outcome, round, seats, settings } = file.debate.snapshot;
  if (outcome || round.number === 0) return 0;
  return Math.min(seats.length * (settings.rounds - round.number + 1), USUAL_RECORDS);
}

/** Refuses one more debate if, with it, those under way would run out of writes before their verdicts. */
export function demandRoomForDebate({ repo, sittings, limits }: Clerk): void {
  if (!limits.on) return;
  const wanted = [...sittings.values()].reduce((sum, { file }) => sum + recordsToCome(file), USUAL_RECORDS);
  const retryAfterSec = repo.github.waitSec("record", wanted);
  if (retryAfterSec > 0) {
    throw new Refused({ refused: "rate_limited", limit: "debates under way need GitHub's budget", retryAfterSec });
  }
}
