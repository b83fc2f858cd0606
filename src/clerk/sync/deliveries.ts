import { actorId } from "../../debate/actor.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { Comment, Issue, User } from "../../github/shapes.ts";
import { isCourtLabel } from "../../render/board/labels.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isClerkText, isRecordText } from "../../store/record.ts";
import { COURT_LABEL } from "../../store/store.ts";
import type { Clerk } from "../clerk.ts";
import { instructionsIn, isAddressed } from "../comments/meant-for-court.ts";
import { mentionsVote } from "../comments/take-argument.ts";
import { instructionsInBody } from "../comments/triggers.ts";
import { isUnderWay } from "../repo/debate-index.ts";

// A webhook or a poll only says which issue to look at. These decide whether looking is worth the requests.

function isWithinReads({ context: { limits, store } }: Clerk, user: User | undefined): boolean {
  return store.clerks.has(user) || limits.allows("reads prompted by one person", String(user?.id));
}

function holdsSeat(thread: IssueThread | undefined, user: User | undefined): boolean {
  const snapshot = thread?.debate?.snapshot;
  return Boolean(user && snapshot && [snapshot.ownerId, ...seatedIds(snapshot)].includes(actorId("person", user.id)));
}

/** Reads the agents' registry at once if it may have changed, which also restores its label. A failure is retried on the next use. */
function checkRegistry({ resident, context }: Clerk): void {
  if (!resident || !context.registry.issues.isInDoubt) return;
  context.registry.issues.roster().catch((error: unknown) => context.report(undefined, error));
}

export function noticeComment(clerk: Clerk, comment: Comment, change: "written" | "deleted"): void {
  const { issue: number, id, body, author } = comment;
  clerk.context.registry.issues.noticeComment(comment, change);
  checkRegistry(clerk);
  const worker = clerk.workers.get(number);
  const known = worker?.thread?.comments.find((other) => other.id === id);
  const isRecord = isRecordText(body);
  const forCourt = isRecord || isAddressed(comment) || (worker !== undefined && mentionsVote(comment));
  const wasForCourt = known && (isClerkText(known.body) || instructionsIn(known).length > 0);
  const matters = forCourt || holdsSeat(worker?.thread, author) || wasForCourt;

  if (change === "deleted") {
    const mayMatter = worker ? known && matters : clerk.context.index.get(number) && isWithinReads(clerk, author);
    if (mayMatter) clerk.workers.attend(number).look("all");
    return;
  }
  // While an issue is being read for the first time, nobody knows yet who holds a seat in it.
  if (known?.body === body || !(matters || (worker && !worker.thread))) return;
  const hasTurn = holdsSeat(worker?.thread, author) && !forCourt;
  if (!hasTurn && !isWithinReads(clerk, author)) return;
  const isNews = (thread: IssueThread): boolean =>
    !thread.comments.some((other) => other.id === id && other.body === body);
  clerk.workers.attend(number).lookIf(isNews, "new");
}

function differs(known: Issue, issue: Issue): boolean {
  const courtLabels = ({ labels }: Issue): string => labels.filter(isCourtLabel).sort().join();
  const changed = (["title", "body", "closed"] as const).some((field) => known[field] !== issue[field]);
  return changed || courtLabels(known) !== courtLabels(issue);
}

/** Whether an issue that is not in memory holds an unfinished debate, or asks for one. */
function callsForReading(clerk: Clerk, issue: Issue): boolean {
  const labelled = issue.labels.includes(COURT_LABEL);
  if (labelled) return isUnderWay(issue.labels);
  if (clerk.context.index.get(issue.number) || isRecordText(issue.body)) return true;
  return issue.labels.some(isCourtLabel) || (!issue.closed && instructionsInBody(issue).length > 0);
}

/** `by` made the change, where that is known. `fresh` says that `issue` was listed just now, rather than delivered. */
export function noticeIssue(clerk: Clerk, issue: Issue, { by, fresh }: { by?: User; fresh: boolean }): void {
  const { registry, index } = clerk.context;
  registry.issues.noticeIssue(issue);
  checkRegistry(clerk);
  const consider = (): void => {
    const worker = clerk.workers.get(issue.number);
    if (worker?.thread?.debate) {
      worker.lookIf((thread) => differs(thread.issue, issue), "new");
    } else if (callsForReading(clerk, issue)) {
      if (worker?.thread && !differs(worker.thread.issue, issue)) return;
      if (index.get(issue.number) || isWithinReads(clerk, by ?? issue.author)) {
        clerk.workers.attend(issue.number, fresh ? issue : undefined).look("new");
      }
    } else if (issue.labels.includes(COURT_LABEL) && !index.get(issue.number)) {
      index.note(issue);
    }
  };
  // The echo of an issue that this clerk is opening must not be read as someone else's.
  void clerk.context.openings.add(consider);
}

/** The issue was deleted or transferred. Reading it shows which. */
function noticeDeparture(clerk: Clerk, number: number): void {
  clerk.context.registry.issues.noticeDeparture(number);
  checkRegistry(clerk);
  if (clerk.context.index.get(number)) clerk.workers.attend(number).look("all");
}

/** The parts of an `issues` or `issue_comment` webhook that Court uses. */
export interface Delivery {
  action: string;
  issue: unknown;
  comment?: unknown;
  sender: unknown;
}

export function noticeDelivery(clerk: Clerk, delivery: Delivery): void {
  const { action } = delivery;
  const issue = Issue.parse(delivery.issue);
  const by = User.safeParse(delivery.sender).data;
  const isOwn = clerk.context.store.clerks.isSelf(by);
  if (delivery.comment) {
    const comment = { ...Comment.parse(delivery.comment), issue: issue.number };
    if (!isOwn || action !== "edited") noticeComment(clerk, comment, action === "deleted" ? "deleted" : "written");
  } else if (action === "deleted" || action === "transferred") {
    noticeDeparture(clerk, issue.number);
  } else if (!isOwn || action === "opened") {
    noticeIssue(clerk, issue, { by, fresh: false });
  }
}
