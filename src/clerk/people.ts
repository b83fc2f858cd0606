import { findMistypedVote, parseArgument } from "../commands/argument.ts";
import type { Instruction } from "../commands/instruction.ts";
import { parseComment } from "../commands/parse.ts";
import { type Actor, personProfile } from "../debate/actor.ts";
import type { Case } from "../debate/debate.ts";
import { Refused } from "../debate/refusal.ts";
import { rulingIsDue, speakerOf } from "../debate/standing.ts";
import { MAX_COMMENTS } from "../github/comments.ts";
import type { Comment, User } from "../github/shapes.ts";
import { HOUR_MS } from "../github/window.ts";
import { digestOf } from "../record/hidden-line.ts";
import { isClerkText } from "../record/record.ts";
import { visibleText } from "../record/visible-text.ts";
import type { CaseFile } from "../store/case-file.ts";
import { Draft } from "./draft.ts";
import { carryOut } from "./instructions.ts";
import { prepare } from "./prepare.ts";
import type { Sitting } from "./sitting.ts";

/** Past this, the issue's last comments are kept for records that move the debate on. */
const LAST_REPLY = MAX_COMMENTS - 100;

/** A ruling whose command is missing or not on the first line. Its writer would otherwise wait for nothing. */
const LOOKS_LIKE_RULING = /^[ *]{0,4}(\/court rule\b|decision\**:)/im;

type Outcome = "recorded" | "lost_race" | "passed_over";

export interface Request {
  by: User;
  instructions: Instruction[];
  comment?: Comment;
  /** It came with the issue itself, so a debate that it opens owns the issue. */
  withTheIssue?: boolean;
  /** Names a request that is no comment, which the cursor cannot pass. */
  key?: string;
}

const parsed = new WeakMap<Comment, Instruction[]>();

export function instructionsIn(comment: Comment): Instruction[] {
  const instructions = parsed.get(comment) ?? (isClerkText(comment.body) ? [] : parseComment(comment.body));
  parsed.set(comment, instructions);
  return instructions;
}

/** The vote is taken from the raw text, where a quoted or disarmed line is still plainly so. */
export function argumentIn(body: string): { text: string; support?: string } {
  const { text, support } = parseArgument(body);
  return { text: visibleText(text), support };
}

export function mentionsVote({ body }: Comment): boolean {
  return /\/court\s+support/i.test(body);
}

/** Handles the next unread comment: a command, an argument, or the gallery. */
export async function handleComment(sitting: Sitting, file: CaseFile, comment: Comment): Promise<void> {
  const { author: by } = comment;
  const instructions = instructionsIn(comment);
  let outcome: Outcome = "passed_over";
  if (by && instructions.length > 0) outcome = await answer(sitting, file, { by, instructions, comment });
  else if (by && file.debate) {
    outcome = await takeArgument(sitting, file, file.debate, { by, instructions, comment });
  }
  if (outcome === "passed_over") sitting.passedOver = comment.id;
}

async function takeArgument(
  sitting: Sitting,
  file: CaseFile,
  debate: Case,
  request: Request & { comment: Comment },
): Promise<Outcome> {
  const { comment } = request;
  const { step, clock } = debate.snapshot;
  const by: Actor = { profile: personProfile(request.by), maintainer: false };
  const isAwaited = speakerOf(debate.snapshot) === by.profile.id;
  const hasFloor = isAwaited && step.kind === "turn";
  const isTurn = hasFloor && comment.id > (clock?.commentId ?? 0);
  const draft = new Draft(debate);
  const mistake = isTurn && findMistypedVote(comment.body);
  if (mistake) draft.replies.push({ to: by.profile, kind: "mistake", mistake });
  if (isAwaited && rulingIsDue(debate.snapshot) && LOOKS_LIKE_RULING.test(comment.body)) {
    draft.replies.push({ to: by.profile, kind: "help" });
  }
  if (!draft.isEmpty) return write(sitting, file, draft, by, request);
  if (!isTurn && !mentionsVote(comment)) return "passed_over";
  const { text, support } = argumentIn(comment.body);
  // Out of turn it is the gallery, but a vote is never dropped without a word.
  if (support === undefined && !(isTurn && text)) return "passed_over";

  await replyingToRefusal(draft, by, async () => {
    if (!text) throw new Refused({ refused: "vote_without_argument" });
    if (hasFloor && !isTurn) throw new Refused({ refused: "stale_turn" });
    if (support === "") throw new Refused({ refused: "missing", field: "WHO" });
    const command = await prepare(sitting.clerk, file, debate, by, { type: "argue", text, support });
    const source = { commentId: comment.id, digest: digestOf(comment.body) };
    draft.apply(command.type === "argue" ? { ...command, source } : command);
  });
  return write(sitting, file, draft, by, request);
}

/** Runs a person's commands in order, up to the first that is refused, as one record. */
export async function answer(sitting: Sitting, file: CaseFile, request: Request): Promise<Outcome> {
  const { clerk } = sitting;
  const { instructions, comment, withTheIssue = false } = request;
  if (instructions.every((instruction) => instruction.type === "aside")) return "passed_over";
  const by: Actor = { profile: personProfile(request.by), maintainer: await clerk.repo.hasWriteAccess(request.by) };
  const limit = by.maintainer ? Number.POSITIVE_INFINITY : clerk.limits.perHour("commands by one person");
  const earlier = comment && Number.isFinite(limit) ? commandsInHourBefore(file, comment, limit + 1) : 0;
  if (earlier > limit) return "passed_over";

  const draft = new Draft(file.debate);
  await replyingToRefusal(draft, by, async () => {
    if (earlier === limit) throw clerk.limits.refusal("commands by one person", HOUR_MS / 1000);
    for (const instruction of instructions) {
      await draft.atomically(() => carryOut({ clerk, file, draft, by, withTheIssue }, instruction));
      if (instruction.type === "mistake") break;
    }
  });
  if (!draft.debate) draft.language = (await clerk.config.usable()).language;
  return write(sitting, file, draft, by, request);
}

/** Counted from the thread, not from memory, so that a command ignored once is ignored after a restart too. */
function commandsInHourBefore(file: CaseFile, comment: Comment, most: number): number {
  let count = 0;
  for (let position = file.comments.indexOf(comment) - 1; count < most; position -= 1) {
    const other = file.comments[position];
    if (!other || other.createdAt <= comment.createdAt - HOUR_MS) break;
    if (other.author?.id === comment.author?.id && instructionsIn(other).length > 0) count += 1;
  }
  return count;
}

async function replyingToRefusal(draft: Draft, by: Actor, work: () => Promise<void>): Promise<void> {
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

async function write(sitting: Sitting, file: CaseFile, draft: Draft, by: Actor, request: Request): Promise<Outcome> {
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
    return write(sitting, file, refusal, by, request);
  }
}
