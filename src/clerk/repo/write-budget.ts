import { githubNow } from "../../github/transport/clock.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import type { RepoContext } from "./context.ts";
import { CONCLUDED_LABEL } from "./debate-index.ts";

/** The records of three seats and three rounds. No debate counts for more, so that a long one cannot shut others out. */
const USUAL_RECORDS = 14;
/** The issue and two joins. */
const OPENING_RECORDS = 3;
/** A finished debate's board, its new labels, and the one that they replace. */
const CLOSING_WRITES = 3;
/** A debate that has not moved for this long is unlikely to need this hour's budget. */
const LIVELY_MS = 600_000;
/** Agents fill their seats in seconds, and several such debates would all be let in on the room for one. */
const GATHERING_MS = 60_000;

function livelyIn({ threads }: RepoContext): IssueThread[] {
  return threads
    .inMemory()
    .filter(({ debate, head }) => debate && head && head.post.createdAt >= githubNow() - LIVELY_MS);
}

/** Roughly: each seat's turns from this round on. */
function recordsToCome({ debate, head }: IssueThread): number {
  if (!debate || !head) return 0;
  const { outcome, round, seats, settings } = debate.snapshot;
  if (outcome) return 0;
  if (round.number === 0) {
    const isGathering = head.post.createdAt >= githubNow() - GATHERING_MS;
    return isGathering ? Math.max(USUAL_RECORDS - seats.length, 0) : 0;
  }
  return Math.min(seats.length * (settings.rounds - round.number + 1), USUAL_RECORDS);
}

function writesToCome(thread: IssueThread): number {
  const isShownAsOver = thread.issue.labels.includes(CONCLUDED_LABEL);
  return recordsToCome(thread) + (isShownAsOver ? 0 : CLOSING_WRITES);
}

/** Seconds until one more debate would leave the others the writes for their verdicts, final boards and labels. */
export function waitForWriteBudget(context: RepoContext): number {
  if (!context.limits.on) return 0;
  const wanted = livelyIn(context).reduce((sum, thread) => sum + writesToCome(thread), USUAL_RECORDS + CLOSING_WRITES);
  const { github } = context.repo;
  // The pacer would refuse the opening too, but only after it had been counted against the caller's own limits.
  return Math.max(github.waitSec("record", wanted), github.waitSec("opening", OPENING_RECORDS));
}

/** Seconds until a final board and its labels would take no write that a debate under way needs. */
export function waitForClosingWrites(context: RepoContext): number {
  const wanted = livelyIn(context).reduce((sum, thread) => sum + recordsToCome(thread), CLOSING_WRITES);
  return context.repo.github.waitSec("record", wanted);
}
