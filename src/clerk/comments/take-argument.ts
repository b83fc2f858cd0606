import { argumentIn, hasUncastVote } from "../../commands/argument.ts";
import { type Actor, personProfile } from "../../debate/actor.ts";
import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { holderOf, rulingIsDue } from "../../debate/state/standing.ts";
import type { Comment } from "../../github/shapes.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import type { RefusalOf } from "../../render/languages/wording.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { DAY_SEC } from "../../text/durations.ts";
import { Draft } from "../moves/draft.ts";
import { prepare } from "../moves/prepare.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { instructionsIn } from "./meant-for-court.ts";
import { sayWhatWasNotTaken } from "./not-taken.ts";
import { type Outcome, type Request, replyingToRefusal, respond } from "./respond.ts";

/** How long after a turn was skipped its holder's first comment is still taken to have been meant for it. */
const JUST_AFTER_MS = DAY_SEC * 1000;

export function mentionsVote({ body }: Comment): boolean {
  return /\/court\s+support/i.test(body);
}

function isJustLate({ transcript }: IssueDebate, { comments }: IssueThread, comment: Comment, id: string): boolean {
  const latest = transcript.findLast(
    (entry) => ("speakerId" in entry ? entry.speakerId : "actorId" in entry && entry.actorId) === id,
  );
  if (latest?.type !== "skipped" || comment.createdAt > latest.at + JUST_AFTER_MS) return false;
  return !comments.some(
    (other) => other.author?.id === comment.author?.id && other.id > latest.commentId && other.id < comment.id,
  );
}

/** A debater may have mistaken the order. They are told once while one step lasts, and may talk on after that. */
function isFirstOutOfTurn(debate: IssueDebate, { comments }: IssueThread, comment: Comment, id: string): boolean {
  const { seats, step, clock } = debate.snapshot;
  if (!seats.some((seat) => seat.id === id) || ["joining", "framing", "over"].includes(step.kind)) return false;
  // Court may read the comment only after it has begun a later step.
  const moves = debate.transcript.map((entry) => (entry.type === "argued" && entry.source) || entry);
  const since = Math.max(0, ...[clock, ...moves].map((at) => at?.commentId ?? 0).filter((at) => at < comment.id));
  return !comments.some(
    (other) =>
      other.author?.id === comment.author?.id &&
      other.id > since &&
      other.id < comment.id &&
      instructionsIn(other).length === 0,
  );
}

/** Why a comment that its writer may well have meant for their turn is none. Undefined for a turn, or an onlooker's remark. */
function obstacleTo(
  debate: IssueDebate,
  thread: IssueThread,
  comment: Comment,
  id: string,
): RefusalOf["not_a_turn"]["because"] | undefined {
  const { snapshot } = debate;
  if (holderOf(snapshot) !== id) {
    if (isJustLate(debate, thread, comment, id)) return "late";
    return isFirstOutOfTurn(debate, thread, comment, id) ? "out_of_turn" : undefined;
  }
  const isEarly = comment.id <= (snapshot.clock?.commentId ?? 0);
  if (rulingIsDue(snapshot)) return isEarly ? undefined : "no_command";
  if (snapshot.held) return "paused";
  return isEarly ? "early" : undefined;
}

/** For a comment with no command: takes it as an argument if it is one. */
export async function takeArgument(
  context: RepoContext,
  writer: Writer,
  debate: IssueDebate,
  request: Request & { comment: Comment },
): Promise<Outcome> {
  const { comment } = request;
  const by: Actor = { profile: personProfile(request.by), maintainer: false };
  const because = obstacleTo(debate, writer.thread, comment, by.profile.id);
  const isTurn = !because && debate.snapshot.step.kind === "turn" && holderOf(debate.snapshot) === by.profile.id;
  if (!isTurn && !because && !mentionsVote(comment)) return "passed_over";

  const { text, support } = argumentIn(comment.body);
  // Anything else is an onlooker's remark, but a vote is never dropped without a word.
  if (support === undefined && !((isTurn || because) && text)) return "passed_over";
  const draft = new Draft(debate);
  await replyingToRefusal(draft, by, async () => {
    if (!text) throw new Refused({ refused: "vote_without_argument" });
    if (because) throw new Refused({ refused: "not_a_turn", because });
    if (support === "") throw new Refused({ refused: "missing", field: "WHO" });
    const move = { type: "argue", text, support } as const;
    if (hasUncastVote(debate, move)) {
      draft.replies.push({ to: by.profile, kind: "mistake", mistake: { kind: "vote_in_prose" } });
      return;
    }
    const command = await prepare(context, writer.thread, debate, by, move);
    const source = { commentId: comment.id, digest: digestOf(comment.body) };
    draft.apply(command.type === "argue" ? { ...command, source } : command);
  });
  if (isTurn && text && draft.events.length === 0) sayWhatWasNotTaken(draft, by, true);
  return respond(context, writer, draft, by, request);
}
