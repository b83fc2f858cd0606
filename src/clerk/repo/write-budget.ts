import type { IssueThread } from "../../store/issue-thread.ts";
import type { RepoContext } from "./context.ts";

/** The records of three seats and three rounds. No debate holds more, so that a long one cannot shut others out. */
const USUAL_RECORDS = 14;
/** A debate that has not moved for this long is unlikely to need this hour's budget. */
const LIVELY_MS = 600_000;

/** Roughly: each seat's turns from this round on. */
function recordsToCome(thread: IssueThread): number {
  if (!thread.debate || !thread.head || thread.head.post.createdAt < Date.now() - LIVELY_MS) return 0;
  const { outcome, round, seats, settings } = thread.debate.snapshot;
  if (outcome || round.number === 0) return 0;
  return Math.min(seats.length * (settings.rounds - round.number + 1), USUAL_RECORDS);
}

/** Seconds until one more debate would leave those under way the writes that they need to reach their verdicts. */
export function waitForWriteBudget({ repo, threads, limits }: RepoContext): number {
  if (!limits.on) return 0;
  const wanted = threads.inMemory().reduce((sum, thread) => sum + recordsToCome(thread), USUAL_RECORDS);
  return repo.github.waitSec("record", wanted);
}
