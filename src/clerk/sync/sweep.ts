import type { Comment, Issue } from "../../github/shapes.ts";
import type { Changes } from "../../github/transport/changes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { HOUR_MS, LIST_LAG_MS } from "../../github/transport/time.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import { isCourtLabel, SIGNOFF_LABEL } from "../../render/board/labels.ts";
import { isRecordText } from "../../store/record.ts";
import type { Clerk } from "../clerk.ts";
import { NEARLY_FULL } from "../issue/due-draft.ts";
import { noticeComment, noticeIssue } from "./deliveries.ts";
import { settledUpTo } from "./loose-ends.ts";

/** How many recently changed issues are read at start-up, if the repo's comment list spans too little. */
const BLIND_READS = 20;

/** At start-up, a request in an issue's body is taken as answered, unless all of its comments are listed and none is a record. */
function seemsAnswered({ number, labels, body, commentCount }: Issue, shown: Comment[]): boolean {
  if (labels.some(isCourtLabel) || isRecordText(body)) return false;
  return shown.filter((comment) => comment.issue === number && !isRecordText(comment.body)).length < commentCount;
}

/** Finds what webhooks never brought. With nothing new it makes two conditional requests, which cost no quota. */
export class Sweeper {
  readonly #clerk: Clerk;
  readonly #onListed: ((issue: Issue) => void) | undefined;
  /** What the last listings showed: a digest of each comment, and how each issue stood. */
  #comments: Map<number, string> | undefined;
  #issues: Map<number, Pick<Issue, "commentCount" | "updatedAt">> | undefined;
  /** When the last sweep that succeeded began. The next reads back to there, however much has been written since. */
  #sweptAt: number | undefined;

  /** `onListed` is shown each issue and pull request that a listing brings. */
  constructor(clerk: Clerk, onListed?: (issue: Issue) => void) {
    this.#clerk = clerk;
    this.#onListed = onListed;
  }

  /** Reads every unfinished debate, and whatever was asked of Court while it was away. */
  async begin(): Promise<void> {
    await this.#readUnfinished();
    await this.sweep();
  }

  async sweep(): Promise<void> {
    const {
      context: { repo },
      workers,
    } = this.#clerk;
    const began = githubNow();
    const isFirst = this.#sweptAt === undefined;
    const since = this.#sweptAt === undefined ? began - HOUR_MS : this.#sweptAt - LIST_LAG_MS;
    // Taken first, so that a record written during the request does not look like a deletion.
    const held = new Map(workers.all().map(({ number, thread }) => [number, thread?.comments.length ?? 0]));
    try {
      const issues = await repo.issues.changes.since(since);
      const comments = await this.#listComments(since);
      if (issues && !issues.isWhole && !isFirst) await this.#readUnfinished();
      if (comments) this.#takeComments(comments.items, issues?.items ?? []);
      if (issues) this.#takeIssues(issues.items, held, comments?.isWhole ?? true, comments?.items ?? []);
    } catch (error) {
      // The next sweep must list these changes again.
      repo.issues.changes.forget();
      repo.comments.changes.forget();
      throw error;
    }
    this.#sweptAt = began;
  }

  async #readUnfinished(): Promise<void> {
    const clerk = this.#clerk;
    const { index } = clerk.context;
    // A sign-off goes on in a closed issue, such as a pull request that was merged during the wait.
    const scans = clerk.resident ? [index.scan("all")] : [index.scan("open"), index.scan("closed", SIGNOFF_LABEL)];
    for (const issue of (await Promise.all(scans)).flat()) {
      const worker = clerk.workers.attend(issue.number, issue);
      worker.look(this.#sweptAt === undefined ? undefined : "new");
      await worker.drained();
    }
  }

  async #listComments(since: number): Promise<Changes<Comment> | undefined> {
    const { repo, store } = this.#clerk.context;
    const comments = await repo.comments.changedSince(since);
    const isAnothers = ({ body, author }: Comment): boolean => isRecordText(body) && !store.clerks.has(author);
    // The first sweep goes by the listed records alone, so it must know which accounts' records to trust.
    if (!this.#comments && comments?.items.some(isAnothers)) await store.loadOtherClerks();
    return comments;
  }

  #takeComments(comments: Comment[], issues: Issue[]): void {
    const clerk = this.#clerk;
    const before = this.#comments;
    this.#comments = new Map(comments.map(({ id, body, updatedAt }) => [id, digestOf(`${updatedAt} ${body}`)]));
    const changed = comments.filter(({ id }) => before?.get(id) !== this.#comments?.get(id));
    const settled = before ? undefined : this.#settledCursors(comments, issues);
    for (const comment of changed.toReversed()) {
      const cursor = settled?.get(comment.issue);
      const handled = cursor !== undefined && (comment.id <= cursor || isRecordText(comment.body));
      if (!handled) noticeComment(clerk, comment, "written");
    }
    // An issue that was read only as precedent, or for its spending, has not been reconciled yet.
    for (const [number, cursor] of settled ?? []) if (cursor === undefined) clerk.workers.get(number)?.look();
  }

  /** Spares a clerk that has just started from reading every issue that it dealt with before. */
  #settledCursors(comments: Comment[], issues: Issue[]): Map<number, number | undefined> {
    const { store } = this.#clerk.context;
    return new Map(
      [...new Set(comments.map(({ issue }) => issue))].map((number) => {
        const issue = issues.find((listed) => listed.number === number);
        const thread = comments.filter((comment) => comment.issue === number);
        return [number, settledUpTo(store.clerks, issue, thread)];
      }),
    );
  }

  #takeIssues(issues: Issue[], held: Map<number, number>, sawAllComments: boolean, shown: Comment[]): void {
    const clerk = this.#clerk;
    const before = this.#issues;
    this.#issues = new Map(issues.map(({ number, commentCount, updatedAt }) => [number, { commentCount, updatedAt }]));
    for (const [position, issue] of issues.entries()) {
      const { number, commentCount } = issue;
      const worker = clerk.workers.get(number);
      this.#onListed?.(issue);
      if (before || !seemsAnswered(issue, shown)) noticeIssue(clerk, issue, { fresh: true });
      else clerk.context.registry.issues.noticeIssue(issue);

      if (commentCount < (held.get(number) ?? 0)) worker?.look("all");
      const last = before?.get(number);
      // Its labels or board have changed, perhaps by a write that landed after its clerk had gone.
      const wasEdited = last?.commentCount === commentCount && last.updatedAt < issue.updatedAt;
      if (wasEdited && !worker && clerk.context.index.get(number)) clerk.workers.attend(number).look();
      const grew = before ? commentCount !== (last?.commentCount ?? 0) : commentCount > 0 && position < BLIND_READS;
      const unseen = grew && (!sawAllComments || (worker?.thread?.debate && commentCount >= NEARLY_FULL));
      if (unseen && !clerk.context.registry.issues.isKeptIn(number)) {
        clerk.workers.attend(number, issue).lookIf((thread) => thread.comments.length < commentCount, "new");
      }
    }
  }
}
