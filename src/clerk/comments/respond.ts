import type { Instruction } from "../../commands/instruction.ts";
import { type Actor, personProfile } from "../../debate/actor.ts";
import { Refused } from "../../debate/refusal.ts";
import type { Origin } from "../../debate/state/debate.ts";
import { plannedWork } from "../../debate/state/pending-work.ts";
import { MAX_COMMENTS } from "../../github/comments.ts";
import type { Comment, User } from "../../github/shapes.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { Draft } from "../moves/draft.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";

/** Past this, the issue's last comments are kept for records that move the debate on. */
const LAST_REPLY = MAX_COMMENTS - 100;

export type Outcome = "recorded" | "lost_race" | "passed_over";

export interface Request {
  by: User;
  instructions: Instruction[];
  comment?: Comment;
  /** It came with the issue itself, so a debate that it opens owns the issue. */
  withTheIssue?: boolean;
  /** Names a request that is no comment, which the cursor cannot pass. */
  key?: string;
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

/** A bare reply, a new debate, or a move in someone else's before it starts. */
function isRationed({ isOwed, events, replies, purpose, debate }: Draft, by: Actor): boolean {
  const opens = events.some(({ type }) => type === "opened") || replies.some(({ kind }) => kind === "hearing_opened");
  const joins = purpose === "opening" && debate?.snapshot.ownerId !== by.profile.id;
  return !by.maintainer && (!isOwed || opens || joins);
}

/** Writes what a person's request came to. One too large for a comment becomes its refusal. */
export async function respond(
  context: RepoContext,
  writer: Writer,
  draft: Draft,
  by: Actor,
  request: Request,
): Promise<Outcome> {
  if (draft.isEmpty || (!draft.isOwed && !mayReply(context, writer.thread, by))) return "passed_over";
  const moverId = draft.events.length > 0 ? by.profile.id : undefined;
  const stranger = isRationed(draft, by) ? request.by.id : undefined;
  const handled = { commentId: request.comment?.id, key: request.key, moverId, stranger };
  if (
    request.comment &&
    draft.onlyHandsOff &&
    plannedWork(draft.requireDebate().snapshot).some(({ mayStart }) => mayStart)
  ) {
    writer.defer(draft, handled);
    return "recorded";
  }
  try {
    const counted = await writer.commit(draft, handled);
    return counted ? "recorded" : "lost_race";
  } catch (error) {
    const isBareRefusal = draft.events.length === 0 && draft.replies.every((reply) => reply.kind === "refusal");
    if (!(error instanceof Refused) || isBareRefusal) throw error;
    const refusal = new Draft(writer.thread.debate);
    refusal.replies.push({ to: by.profile, kind: "refusal", refusal: error.refusal });
    return respond(context, writer, refusal, by, request);
  }
}

export function originOf({ id, createdAt }: Comment): Origin {
  return { commentId: id, at: createdAt };
}

export async function actorOf({ repo }: RepoContext, user: User): Promise<Actor> {
  return { profile: personProfile(user), maintainer: await repo.hasWriteAccess(user) };
}
