import { isChoosing } from "../../commands/instruction.ts";
import { mistakeIn } from "../../commands/mistakes.ts";
import { parseComment } from "../../commands/parse.ts";
import { COMMAND_TABLE } from "../../commands/table.ts";
import { actorId, withoutPersona } from "../../debate/actor.ts";
import { decide } from "../../debate/decide.ts";
import type { DebateEvent, EventOf } from "../../debate/events.ts";
import { CHARACTERS, withoutKeys } from "../../debate/limits.ts";
import { isRefusal } from "../../debate/refusal.ts";
import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { signoffOf } from "../../debate/state/signoff.ts";
import { listIsBehind } from "../../github/comments.ts";
import { Pulls } from "../../github/pulls.ts";
import type { Comment } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { cleanText, shorten } from "../../text/clean.ts";
import { asPosted } from "../moves/as-posted.ts";
import { Draft } from "../moves/draft.ts";
import { concernsToCarry } from "../moves/rehearing.ts";
import type { RepoContext } from "../repo/context.ts";
import { instructionsIn } from "./meant-for-court.ts";
import { actorOf } from "./respond.ts";

// Edits, deletions and reviews may never arrive as events, so what a decision rests on is read again.

type Approval = EventOf<"approved">;

export function makesDecision({ events }: Draft): boolean {
  return events.some((event) => event.type === "settled" && event.state !== "none");
}

/** Before a draft makes a decision final: a draft of the withdrawn approvals and new concerns that stop it, if any do. */
export async function draftInstead(
  context: RepoContext,
  thread: IssueThread,
  draft: Draft,
): Promise<Draft | undefined> {
  const { debate } = thread;
  if (!debate || !makesDecision(draft)) return undefined;
  for (const event of draft.events) {
    if (event.type !== "approved" || !event.commentId) continue;
    if (!approves(await context.repo.comments.find(event.commentId), debate)) throw listIsBehind();
  }
  const instead = new Draft(debate).add(await withdrawnApprovals(context, thread, debate));
  instead.add(await concernsToCarry(context, debate));
  await addConcernsInReviews(context, thread, instead);
  return instead.isEmpty ? undefined : instead;
}

/** Whether the thread, as last read, lacks an approval that is counted. It costs no request. */
export function seemsWithdrawn(thread: IssueThread, debate: IssueDebate): boolean {
  if (debate.snapshot.outcome?.final) return false;
  return signoffOf(debate.snapshot).approvals.some((id) => {
    const { ids, isFromSource } = commentsBehind(thread, id);
    return !isFromSource && !thread.comments.some((comment) => ids.includes(comment.id) && approves(comment, debate));
  });
}

/** Each comment is asked for by its id, because a list may lag. */
export async function withdrawnApprovals(
  { repo }: RepoContext,
  thread: IssueThread,
  debate: IssueDebate,
): Promise<DebateEvent[]> {
  const events: DebateEvent[] = [];
  for (const id of signoffOf(debate.snapshot).approvals) {
    const comments = await Promise.all(commentsBehind(thread, id).ids.map((each) => repo.comments.find(each)));
    if (comments.some((comment) => approves(comment, debate))) continue;
    const { name, login } = memberOf(debate, id);
    const because = comments.some(Boolean) ? "edited" : "deleted";
    events.push({ type: "unapproved", by: withoutPersona({ id, name, login }), postedAt: githubNow(), because });
  }
  return events;
}

/** The comment that gave someone's approval or, where no record names it any more, those of theirs that may have. */
function commentsBehind({ chain, comments }: IssueThread, id: string): { ids: number[]; isFromSource: boolean } {
  const isTheirs = (event: DebateEvent): event is Approval => event.type === "approved" && event.by.id === id;
  const record = chain.links.findLast((link) => link.record.events.some(isTheirs))?.record;
  const { commentId = 0, postedAt } = record?.events.findLast(isTheirs) ?? {};
  // Moving an issue to another repository gives every comment a new and higher id.
  if (commentId >= (comments[0]?.id ?? 1)) return { ids: [commentId], isFromSource: record?.key !== undefined };
  const likely = comments.filter(
    ({ author, createdAt }) => author && actorId("person", author.id) === id && createdAt === (postedAt ?? createdAt),
  );
  return { ids: likely.map((comment) => comment.id), isFromSource: false };
}

/** Whether a comment, as it now reads, approves this debate's decision. An override approves what it proposes. */
function approves(comment: Comment | undefined, { number }: IssueDebate): boolean {
  const lastWord = (comment ? instructionsIn(comment) : [])
    .filter(isChoosing)
    .findLast(({ type, decision = number }) => type !== "exit" && decision === number);
  return lastWord !== undefined && lastWord.type !== "unapprove";
}

/** The reviews are those of the pull request that holds the debate, or that its hearing was asked for in. */
async function addConcernsInReviews(context: RepoContext, { issue }: IssueThread, draft: Draft): Promise<void> {
  const { snapshot, concerns, createdAt, earlier } = draft.requireDebate();
  const { github, at } = context.repo;
  const reheard = snapshot.follows && snapshot.code?.pull ? { number: snapshot.code.pull, isPull: true } : undefined;
  const pull = [issue, snapshot.source, reheard].find((place) => place?.isPull);
  const reviews = pull ? await new Pulls(github, at).reviews(pull.number, "required") : [];
  for (const { anchor, author, body, createdAt: postedAt } of reviews) {
    const isNew = postedAt >= (earlier?.openSince ?? createdAt) && !concerns.some(({ review }) => review === anchor);
    const text = isNew && concernIn(await asPosted(body));
    if (!author || !text) continue;
    const command = { type: "concern", text, by: await actorOf(context, author) } as const;
    const events = decide(draft.requireDebate(), command, githubNow());
    if (isRefusal(events)) continue;
    draft.add(events.map((event) => (event.type === "concern_raised" ? { ...event, review: anchor } : event)));
  }
}

/** Nobody can be asked to mend a review in time, so its concern is taken however it is written. */
function concernIn(body: string): string {
  const texts = parseComment(body).flatMap((instruction) => {
    if (instruction.type === "concern") return instruction.text;
    const mistake = mistakeIn(instruction);
    return mistake?.kind === "wrong_usage" && mistake.usage === COMMAND_TABLE.concern.usage ? cleanText(body) : [];
  });
  return shorten(withoutKeys(texts.join("\n\n")), CHARACTERS.remark);
}
