import type { Instruction } from "../commands/instruction.ts";
import type { Actor } from "../debate/actor.ts";
import { Refused } from "../debate/refusal.ts";
import { MAX_COMMENTS } from "../github/comments.ts";
import type { Comment, User } from "../github/shapes.ts";
import type { CaseFile } from "../store/case-file.ts";
import { Draft } from "./draft.ts";
import type { Sitting } from "./sitting.ts";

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
function mayReply({ clerk }: Sitting, file: CaseFile, by: Actor): boolean {
  if (file.comments.length >= LAST_REPLY || clerk.repo.github.waitSec("reply") > 0) return false;
  if (by.maintainer) return true;
  const { limits } = clerk;
  return (
    limits.allows("replies to one person", by.profile.id) && limits.allows("replies to people without write access")
  );
}

/** Writes what a person's request came to. One too large for a comment becomes its refusal. */
export async function respond(
  sitting: Sitting,
  file: CaseFile,
  draft: Draft,
  by: Actor,
  request: Request,
): Promise<Outcome> {
  if (draft.isEmpty || (draft.events.length === 0 && !mayReply(sitting, file, by))) return "passed_over";
  if (draft.events.length > 0) sitting.views.movedBy(by.profile.id);
  try {
    return (await sitting.commit(file, draft, { commentId: request.comment?.id, key: request.key }))
      ? "recorded"
      : "lost_race";
  } catch (error) {
    const isBareRefusal = draft.events.length === 0 && draft.replies.every((reply) => reply.kind === "refusal");
    if (!(error instanceof Refused) || isBareRefusal) throw error;
    const refusal = new Draft(file.debate);
    refusal.replies.push({ to: by.profile, kind: "refusal", refusal: error.refusal });
    return respond(sitting, file, refusal, by, request);
  }
}
