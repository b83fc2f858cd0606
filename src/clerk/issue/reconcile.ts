import { type Refusal, Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { pendingWork } from "../../debate/state/pending-work.ts";
import { signoffRulesOf } from "../../debate/state/signoff.ts";
import { GitHubError, isFault, tolerate } from "../../github/transport/error.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isVoided, RECORD_VERSION, voidRecord } from "../../store/record.ts";
import { nextEdit } from "../comments/edits.ts";
import { answer, declineEdit, handleComment } from "../comments/handle-comment.ts";
import { draftInstead, makesDecision, seemsWithdrawn, withdrawnApprovals } from "../comments/last-check.ts";
import type { Outcome } from "../comments/respond.ts";
import { findTrigger } from "../comments/triggers.ts";
import { Draft } from "../moves/draft.ts";
import { concernsToCarry } from "../moves/rehearing.ts";
import type { LockedIssue, PendingRecord, Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import type { Consequences } from "./consequences.ts";
import type { Due } from "./deadlines.ts";
import type { Detours } from "./detours.ts";
import { dueDraft } from "./due-draft.ts";
import type { HouseCalls } from "./house-calls.ts";

/** Steps in a row that handle no comment are limited, so that a bug cannot fill an issue with records. */
const MAX_STEPS_IN_PLACE = 10;

const NO_PERMISSION: Refusal = { refused: "github_forbids", because: "permission" };

/** What reconciling needs beside the issue itself. */
export interface ReconcileDeps {
  context: RepoContext;
  house: HouseCalls;
  consequences: Consequences;
  detours: Detours;
  deadline(): Due | undefined;
  /** Is told of each write, and of whose move it was if the record counted. */
  onWritten(thread: IssueThread, moverId: string | undefined): void;
}

/**
 * Does everything that the issue, as last read, still needs. A second call writes nothing. A model call outlives this
 * function: when it ends, the issue is reconciled again, and that records its result.
 */
export async function reconcile(deps: ReconcileDeps, writer: Writer): Promise<void> {
  try {
    await writeDueRecords(deps, writer);
  } finally {
    deps.house.dropUnwanted(debateToServe(writer));
  }
  // After a failure no call is started, since its result might not be recorded either.
  deps.house.startWanted(debateToServe(writer));
}

/** Runs a task from outside, such as an agent's move, once all that came before it is written. */
export async function runTask<T>(
  deps: ReconcileDeps,
  writer: Writer,
  task: (issue: LockedIssue) => Promise<T>,
): Promise<T> {
  while (writer.hasDeferred) {
    await writeRecord(deps, writer, writer.deferredRecord());
    await reconcile(deps, writer);
  }
  const result = await task(lockedIssue(deps, writer));
  deps.house.dropUnwanted(debateToServe(writer));
  deps.house.startWanted(debateToServe(writer));
  return result;
}

/** At a stop: records the answers that have come, and what the calls that were aborted have cost. */
export async function recordLastResults(deps: ReconcileDeps, writer: Writer): Promise<void> {
  for (let steps = 0; steps < MAX_STEPS_IN_PLACE && debateToServe(writer); steps += 1) {
    if (await writeModelResult(deps, writer)) continue;
    // An answer that cannot be recorded yet, as behind a cross-examination, has been paid for all the same.
    deps.house.stop();
    const { draft, handled } = writer.deferredRecord();
    if (!draft.debate || !deps.house.owesNoticeOfStop(draft.debate)) return;
    if (await writeRecord(deps, writer, { draft: draft.add([{ type: "clerk_stopped" }]), handled })) return;
  }
}

function debateToServe(writer: Writer): IssueDebate | undefined {
  return writer.thread.chain.newer ? undefined : writer.debate;
}

function lockedIssue(deps: ReconcileDeps, writer: Writer): LockedIssue {
  return {
    thread: writer.thread,
    write: (draft, handled) => writeRecord(deps, writer, { draft, handled }),
    catchUp: () => reconcile(deps, writer),
  };
}

async function writeDueRecords(deps: ReconcileDeps, writer: Writer): Promise<void> {
  const { context } = deps;
  const { thread } = writer;
  if (thread.chain.newer) return warnOfNewerRecord(context, thread);
  if (context.index.isTwin(thread.issue.number) || isRetiredTwin(thread)) return retireTwin(thread);
  await recordRestart(deps, writer);
  // Each step writes at most one record, and may lose a race, so the next is chosen afresh.
  for (let steps = 0; !thread.chain.newer; steps += 1) {
    const unread = nextUnread(writer);
    // What a second copy does outside its own issue would stay when it is closed.
    const { number } = thread.issue;
    if (deps.consequences.areDue(thread) && (await context.index.originalOf(number)) < number)
      return retireTwin(thread);
    if (!(await takeStep(deps, writer))) return;
    if (nextUnread(writer) !== unread) steps = 0;
    if (steps > MAX_STEPS_IN_PLACE) throw new Error("the clerk keeps writing without getting any further");
  }
}

function nextUnread(writer: Writer): number | undefined {
  return (writer.nextComment ?? nextEdit(writer))?.id;
}

/** Written before any call is made again, so that a clerk that keeps being killed still reaches the caps. */
async function recordRestart(deps: ReconcileDeps, writer: Writer): Promise<void> {
  const { thread } = writer;
  await deps.house.takeOver(thread, async (killed) => {
    // Counting the tokens reads the other debates, which can show this one to be a copy. A record would revive it.
    if (deps.context.index.isTwin(thread.issue.number)) return retireTwin(thread);
    await writeRecord(deps, writer, { draft: new Draft(thread.debate).add([{ type: "clerk_restarted", killed }]) });
  });
}

/** Does the first thing that is due. False if nothing is. */
async function takeStep(deps: ReconcileDeps, writer: Writer): Promise<boolean> {
  const { context, consequences, deadline } = deps;
  const { thread, nextComment: comment } = writer;
  if (deps.detours.running) return false;
  // Before any comment is handled, so that a ruling and the one that it replaces cannot both become final.
  if (await consequences.replaceEarlier(thread)) return true;
  if (await dropWithdrawnApprovals(deps, writer)) return true;
  const draft = thread.debate && dueDraft(thread, thread.debate, deadline(), comment);
  if (writer.hasDeferred && (comment || (draft && !draft.isEmpty))) {
    await writeRecord(deps, writer, writer.deferredRecord());
    return true;
  }
  if (draft && !draft.isEmpty) {
    const endsWait = !comment && draft.events.some(({ type }) => type === "settled");
    if (endsWait && (await hasMissedComments(writer))) return !thread.awaitsComments;
    await writeRecord(deps, writer, { draft });
    return true;
  }
  const trigger = thread.debate ? undefined : await findTrigger(thread);
  if (trigger && trigger.at <= (comment?.createdAt ?? trigger.at)) {
    if (await writeAnswer(deps, writer, await answer(context, writer, trigger))) return true;
  }
  if (comment) {
    if (!(await writeAnswer(deps, writer, await handleComment(context, writer, comment)))) writer.passOver(comment);
    return true;
  }
  const edited = writer.hasDeferred ? undefined : nextEdit(writer);
  if (edited) {
    if (!(await writeAnswer(deps, writer, await declineEdit(context, writer, edited)))) writer.passOver(edited);
    return true;
  }
  if (thread.debate && (await consequences.carryOut(lockedIssue(deps, writer), thread.debate))) return true;
  return !thread.debate?.snapshot.outcome && writeModelResult(deps, writer);
}

/** Before any comment is handled, so that whoever deleted their approval can give it again. */
async function dropWithdrawnApprovals(deps: ReconcileDeps, writer: Writer): Promise<boolean> {
  const { thread } = writer;
  const { debate } = thread;
  if (!debate || thread.lost || !seemsWithdrawn(thread, debate)) return false;
  const draft = new Draft(debate).add(await withdrawnApprovals(deps.context, thread, debate));
  if (!draft.isEmpty) await writeRecord(deps, writer, { draft });
  return !draft.isEmpty;
}

/** Every record that is added to an issue is written here. False if another record came first. */
async function writeRecord(deps: ReconcileDeps, writer: Writer, { draft, handled }: PendingRecord): Promise<boolean> {
  await completeDraft(deps, draft);
  const instead = await draftInstead(deps.context, writer.thread, draft);
  if (instead) {
    await writeRecord(deps, writer, { draft: instead });
    return false;
  }
  const counted = await writer.append(draft, handled);
  deps.onWritten(writer.thread, counted ? handled?.moverId : undefined);
  return counted;
}

/** Adds to a record what would otherwise need a comment of its own. */
async function completeDraft({ context, house }: ReconcileDeps, draft: Draft): Promise<void> {
  // A conclusion that needs no judge is written at once, rather than announced.
  const needsNoJudge = draft.debate && pendingWork(draft.debate.snapshot)?.kind === "conclude";
  if (needsNoJudge && draft.onlyHandsOff) draft.apply({ type: "conclude" });
  if (draft.debate && draft.events.some(({ type }) => type === "ruled")) {
    draft.add(await concernsToCarry(context, draft.debate));
  }
  // With no waiting time, the approval that completes a sign-off also makes it final.
  const hasNoWait = draft.debate && signoffRulesOf(draft.debate.snapshot).waitSec === 0;
  if (hasNoWait && draft.events.length > 0) draft.apply({ type: "finalise" });

  const { debate, events } = draft;
  if (!debate || events.length === 0) return;
  const tokens = house.unrecordedTokens(debate);
  if (tokens > 0) draft.add([{ type: "spent", tokens }]);
  // A verdict says so if the code has changed since the commit that was argued over.
  const concludes = events.some(({ type }) => type === "ruled" || type === "tallied");
  const commit = concludes && (await context.evidence.movedHead(debate.snapshot));
  if (commit) draft.add([{ type: "head_moved", commit }]);
}

/** Writes the answer to a person's request. False if the request gets none. */
async function writeAnswer(deps: ReconcileDeps, writer: Writer, outcome: Outcome): Promise<boolean> {
  if (typeof outcome === "string") return outcome === "deferred";
  if ("task" in outcome) {
    deps.detours.start(outcome);
    return true;
  }
  try {
    await writeRecord(deps, writer, outcome);
    return true;
  } catch (error) {
    // A decision whose reviews Court may not read is refused, rather than left to hold up the issue.
    const isUnread = isFault(error, "forbidden") && makesDecision(outcome.draft);
    const refusal = error instanceof Refused ? error.refusal : isUnread && NO_PERMISSION;
    if (!refusal || !outcome.ifRefused) throw error;
    return writeAnswer(deps, writer, outcome.ifRefused(refusal));
  }
}

/** Writes the result of the model call that the debate waits for. False if that call has not ended. */
async function writeModelResult(deps: ReconcileDeps, writer: Writer): Promise<boolean> {
  const { draft, handled } = writer.deferredRecord();
  const call = deps.house.finished(draft.debate);
  if (!call) return false;
  try {
    for (const command of call.commands) draft.apply(command);
    if (!draft.isEmpty && (await writeRecord(deps, writer, { draft, handled }))) deps.house.drop(call.key);
  } catch (error) {
    if (!(error instanceof Refused) || call.commands.some(({ type }) => type === "report_failure")) throw error;
    deps.house.reject(call.key, error.refusal);
  }
  return true;
}

/** GitHub's list of comments can lag, and a concern that it lacks still counts. The issue's count of comments shows the lag. */
async function hasMissedComments(writer: Writer): Promise<boolean> {
  const { thread } = writer;
  const before = thread.head?.record.nonce;
  await thread.refresh("new");
  return thread.awaitsComments || writer.nextComment !== undefined || thread.head?.record.nonce !== before;
}

/** It may have been given records before it was found out, and those must not bring it back. */
function isRetiredTwin({ issue, store, head }: IssueThread): boolean {
  return head !== undefined && isVoided(issue.body) && store.clerks.has(issue.author);
}

/** Closes the second of two issues that one request opened. No caller was ever given its number. */
async function retireTwin({ issue, store, chain }: IssueThread): Promise<never> {
  for (const label of issue.labels) await store.repo.labels.remove("opening", issue.number, label);
  if (!isVoided(issue.body))
    await store.repo.issues.update("opening", issue.number, { body: voidRecord(issue.body), state: "closed" });
  for (const { post } of chain.links.filter(({ record }) => record.index > 0)) {
    await tolerate(store.repo.comments.update("opening", post.id, voidRecord(post.body)), "not_found", "forbidden");
  }
  throw new GitHubError("gone", "the issue is a second copy of a debate");
}

function warnOfNewerRecord(context: RepoContext, { issue, chain }: IssueThread): void {
  context.warn(
    issue.number,
    `Leaving this debate alone: it has a record of version ${chain.newer}, and this release reads up to ${RECORD_VERSION}. Upgrade Court.`,
  );
}
