import { pendingWork } from "../../debate/state/pending-work.ts";
import { awaitsSignoff } from "../../debate/state/signoff.ts";
import type { ClerkAccounts } from "../../github/identity.ts";
import type { Comment, Issue } from "../../github/shapes.ts";
import { isCourtLabel, labelsFor } from "../../render/board/labels.ts";
import type { RecordBody } from "../../store/record.ts";
import { clerkRecordIn } from "../../store/store.ts";
import { readingOf } from "../comments/edits.ts";

type Listed = RecordBody & { isOwn: boolean };

function recordsIn(clerks: ClerkAccounts, posts: (Issue | Comment)[]): Listed[] {
  return posts.flatMap((post) => {
    const parsed = clerkRecordIn(clerks, post);
    return parsed ? [{ ...parsed, isOwn: clerks.isSelf(post.author) }] : [];
  });
}

/** A command was edited, and no listed record has answered it as it now stands. */
function hasUnansweredEdit(bodies: Listed[], comments: Comment[]): boolean {
  const read = bodies.flatMap(({ record }) => record.read ?? []);
  return comments.some((comment) => {
    if (comment.updatedAt <= comment.createdAt) return false;
    const { id, asks } = readingOf(comment);
    return asks.some((ask) => !read.some((reading) => reading.id === id && reading.asks.includes(ask)));
  });
}

/**
 * The id of the last comment that was handled on an issue, if the repository's listings show that no work is left there.
 * Undefined if the issue must be read: its debate is unfinished, or an earlier process stopped before it had updated the
 * board or the labels, filed the decision record, or folded away a record that lost a race.
 */
export function settledUpTo(clerks: ClerkAccounts, issue: Issue | undefined, comments: Comment[]): number | undefined {
  const bodies = recordsIn(clerks, [...(issue ? [issue] : []), ...comments.toSorted((a, b) => a.id - b.id)]);
  let head: Listed | undefined;
  for (const parsed of bodies) {
    if (parsed.record.index > (head?.record.index ?? -1)) head = parsed;
    else if (parsed.isOwn) return undefined;
  }
  if (hasUnansweredEdit(bodies, comments)) return undefined;
  const snapshot = head?.record.snapshot;
  if (!snapshot) return head?.record.cursor;
  if (!snapshot.outcome || awaitsSignoff(snapshot) || pendingWork(snapshot)) return undefined;

  const board = bodies.findLast((parsed) => parsed.board)?.board;
  const boardIsBehind = board && JSON.stringify(board.mark?.outcome) !== JSON.stringify(snapshot.outcome);
  const mislabelled = issue && issue.labels.filter(isCourtLabel).sort().join() !== labelsFor(snapshot).sort().join();
  return boardIsBehind || mislabelled ? undefined : head?.record.cursor;
}
