import type { ClerkCommand } from "../../debate/moves.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { pendingWork } from "../../debate/state/pending-work.ts";
import { signoffRulesOf } from "../../debate/state/signoff.ts";
import { MAX_COMMENTS } from "../../github/comments.ts";
import type { Comment } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { GitHubError } from "../../github/transport/error.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { type BoardMark, RECORD_VERSION, voidRecord } from "../../store/record.ts";
import { answer, handleComment } from "../comments/handle-comment.ts";
import { findTrigger } from "../comments/triggers.ts";
import { Draft } from "../moves/draft.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { CONCLUDED_LABEL } from "../repo/debate-index.ts";
import type { Consequences } from "./consequences.ts";
import { DEADLINE_SLACK_MS, type Due, reminderAt } from "./deadlines.ts";
import type { HouseCalls } from "./house-calls.ts";

/** The debate is cut short while there is still room for the verdict and the last word. */
export const NEARLY_FULL = MAX_COMMENTS - 50;

/** A fuse: no fault of Court's own may fill an issue with comments. */
const MAX_STEPS_IN_PLACE = 10;

/** What reconciling needs beside the issue itself. */
export interface ReconcileDeps {
  context: RepoContext;
  house: HouseCalls;
  consequences: Consequences;
  deadline(): Due | undefined;
}

/** Does everything that the issue, as last read, is owed. A second call writes nothing. */
export async function reconcile(deps: ReconcileDeps, writer: Writer): Promise<void> {
  const { context } = deps;
  const { thread } = writer;
  if (thread.chain.newer) return warnOfNewerRecord(context, thread);
  if (context.index.isTwin(thread.issue.number)) return retireTwin(thread);
  // Each step writes at most one record, and may lose a race, so the next is chosen afresh.
  for (let steps = 0; !thread.chain.newer; steps += 1) {
    const unread = writer.nextComment?.id;
    if (!(await takeStep(deps, writer))) return;
    if (writer.nextComment?.id !== unread) steps = 0;
    if (steps > MAX_STEPS_IN_PLACE) throw new Error("the clerk keeps writing without getting any further");
  }
}

/** Adds what rides with a record: a verdict or a last word that it would only announce, tokens not yet counted, a moved head. */
export async function completeDraft({ context, house }: ReconcileDeps, draft: Draft): Promise<void> {
  const isUnattended = draft.debate && pendingWork(draft.debate.snapshot)?.kind === "conclude";
  if (isUnattended && draft.onlyHandsOff) draft.apply({ type: "conclude" });
  const hasNoWait = draft.debate && signoffRulesOf(draft.debate.snapshot).waitSec === 0;
  if (hasNoWait && draft.events.length > 0) draft.apply({ type: "finalise" });
  const { debate, events } = draft;
  if (!debate || events.length === 0) return;
  const tokens = house.unrecordedTokens(debate);
  if (tokens > 0) draft.add([{ type: "spent", tokens }]);
  const concludes = events.some(({ type }) => type === "ruled" || type === "tallied");
  const commit = concludes && (await context.evidence.movedHead(debate.snapshot));
  if (commit) draft.add([{ type: "head_moved", commit }]);
}

async function takeStep({ context, house, consequences, deadline }: ReconcileDeps, writer: Writer): Promise<boolean> {
  const { thread, nextComment: comment } = writer;
  const draft = thread.debate && draftBefore(thread, thread.debate, deadline(), comment);
  if (writer.hasDeferred && (comment || (draft && !draft.isEmpty))) {
    await writer.flush();
    return true;
  }
  if (draft && !draft.isEmpty) {
    const endsWait = !comment && draft.events.some(({ type }) => type === "settled");
    if (endsWait && (await hasMissedComments(writer))) return !thread.awaitsComments;
    await writer.commit(draft);
    return true;
  }
  const trigger = thread.debate ? undefined : await findTrigger(thread);
  if (trigger && trigger.at <= (comment?.createdAt ?? trigger.at)) {
    if ((await answer(context, writer, trigger)) !== "passed_over") return true;
  }
  if (comment) {
    await handleComment(context, writer, comment);
    return true;
  }
  return thread.debate?.snapshot.outcome ? consequences.carryOut(writer, thread.debate) : house.deliver(writer);
}

