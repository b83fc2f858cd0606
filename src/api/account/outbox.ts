import { LRUCache } from "lru-cache";
import { instructionsIn } from "../../clerk/comments/meant-for-court.ts";
import { isJustOpened } from "../../debate/state/standing.ts";
import type { Comment, Issue } from "../../github/shapes.ts";
import { GitHubError, tolerate } from "../../github/transport/error.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isClerkText } from "../../store/record.ts";
import type { AccountReader } from "./reader.ts";

const NEWEST_ISSUES = 30;
/** How long a post is remembered, in case GitHub's lists do not show it yet. */
const REMEMBERED = { max: 100, ttl: 60_000 };

const sameText = (a: string, b: string): boolean => a.trim() === b.trim();

type Kind = "argument" | "command";

/** Nothing for a comment from before the present step. */
function kindInStep(comment: Comment, { debate }: IssueThread): Kind | undefined {
  if (comment.id <= (debate?.snapshot.clock?.commentId ?? 0) || isClerkText(comment.body)) return undefined;
  return instructionsIn(comment).length === 0 ? "argument" : "command";
}

function unconfirmed(): never {
  throw new GitHubError("unavailable", "GitHub did not confirm the post");
}

/** Posts as the account, once: what still waits for a clerk is found again, even after a restart. */
export class Outbox {
  readonly #reader: AccountReader;
  readonly #comments = new LRUCache<number, Comment>(REMEMBERED);
  readonly #issues = new LRUCache<number, Issue>(REMEMBERED);

  constructor(reader: AccountReader) {
    this.#reader = reader;
  }

  /** The account's comment of this kind that came during the present step, and that no clerk has handled. */
  unanswered(thread: IssueThread, kind: Kind): Comment | undefined {
    return this.#unhandled(thread).find((comment) => kindInStep(comment, thread) === kind);
  }

  /** A turn takes one argument, so for an argument any that waits already is returned in its place. */
  async comment(thread: IssueThread, body: string, kind: Kind): Promise<Comment> {
    const { number } = thread.issue;
    const standsFor = (other: Comment): boolean =>
      kind === "command" ? sameText(other.body, body) : kindInStep(other, thread) === kind;
    const findIn = (read: IssueThread | undefined): Comment | undefined =>
      this.#unhandled(thread, read?.comments).find(standsFor);
    const waiting = findIn(thread);
    if (waiting) return waiting;

    const posted = await tolerate(this.#reader.context.repo.comments.create("record", number, body), "unavailable");
    if (posted) this.#comments.set(posted.id, posted);
    return posted ?? findIn(await this.#reader.threadOf(number)) ?? unconfirmed();
  }

  async issue(title: string, body: string): Promise<Issue> {
    const waiting = await this.#findIssue(body);
    if (waiting) return waiting;
    const opening = this.#reader.context.repo.issues.create("opening", { title, body, labels: [] });
    const opened = await tolerate(opening, "unavailable");
    if (opened) this.#issues.set(opened.number, opened);
    return opened ?? (await this.#findIssue(body)) ?? unconfirmed();
  }

  /** The very same request is a retry until its debate has started, or a clerk has refused it. */
  async #findIssue(body: string): Promise<Issue | undefined> {
    const newest = [...(await this.#reader.context.repo.issues.newest(NEWEST_ISSUES)), ...this.#issues.values()];
    const same = newest.find((issue) => this.#isOwn(issue) && sameText(issue.body, body));
    const thread = same && (await this.#reader.threadOf(same.number));
    if (!thread || thread.issue.closed) return undefined;
    return !thread.head || (thread.debate && isJustOpened(thread.debate.snapshot)) ? same : undefined;
  }

  #unhandled(thread: IssueThread, listed: readonly Comment[] = thread.comments): Comment[] {
    return [...listed, ...this.#comments.values()].filter(
      (comment) => comment.issue === thread.issue.number && comment.id > thread.cursor && this.#isOwn(comment),
    );
  }

  #isOwn({ author }: Comment | Issue): boolean {
    return author?.id === this.#reader.account.id;
  }
}
