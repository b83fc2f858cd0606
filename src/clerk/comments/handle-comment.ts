import { unarguedIn } from "../../commands/parse.ts";
import type { Comment } from "../../github/shapes.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { Draft } from "../moves/draft.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { addApprovalsAfter } from "./approvals.ts";
import { carryOut } from "./carry-out.ts";
import { instructionsFor, instructionsIn, isHint, withoutIdleHint } from "./meant-for-court.ts";
import { sayWhatWasNotTaken } from "./not-taken.ts";
import { renumbered } from "./renumber.ts";
import { actorOf, type Outcome, type Request, replyingToRefusal, respond } from "./respond.ts";
import { takeArgument } from "./take-argument.ts";

/** Handles the next unread comment: a command, an argument, or the gallery. */
export async function handleComment(context: RepoContext, writer: Writer, comment: Comment): Promise<Outcome> {
  const { author: by } = comment;
  const { debate } = writer.thread;
  const instructions = instructionsFor(debate, comment);
  if (by && instructions.length > 0) return answer(context, writer, { by, instructions, comment });
  return by && debate ? takeArgument(context, writer, debate, { by, instructions, comment }) : "passed_over";
}

/** Runs a person's commands in order, up to the first that is refused, as one record. */
export async function answer(context: RepoContext, writer: Writer, request: Request): Promise<Outcome> {
  const { thread } = writer;
  const { comment } = request;
  const unargued = comment && unarguedIn(comment.body);
  if (!unargued && request.instructions.every(({ type }) => type === "aside")) return "passed_over";
  const by = await actorOf(context, request.by);
  const limit = by.maintainer ? Number.POSITIVE_INFINITY : context.limits.perHour("commands by one person");
  const earlier = comment && Number.isFinite(limit) ? commandsInHourBefore(thread, comment, limit + 1) : 0;
  if (earlier > limit) return "passed_over";

  const instructions = await withoutIdleHint(context, thread.debate, by, request.instructions);
  if (instructions.length === 0) return "passed_over";
  const unrun = [...instructions];
  const draft = new Draft(thread.debate);
  await replyingToRefusal(draft, by, async () => {
    if (earlier === limit) throw context.limits.refusal("commands by one person", HOUR_MS / 1000);
    for (const instruction of instructions) {
      unrun.shift();
      const meant = renumbered(instruction, thread.debate, draft.debate);
      await draft.atomically(() => carryOut({ context, thread, draft, by, request }, meant));
      if (instruction.type === "mistake") break;
    }
  });
  const hasFloor = [thread.debate, draft.debate].some((debate) => {
    const step = debate?.snapshot.step;
    return step?.kind === "turn" && step.seatId === by.profile.id;
  });
  sayWhatWasNotTaken(draft, by, unargued === "vote" || (unargued === "text" && hasFloor), unrun);
  const last = comment && (await addApprovalsAfter(context, thread, draft, comment));
  if (!draft.debate) draft.language = (await context.config.usable()).language;
  return respond(context, writer, draft, by, { ...request, comment: last });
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
