import { argumentIn } from "../../commands/argument.ts";
import { type Actor, personProfile } from "../../debate/actor.ts";
import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { rulingIsDue, speakerOf } from "../../debate/state/standing.ts";
import type { Comment } from "../../github/shapes.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import { Draft } from "../moves/draft.ts";
import { prepare } from "../moves/prepare.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { sayWhatWasNotTaken } from "./not-taken.ts";
import { type Outcome, type Request, replyingToRefusal, respond } from "./respond.ts";

/** A ruling whose command is missing, or in code. Its writer would otherwise wait for nothing. */
const LOOKS_LIKE_RULING = /^[ *]{0,4}(\/court rule\b|decision\**:)/im;

export function mentionsVote({ body }: Comment): boolean {
  return /\/court\s+support/i.test(body);
}

/** For a comment with no command: takes it as an argument if it is one. */
export async function takeArgument(
  context: RepoContext,
  writer: Writer,
  debate: IssueDebate,
  request: Request & { comment: Comment },
): Promise<Outcome> {
  const { comment } = request;
  const { step, clock } = debate.snapshot;
  const by: Actor = { profile: personProfile(request.by), maintainer: false };
  const isAwaited = speakerOf(debate.snapshot) === by.profile.id;
  const hasFloor = isAwaited && step.kind === "turn";
  const isTurn = hasFloor && comment.id > (clock?.commentId ?? 0);
  const draft = new Draft(debate);
  if (isAwaited && rulingIsDue(debate.snapshot) && LOOKS_LIKE_RULING.test(comment.body)) {
    draft.replies.push({ to: by.profile, kind: "help" });
  }
  if (!draft.isEmpty) return respond(context, writer, draft, by, request);
  if (!isTurn && !mentionsVote(comment)) return "passed_over";
  const { text, support } = argumentIn(comment.body);
  // Out of turn it is the gallery, but a vote is never dropped without a word.
  if (support === undefined && !(isTurn && text)) return "passed_over";

  await replyingToRefusal(draft, by, async () => {
    if (!text) throw new Refused({ refused: "vote_without_argument" });
    if (hasFloor && !isTurn) throw new Refused({ refused: "stale_turn" });
    if (support === "") throw new Refused({ refused: "missing", field: "WHO" });
    const command = await prepare(context, writer.thread, debate, by, { type: "argue", text, support });
    const source = { commentId: comment.id, digest: digestOf(comment.body) };
    draft.apply(command.type === "argue" ? { ...command, source } : command);
  });
  if (isTurn && text && draft.events.length === 0) sayWhatWasNotTaken(draft, by, true);
  return respond(context, writer, draft, by, request);
}
