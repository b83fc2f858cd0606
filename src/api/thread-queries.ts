import type { RepoContext } from "../clerk/repo/context.ts";
import type { Discussion } from "../debate/evidence.ts";
import { Refused } from "../debate/refusal.ts";
import type { Entry, IssueDebate } from "../debate/state/debate.ts";
import { statusOf, waitsOn } from "../debate/state/standing.ts";
import { DISCUSSION, shortenDiscussion } from "../evidence/discussion.ts";
import type { IssueThread } from "../store/issue-thread.ts";
import type { ListFilter } from "./debate-api.ts";

// What both implementations ask of an issue's thread, however they came by it.

export function debateIn(thread: IssueThread | undefined): IssueDebate {
  if (thread?.chain.newer) throw new Refused({ refused: "newer_record", version: thread.chain.newer });
  if (!thread?.debate) throw new Refused({ refused: "not_a_debate" });
  return thread.debate;
}

export function firstMessageOf(debate: IssueDebate, commentId: number): Entry | undefined {
  return debate.transcript.filter((entry) => entry.type !== "gap").find((entry) => entry.commentId === commentId);
}

export function mayListFinished({ status, waitingOn }: ListFilter): boolean {
  return !waitingOn && (!status || status === "concluded");
}

export function isBefore({ number }: { number: number }, { before = Number.POSITIVE_INFINITY }: ListFilter): boolean {
  return number < before;
}

/** The thread's debate, if it belongs in this list. */
export function listedIn(thread: IssueThread | undefined, { status, waitingOn }: ListFilter): IssueDebate | undefined {
  if (!thread?.debate || thread.chain.newer) return undefined;
  const { snapshot } = thread.debate;
  const matches = (!status || statusOf(snapshot) === status) && (!waitingOn || waitsOn(snapshot, waitingOn));
  return matches ? thread.debate : undefined;
}

/** Each call reads GitHub afresh, so that an edit or a deletion holds. */
export async function discussionOf(
  context: RepoContext,
  debate: IssueDebate,
  readerId: string | undefined,
  bytes: number,
): Promise<Discussion> {
  context.limits.demand("reads of discussions by one reader", readerId);
  const whole = await context.evidence.discussion(debate);
  for (let characters = Math.min(bytes, DISCUSSION.whole); ; characters *= 0.9) {
    const discussion = shortenDiscussion(whole, Math.floor(characters));
    if (characters < 1 || Buffer.byteLength(JSON.stringify(discussion)) <= bytes) return discussion;
  }
}
