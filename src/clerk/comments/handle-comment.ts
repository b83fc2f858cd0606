import { unarguedIn } from "../../commands/parse.ts";
import { commentUrl } from "../../debate/state/debate.ts";
import { isDecider } from "../../debate/state/signoff.ts";
import type { Comment } from "../../github/shapes.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { asPosted } from "../moves/as-posted.ts";
import { Draft } from "../moves/draft.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { withLooseWords } from "./answer-back.ts";
import { addApprovalsAfter } from "./approvals.ts";
import { carryOut } from "./carry-out.ts";
import { isLateEdit } from "./edits.ts";
import { instructionsFor, instructionsIn, isHint, withoutUselessHint } from "./meant-for-court.ts";
import { lastDidNothing, sayWhatWasNotTaken } from "./not-taken.ts";
import { renumbered } from "./renumber.ts";
import { actorOf, type Detour, type Outcome, type Request, replyingToRefusal, respond } from "./respond.ts";
import { takeArgument } from "./take-argument.ts";

/** Handles the next unread comment: a command, an argument, or a remark that needs no answer. */
export async function handleComment(context: RepoContext, writer: Writer, comment: Comment): Promise<Outcome> {
  const { author: by } = comment;
  const { debate } = writer.thread;
  if (isLateEdit(comment)) return declineEdit(context, writer, comment);
  const body = await asPosted(comment.body);
  const cleared = body === comment.body ? comment : { ...comment, body };
  const instructions = await withLooseWords(context, writer.thread, cleared, instructionsFor(debate, cleared));
  if (by && instructions.length > 0) return answer(context, writer, { by, instructions, comment });
  return by && debate ? takeArgument(context, writer, debate, { by, instructions, comment }) : "passed_over";
}

/** Tells its author that an edit ran nothing. */
export async function declineEdit(context: RepoContext, writer: Writer, comment: Comment): Promise<Outcome> {
  if (!comment.author) return "passed_over";
  const { debate, issue } = writer.thread;
  const by = await actorOf(context, comment.author);
  const draft = new Draft(debate);
  draft.replies.push({ to: by.profile, kind: "edit_not_run", url: commentUrl(issue.url, comment.id) });
  if (!debate) draft.language = (await context.config.usable()).language;
  return respond(context, writer, draft, by, { by: comment.author, instructions: [], comment });
}

/** Runs a person's commands in order, up to the first that is refused, as one record. */
export async function answer(context: RepoContext, writer: Writer, request: Request): Promise<Outcome> {
  const { thread } = writer;
  const { comment } = request;
  const unargued = comment && unarguedIn(comment.body);
  if (!unargued && request.instructions.every(({ type }) => type === "aside")) return "passed_over";
  const by = await actorOf(context, request.by);
  // A decider's concern must never be lost to a limit that is meant for people without write access.
  const isTrusted = by.maintainer || (thread.debate !== undefined && isDecider(thread.debate.snapshot, by));
  const limit = isTrusted ? Number.POSITIVE_INFINITY : context.limits.perHour("commands by one person");
  const earlier = comment && Number.isFinite(limit) ? commandsInHourBefore(thread, comment, limit + 1) : 0;
  if (earlier > limit) return "passed_over";

  const instructions = await withoutUselessHint(context, thread.debate, by, request.instructions);
  if (instructions.length === 0) return "passed_over";
  const unrun = [...instructions];
  const draft = new Draft(thread.debate);
  let detour: Detour | undefined;
  await replyingToRefusal(draft, by, async () => {
    if (earlier === limit) throw context.limits.refusal("commands by one person", HOUR_MS / 1000);
    for (const instruction of instructions) {
      unrun.shift();
      const meant = renumbered(instruction, thread.debate, draft.debate);
      detour = await draft.atomically(() => carryOut({ context, thread, draft, by, request }, meant));
      if (detour || instruction.type === "mistake" || lastDidNothing(draft)) break;
    }
  });
  if (detour) return detour;
  const hasFloor = [thread.debate, draft.debate].some((debate) => {
    const step = debate?.snapshot.step;
    return step?.kind === "turn" && step.seatId === by.profile.id;
  });
  sayWhatWasNotTaken(draft, by, unargued === "vote" || (unargued === "text" && hasFloor), unrun);
  const followers = comment && (await addApprovalsAfter(context, thread, draft, comment));
  if (!draft.debate) draft.language = (await context.config.usable()).language;
  return respond(context, writer, draft, by, { ...request, followers });
}

/** Counted from the thread, not from memory, so that a command ignored once is ignored after a restart too. */
function commandsInHourBefore(thread: IssueThread, comment: Comment, most: number): number {
  let count = 0;
  for (let position = thread.comments.indexOf(comment) - 1; count < most; position -= 1) {
    const other = thread.comments[position];
    if (!other || other.createdAt <= comment.createdAt - HOUR_MS) break;
    if (other.author?.id === comment.author?.id && !instructionsIn(other).every(isHint)) count += 1;
  }
  return count;
}
