import type { Instruction } from "../../commands/instruction.ts";
import { type Actor, personProfile } from "../../debate/actor.ts";
import { isFollowUp } from "../../debate/events.ts";
import { type Refusal, Refused } from "../../debate/refusal.ts";
import type { Origin } from "../../debate/state/debate.ts";
import { plannedWork } from "../../debate/state/pending-work.ts";
import { MAX_COMMENTS } from "../../github/comments.ts";
import type { Comment, User } from "../../github/shapes.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { Draft } from "../moves/draft.ts";
import type { LockedIssue, PendingRecord, Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { readingOf } from "./edits.ts";

/** Past this many comments, the room that GitHub leaves on the issue is kept for records that move the debate on. */
const LAST_REPLY = MAX_COMMENTS - 100;

export interface Answer extends PendingRecord {
  /** What to answer instead if the record is refused, as one that is too large for a comment is. */
  ifRefused?(refusal: Refusal): Outcome;
}

/** What another issue must do before a comment can be answered. The comment is then handled again from its start. */
export interface Detour {
  issue: number;
  task(issue: LockedIssue): Promise<void>;
}

export type Outcome = Answer | Detour | "deferred" | "passed_over";

export interface Request {
  by: User;
  instructions: Instruction[];
  comment?: Comment;
  /** Later comments that the same record answers. */
  followers?: Comment[];
  /** It came with the issue itself, so a debate that it opens owns the issue. */
  withTheIssue?: boolean;
  /** Names a request that is no comment, such as a label, so that it is answered only once. */
  key?: string;
}

/** A person's request, and the draft of the record that will answer it. */
export interface RequestScope {
  context: RepoContext;
  thread: IssueThread;
  draft: Draft;
  by: Actor;
  request: Request;
}

export async function replyingToRefusal(draft: Draft, by: Actor, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    draft.replies.push({ to: by.profile, kind: "refusal", refusal: error.refusal });
  }
}

/** A reply that changes nothing is the first thing to go when someone floods, or the budget is short. */
function mayReply({ repo, limits }: RepoContext, thread: IssueThread, by: Actor): boolean {
  if (thread.comments.length >= LAST_REPLY || !repo.github.hasBudgetFor("reply")) return false;
  if (by.maintainer) return true;
  return (
    limits.allows("replies to one person", by.profile.id) && limits.allows("replies to people without write access")
  );
}

/**
 * Whether the record counts against the hourly limits for people without write access: a reply that changes nothing, a
 * new debate, a question after the ruling, or a move in someone else's debate before it starts.
 */
function countsAgainstLimits({ isOwed, events, replies, purpose, debate }: Draft, by: Actor): boolean {
  const opens =
    events.some((event) => event.type === "opened" || isFollowUp(event)) ||
    replies.some(({ kind }) => kind === "hearing_opened");
  const joins = purpose === "opening" && debate?.snapshot.ownerId !== by.profile.id;
  return !by.maintainer && (!isOwed || opens || joins);
}

/** Decides whether what a person's request came to is written now, later or not at all. */
export function respond(context: RepoContext, writer: Writer, draft: Draft, by: Actor, request: Request): Outcome {
  if (draft.isEmpty || (!draft.isOwed && !mayReply(context, writer.thread, by))) return "passed_over";
  const moverId = draft.events.length > 0 ? by.profile.id : undefined;
  const stranger = countsAgainstLimits(draft, by) ? request.by.id : undefined;
  const read = request.comment && [request.comment, ...(request.followers ?? [])].map(readingOf);
  const handled = { commentId: read?.at(-1)?.id, key: request.key, moverId, stranger, read };
  if (
    request.comment &&
    draft.onlyHandsOff &&
    plannedWork(draft.requireDebate().snapshot).some(({ mayStart }) => mayStart)
  ) {
    writer.defer(draft, handled);
    return "deferred";
  }
  const isBareRefusal = draft.events.length === 0 && draft.replies.every((reply) => reply.kind === "refusal");
  const ifRefused = (refusal: Refusal): Outcome => {
    const reply = new Draft(writer.thread.debate);
    reply.replies.push({ to: by.profile, kind: "refusal", refusal });
    return respond(context, writer, reply, by, request);
  };
  return { draft, handled, ifRefused: isBareRefusal ? undefined : ifRefused };
}

export function originOf({ id, createdAt }: Comment): Origin {
  return { commentId: id, at: createdAt };
}

export async function actorOf({ repo }: RepoContext, user: User): Promise<Actor> {
  return { profile: personProfile(user), maintainer: await repo.hasWriteAccess(user) };
}
