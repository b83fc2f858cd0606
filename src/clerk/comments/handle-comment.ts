import type { Instruction } from "../../commands/instruction.ts";
import { parseComment } from "../../commands/parse.ts";
import { type Actor, personProfile } from "../../debate/actor.ts";
import type { Comment } from "../../github/shapes.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isClerkText } from "../../store/record.ts";
import { Draft } from "../moves/draft.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { carryOut } from "./carry-out.ts";
import { type Outcome, type Request, replyingToRefusal, respond } from "./respond.ts";
import { takeArgument } from "./take-argument.ts";

const parsed = new WeakMap<Comment, Instruction[]>();

export function instructionsIn(comment: Comment): Instruction[] {
  const instructions = parsed.get(comment) ?? (isClerkText(comment.body) ? [] : parseComment(comment.body));
  parsed.set(comment, instructions);
  return instructions;
}

/** Handles the next unread comment: a command, an argument, or the gallery. */
export async function handleComment(context: RepoContext, writer: Writer, comment: Comment): Promise<void> {
  const { author: by } = comment;
  const { debate } = writer.thread;
  const instructions = instructionsIn(comment);
  let outcome: Outcome = "passed_over";
  if (by && instructions.length > 0) outcome = await answer(context, writer, { by, instructions, comment });
  else if (by && debate) {
    outcome = await takeArgument(context, writer, debate, { by, instructions, comment });
  }
  if (outcome === "passed_over") writer.passOver(comment);
}

/** Runs a person's commands in order, up to the first that is refused, as one record. */
export async function answer(context: RepoContext, writer: Writer, request: Request): Promise<Outcome> {
  const { thread } = writer;
  const { instructions, comment } = request;
  if (instructions.every((instruction) => instruction.type === "aside")) return "passed_over";
  const by: Actor = { profile: personProfile(request.by), maintainer: await context.repo.hasWriteAccess(request.by) };
  const limit = by.maintainer ? Number.POSITIVE_INFINITY : context.limits.perHour("commands by one person");
  const earlier = comment && Number.isFinite(limit) ? commandsInHourBefore(thread, comment, limit + 1) : 0;
  if (earlier > limit) return "passed_over";

  const draft = new Draft(thread.debate);
  await replyingToRefusal(draft, by, async () => {
    if (earlier === limit) throw context.limits.refusal("commands by one person", HOUR_MS / 1000);
    for (const instruction of instructions) {
      await draft.atomically(() => carryOut({ context, thread, draft, by, request }, instruction));
      if (instruction.type === "mistake") break;
    }
  });
  if (!draft.debate) draft.language = (await context.config.usable()).language;
  return respond(context, writer, draft, by, request);
}

/** Counted from the thread, not from memory, so that a command ignored once is ignored after a restart too. */
function commandsInHourBefore(thread: IssueThread, comment: Comment, most: number): number {
  let count = 0;
  for (let position = thread.comments.indexOf(comment) - 1; count < most; position -= 1) {
    const other = thread.comments[position];
    if (!other || other.createdAt <= comment.createdAt - HOUR_MS) break;
    if (other.author?.id === comment.author?.id && instructionsIn(other).length > 0) count += 1;
  }
  return count;
}
