import type { DebateEvent } from "../debate/events.ts";
import { Refused } from "../debate/refusal.ts";
import type { Snapshot } from "../debate/state/snapshot.ts";
import { MAX_BODY_LENGTH } from "../github/comments.ts";
import { postComment } from "../github/post-comment.ts";
import { GitHubError, tolerate } from "../github/transport/error.ts";
import type { Purpose } from "../github/transport/pacer.ts";
import { sleep } from "../github/transport/time.ts";
import type { Link } from "./chain.ts";
import { type IssueThread, markOf } from "./issue-thread.ts";
import { type CourtRecord, newNonce, sealRecordBody, voidRecord, writeRecordBody } from "./record.ts";
import { CONFIRM_BACKOFF_MS, RESEND_BACKOFF_MS } from "./store.ts";

export interface Content {
  events: DebateEvent[];
  snapshot: Snapshot | undefined;
  prose: string;
  /** Given for the record that is to hold the board. */
  board?: string;
  key?: string;
  hearings?: number[];
  stranger?: number;
  read?: CourtRecord["read"];
  asOf?: number;
}

type Position = Pick<CourtRecord, "index" | "prev" | "prevNonce" | "seen" | "nonce" | "cursor">;

export function composeBody({ prose, board, ...content }: Content, position: Position): string {
  const record = { ...position, ...content, board: board === undefined ? undefined : true };
  const body = writeRecordBody({
    ...sealRecordBody(record, prose),
    board: board === undefined ? undefined : { mark: markOf(record, 0), text: board },
  });
  if (body.length > MAX_BODY_LENGTH) throw new Refused({ refused: "does_not_fit" });
  return body;
}

/**
 * Adds a record to the chain. True once GitHub's list shows it and it counts;
 * false if another writer got there first, and the caller must decide again.
 */
export async function append(
  thread: IssueThread,
  purpose: Purpose,
  content: Content,
  cursor: number,
): Promise<boolean> {
  const { repo, clerks } = thread.store;
  const before = thread.head;
  const nonce = newNonce();
  const body = composeBody(content, {
    index: Math.max(before?.record.index ?? -1, thread.lost?.index ?? -1) + 1,
    prev: before?.post.id,
    prevNonce: before?.record.nonce,
    seen: thread.comments.at(-1)?.id ?? 0,
    nonce,
    cursor,
  });
  const counts = (): boolean => thread.chain.links.some((link) => link.record.nonce === nonce);

  for (const pause of RESEND_BACKOFF_MS) {
    const posted = await tolerate(postComment(repo, purpose, thread.issue.number, body), "unavailable");
    if (posted) {
      clerks.wroteAs(posted.author);
      await readUntilListed(thread, posted.id);
      return counts();
    }
    // It may have landed. If it lands later still, the two copies share an index and only the first counts.
    await sleep(pause);
    await thread.readNew();
    if (thread.head?.record.nonce !== before?.record.nonce) return counts();
  }
  throw new GitHubError("unavailable", "GitHub did not take the comment");
}

async function readUntilListed(thread: IssueThread, commentId: number): Promise<void> {
  for (const pause of CONFIRM_BACKOFF_MS) {
    if (pause > 0) await sleep(pause);
    await tolerate(thread.readNew(), "unavailable");
    if (thread.comments.some((comment) => comment.id === commentId)) return;
  }
  throw new GitHubError("unavailable", "GitHub took the comment but does not list it yet");
}

export function ownLosers({ chain, comments, store }: IssueThread): Link[] {
  return chain.losers.filter(({ post }) => store.clerks.isSelf(comments.find(({ id }) => id === post.id)?.author));
}

/** Folds away this clerk's records that lost a race. Nothing is deleted. */
export async function markLosers(thread: IssueThread): Promise<void> {
  const { repo } = thread.store;
  for (const { post } of ownLosers(thread)) {
    const comment = await tolerate(repo.comments.update("reply", post.id, voidRecord(post.body)), "not_found");
    if (comment) thread.amend({ comment });
  }
}
