import { pendingWork } from "../debate/pending-work.ts";
import { PAGE_SIZE } from "../github/paging.ts";
import type { Comment, Issue } from "../github/shapes.ts";
import { HOUR_MS } from "../github/window.ts";
import { digestOf } from "../record/hidden-line.ts";
import { type CourtRecord, isRecordText, readSheet } from "../record/record.ts";
import { isCourtLabel, labelsFor } from "../render/labels.ts";
import type { Clerk } from "./clerk.ts";
import { noticeComment, noticeIssue } from "./notices.ts";
import { NEARLY_FULL } from "./reconcile.ts";

/** At start-up, if the repo-wide comment list is missing or shows under an hour, this many recently changed issues are read. */
const BLIND_READS = 20;

/** The newest record of each issue, among comments that are listed newest first. */
function newestRecords(clerk: Clerk, comments: Comment[]): Map<number, CourtRecord> {
  const newest = new Map<number, CourtRecord>();
  for (const { issue, author, body } of comments) {
    const sheet = clerk.store.clerks.has(author) ? readSheet(body) : undefined;
    if (sheet && "record" in sheet && sheet.record.index > (newest.get(issue)?.index ?? -1))
      newest.set(issue, sheet.record);
  }
  return newest;
}

/** A finished debate whose clerk stopped before its labels, or its decision record, were written. */
function leftUndone({ snapshot }: CourtRecord, issue: Issue | undefined): boolean {
  if (!snapshot) return false;
  const mislabelled = issue !== undefined && !labelsFor(snapshot).every((label) => issue.labels.includes(label));
  return mislabelled || !snapshot.outcome || pendingWork(snapshot) !== undefined;
}

/** A request in an issue's body was answered before this start, unless all its comments show that it was not. */
function seemsAnswered({ number, labels, body, commentCount }: Issue, shown: Comment[]): boolean {
  if (labels.some(isCourtLabel) || isRecordText(body)) return false;
  return shown.filter((comment) => comment.issue === number && !isRecordText(comment.body)).length < commentCount;
}

/** Finds what webhooks never brought. With nothing new it makes two conditional requests, which cost no quota. */
export class Sweeper {
  readonly #clerk: Clerk;
  /** What the last listings showed: a digest of each comment, and each issue's number of comments. */
  #comments: Map<number, string> | undefined;
  #counts: Map<number, number> | undefined;

  constructor(clerk: Clerk) {
    this.#clerk = clerk;
  }

  /** Reads every unfinished debate, and whatever was asked of Court while it was away. */
  async begin(): Promise<void> {
    const clerk = this.#clerk;
    for (const issue of await clerk.docket.scan(clerk.resident ? "all" : "open")) {
      const sitting = clerk.sitting(issue.number, issue);
      sitting.look();
      await sitting.drained();
    }
    await this.sweep();
  }

  async sweep(): Promise<void> {
    const { repo, sittings } = this.#clerk;
    // Taken first, so that a record written during the request does not look like a deletion.
    const held = new Map([...sittings].map(([number, { file }]) => [number, file?.comments.length ?? 0]));
    const issues = await repo.issues.recentlyChanged();
    const comments = await repo.comments.recentlyChanged().catch((error: unknown) => {
      repo.issues.recentRead.forget();
      throw error;
    });
    const sawAll = comments !== "unsupported" && (!comments || this.#takeComments(comments, issues ?? []));
    if (issues) this.#takeIssues(issues, held, sawAll, Array.isArray(comments) ? comments : []);
  }

  /** Returns false if more was written than one page shows. */
  #takeComments(comments: Comment[], issues: Issue[]): boolean {
    const clerk = this.#clerk;
    const before = this.#comments;
    this.#comments = new Map(comments.map(({ id, body }) => [id, digestOf(body)]));
    const changed = comments.filter(({ id }) => before?.get(id) !== this.#comments?.get(id));
    const records = newestRecords(clerk, changed);
    for (const comment of changed.toReversed()) {
      const record = clerk.sittings.has(comment.issue) ? undefined : records.get(comment.issue);
      const issue = issues.find(({ number }) => number === comment.issue);
      const handled = record && (comment.id <= record.cursor || isRecordText(comment.body));
      if (!handled || leftUndone(record, issue)) noticeComment(clerk, comment, "written");
    }
    const reachesBack = !before && comments.some(({ updatedAt }) => updatedAt < Date.now() - HOUR_MS);
    return reachesBack || changed.length < PAGE_SIZE;
  }

  #takeIssues(issues: Issue[], held: Map<number, number>, sawAllComments: boolean, shown: Comment[]): void {
    const clerk = this.#clerk;
    const before = this.#counts;
    this.#counts = new Map(issues.map(({ number, commentCount }) => [number, commentCount]));
    for (const [position, issue] of issues.entries()) {
      const { number, commentCount } = issue;
      const sitting = clerk.sittings.get(number);
      if (before || !seemsAnswered(issue, shown)) noticeIssue(clerk, issue, { fresh: true });

      if (commentCount < (held.get(number) ?? 0)) sitting?.look("all");
      const grew = before ? commentCount !== (before.get(number) ?? 0) : commentCount > 0 && position < BLIND_READS;
      const unseen = grew && (!sawAllComments || (sitting?.file?.debate && commentCount >= NEARLY_FULL));
      if (unseen && !clerk.registry.isKeptIn(number)) {
        clerk.sitting(number, issue).lookIf((file) => file.comments.length < commentCount, "new");
      }
    }
  }
}
