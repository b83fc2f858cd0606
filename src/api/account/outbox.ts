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

  /** A turn takes one argument, so for an argument any that waits already is returned in its place. */
  async comment(thread: IssueThread, body: string, kind: "argument" | "command"): Promise<Comment> {
    const { number } = thread.issue;
    const turnBegan = thread.debate?.snapshot.clock?.commentId ?? 0;
    const standsFor = (other: Comment): boolean =>
      kind === "command"
        ? sameText(other.body, body)
        : other.id > turnBegan && !isClerkText(other.body) && instructionsIn(other).length === 0;
    const findIn = (read: IssueThread | undefined): Comment | undefined =>
      [...(read?.comments ?? []), ...this.#comments.values()].find(
        (other) => other.issue === number && other.id > thread.cursor && this.#isOwn(other) && standsFor(other),
      );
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

  #isOwn({ author }: Comment | Issue): boolean {
    return author?.id === this.#reader.account.id;
  }
}