/** A list can lag, and a concern that it does not show yet still counts. The issue's own count of comments tells. */
async function hasMissedComments(writer: Writer): Promise<boolean> {
  const { thread } = writer;
  const before = thread.head?.record.nonce;
  await thread.refresh("new");
  return thread.awaitsComments || writer.nextComment !== undefined || thread.head?.record.nonce !== before;
}

/** The clerk's own record that must come before `comment` or, with no comment left, before it rests. */
function draftBefore(
  thread: IssueThread,
  debate: IssueDebate,
  deadline: Due | undefined,
  comment?: Comment,
): Draft | undefined {
  const draft = new Draft(debate);
  draft.holdsBoard = !thread.boardHost;
  const lost = thread.lost ?? lostVerdict(thread, debate);
  if (lost) {
    const { outcome, round } = debate.snapshot;
    const place = { seq: lost.lastSeq + 1, round: round.number, stepNumber: lost.stepNumber + 1 };
    return draft.add([{ type: "undone", ...place, concludes: lost.outcome && !outcome ? true : undefined }]);
  }
  if (draft.holdsBoard) return draft;
  const command = commandDue(thread, debate, deadline, comment);
  return command && draft.apply(command);
}

/** With the board deleted too, only the label remembers that the debate had finished. */
function lostVerdict(
  thread: IssueThread,
  { snapshot }: IssueDebate,
): Pick<BoardMark, "lastSeq" | "stepNumber" | "outcome"> | undefined {
  if (thread.boardHost || snapshot.outcome || !thread.issue.labels.includes(CONCLUDED_LABEL)) return undefined;
  const outcome = { state: "none", consensus: false, final: false, filed: false } as const;
  return { lastSeq: snapshot.lastSeq + 1, stepNumber: snapshot.stepNumber + 1, outcome };
}

function commandDue(
  thread: IssueThread,
  { snapshot }: IssueDebate,
  deadline: Due | undefined,
  comment?: Comment,
): ClerkCommand | undefined {
  if (pendingWork(snapshot)?.kind === "conclude") return { type: "conclude" };
  // A comment is on time by its own date. Silence counts only once a read has confirmed it.
  const late = deadline && deadline.at <= githubNow();
  if (comment) return late && comment.createdAt > deadline.at ? deadline.command : undefined;
  if (!snapshot.outcome && thread.issue.closed) return { type: "close" };
  if (!snapshot.outcome && thread.comments.length >= NEARLY_FULL) return { type: "cut_short" };
  if (late) return thread.readAt >= deadline.at + DEADLINE_SLACK_MS ? deadline.command : undefined;
  const remind = (reminderAt(snapshot) ?? Number.POSITIVE_INFINITY) <= thread.readAt;
  return remind && thread.store.repo.github.waitSec("reply") <= 0 ? { type: "remind" } : undefined;
}

/** No caller was ever given this issue's number. */
async function retireTwin({ issue, store }: IssueThread): Promise<never> {
  for (const label of issue.labels) await store.repo.labels.remove("opening", issue.number, label);
  await store.repo.issues.update("opening", issue.number, { body: voidRecord(issue.body), state: "closed" });
  throw new GitHubError("gone", "the issue is a second copy of a debate");
}

function warnOfNewerRecord(context: RepoContext, { issue, chain }: IssueThread): void {
  context.warn(
    issue.number,
    `Leaving this debate alone: it has a record of version ${chain.newer}, and this release reads up to ${RECORD_VERSION}. Upgrade Court.`,
  );
}
