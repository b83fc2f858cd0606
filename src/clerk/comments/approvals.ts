import { decide } from "../../debate/decide.ts";
import { isRefusal } from "../../debate/refusal.ts";
import { finalAt, lapsesAt, signoffRulesOf } from "../../debate/state/signoff.ts";
import type { Comment } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import type { Draft } from "../moves/draft.ts";
import type { RepoContext } from "../repo/context.ts";
import { isLateEdit } from "./edits.ts";
import { instructionsIn } from "./meant-for-court.ts";
import { actorOf, originOf } from "./respond.ts";
import { mentionsVote } from "./take-argument.ts";

/** Approvals that arrive together share one comment. Returns the later comments that the draft now answers. */
export async function addApprovalsAfter(
  context: RepoContext,
  thread: IssueThread,
  draft: Draft,
  first: Comment,
): Promise<Comment[]> {
  const followers: Comment[] = [];
  if (draft.events.at(-1)?.type !== "approved" || draft.replies.length > 0 || thread.hearings.length > 0)
    return followers;
  for (const comment of thread.comments.filter(({ id }) => id > first.id)) {
    const debate = draft.requireDebate();
    const [instruction, ...more] = instructionsIn(comment);
    if (!instruction && !mentionsVote(comment)) continue;
    const { waitSec } = signoffRulesOf(debate.snapshot);
    const due = waitSec > 0 ? finalAt(debate.snapshot) : undefined;
    const isLate = comment.createdAt > (due ?? lapsesAt(debate.snapshot, githubNow()) ?? Number.POSITIVE_INFINITY);
    const isApproval = (instruction?.type === "approve" || instruction?.type === "confirm") && more.length === 0;
    if (!isApproval || instruction.decision !== undefined || isLate || isLateEdit(comment) || !comment.author) break;
    const by = await actorOf(context, comment.author);
    const events = decide(debate, { type: "approve", by, posted: originOf(comment) }, githubNow());
    if (isRefusal(events)) break;
    draft.add(events);
    followers.push(comment);
  }
  return followers;
}
