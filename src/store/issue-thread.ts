import type { IssueDebate } from "../debate/state/debate.ts";
import { listIsBehind } from "../github/comments.ts";
import type { Comment, Issue } from "../github/shapes.ts";
import { githubNow } from "../github/transport/clock.ts";
import { GitHubError } from "../github/transport/error.ts";
import { LIST_LAG_MS } from "../github/transport/time.ts";
import { withoutSecrets } from "../text/secrets/without-secrets.ts";
import { type Chain, type Link, type Post, readChain, wasRenumbered } from "./chain.ts";
import { rebuild } from "./rebuild.ts";
import { type BoardMark, type CourtRecord, isClerkText, readRecordBody } from "./record.ts";
import type { Store } from "./store.ts";

/** Which of an issue's comments to read. */
export type Depth = "new" | "all";

export function markOf({ index, cursor, snapshot }: Omit<CourtRecord, "digest">, commentId: number): BoardMark {
  const { lastSeq = 0, stepNumber = 0, outcome } = snapshot ?? {};
  return { index, commentId, cursor, lastSeq, stepNumber, outcome };
}

/** One issue as last read from GitHub, and the debate that it holds. It is only ever a cache. */
export class IssueThread {
  readonly store: Store;
  issue: Issue;
  comments: Comment[] = [];
  chain: Chain = { links: [], losers: [], damaged: [] };
  debate: IssueDebate | undefined;
  /** When the last read of the comments began. */
  readAt = 0;
  #posts = new Map<number, Post>();
  /** People's comments that hold a secret, and how they read without it. */
  readonly #cleared = new Map<string, string>();
  /** The furthest that the chain is known to have got. */
  #reached: BoardMark | undefined;

  constructor(store: Store, issue: Issue) {
    this.store = store;
    this.issue = issue;
    this.#derive();
  }

  static async load(store: Store, issue: Issue | number): Promise<IssueThread> {
    const thread = new IssueThread(store, typeof issue === "number" ? await fetchIssue(store, issue) : issue);
    await thread.readAll();
    return thread;
  }

  get head(): Link | undefined {
    return this.chain.links.at(-1);
  }

  /** The record whose comment holds the board. */
  get boardHost(): Link | undefined {
    return this.chain.links.findLast((link) => link.record.board);
  }

  /** The hearings that were asked for here and are held elsewhere, oldest first. */
  get hearings(): number[] {
    return this.chain.links.flatMap(({ record }) => record.hearings ?? []);
  }

  /** What was deleted from the end of the chain, if anything. */
  get lost(): BoardMark | undefined {
    return this.#reached && this.#reached.index > (this.head?.record.index ?? -1) ? this.#reached : undefined;
  }

  /** The issue counts comments that the list did not show. Hidden spam does that for good, so only a recent gap counts. */
  get awaitsComments(): boolean {
    return this.comments.length < this.issue.commentCount && this.readAt < this.issue.updatedAt + LIST_LAG_MS;
  }

  /** The last comment by a person that has been handled. */
  get cursor(): number {
    const { head } = this;
    const stored = head && wasRenumbered(head, [...this.#posts.values()]) ? head.post.id : head?.record.cursor;
    return Math.max(stored ?? 0, this.lost?.cursor ?? 0);
  }

  /** Reads the issue and its new comments, and all of them if asked or if some are missing. */
  async refresh(depth: Depth): Promise<void> {
    this.issue = await fetchIssue(this.store, this.issue.number);
    if (depth === "new") await this.readNew();
    if (depth === "all" || this.comments.length > this.issue.commentCount) await this.readAll();
  }

  async readAll(): Promise<void> {
    const began = githubNow();
    await this.#take(await this.store.repo.comments.all(this.issue.number, this.issue.commentCount), began);
  }

  /** Starts at the head, so that one request also shows whether the head is still there. */
  async readNew(): Promise<void> {
    const from = this.comments.find((comment) => comment.id === this.head?.post.id) ?? this.comments.at(-1);
    if (!from) return this.readAll();
    const began = githubNow();
    const fresh = await this.store.repo.comments.since(this.issue.number, from.createdAt, this.comments.length);
    const merged = [...this.comments.filter((comment) => comment.id < from.id), ...fresh];
    const byId = new Map(merged.map((comment) => [comment.id, comment]));
    await this.#take(
      [...byId.values()].sort((a, b) => a.id - b.id),
      began,
    );
  }

  /** Reads the issue, and the comment that holds the board if one does. */
  async rereadBoard(): Promise<void> {
    const issue = await fetchIssue(this.store, this.issue.number);
    const hostId = this.boardHost?.post.id;
    this.amend({ issue, comment: hostId ? await this.store.repo.comments.find(hostId) : undefined });
  }

  /** Takes in a newer copy of the issue, or of a comment that is already known. */
  amend(change: { issue?: Issue; comment?: Comment }): void {
    this.issue = change.issue ?? this.issue;
    this.comments = this.comments.map((known) => (known.id === change.comment?.id ? change.comment : known));
    this.#derive();
  }

  relabel(labels: string[]): void {
    this.issue = { ...this.issue, labels };
  }

  async #take(comments: Comment[], began: number): Promise<void> {
    const { clerks } = this.store;
    const headId = this.head?.post.id;
    if (headId && !comments.some((comment) => comment.id === headId)) await this.#expectDeleted(headId);
    if ([this.issue, ...comments].some(({ body, author }) => isClerkText(body) && !clerks.isSelf(author))) {
      await this.store.loadOtherClerks();
    }
    for (const { id, body } of comments) {
      const clear = isClerkText(body) || this.#posts.get(id)?.body === body ? body : await withoutSecrets(body);
      if (clear !== body) this.#cleared.set(body, clear);
    }
    this.comments = comments;
    this.#derive();

    const mark = this.boardHost?.board?.mark;
    if (mark && mark.index > (this.#reached?.index ?? -1)) {
      await this.#expectDeleted(mark.commentId);
      this.#reached = mark;
    }
    this.readAt = began;
  }

  /** A list that lags looks just like a deletion, so the comment itself is asked for. */
  async #expectDeleted(commentId: number): Promise<void> {
    const parsed = readRecordBody((await this.store.repo.comments.find(commentId))?.body ?? "");
    if (parsed && "record" in parsed && !this.chain.losers.some((link) => link.post.id === commentId)) {
      throw listIsBehind();
    }
  }

  #derive(): void {
    const { issue, store } = this;
    const posts = [{ ...issue, id: 0 }, ...this.comments].map(({ id, body, author, createdAt }): Post => {
      const known = this.#posts.get(id);
      const byClerk = store.clerks.has(author);
      return known?.body === body && known.byClerk === byClerk ? known : { id, body, createdAt, byClerk };
    });
    this.#posts = new Map(posts.map((post) => [post.id, post]));
    this.chain = readChain(posts);
    const argumentIn = (body: string): string => store.argumentIn(this.#cleared.get(body) ?? body);
    const debate = rebuild(this.chain.links, { ...issue, posts, argumentIn });
    this.debate = debate && { ...debate, number: issue.number, url: issue.url, title: issue.title };
    if (this.head && !this.lost) this.#reached = markOf(this.head.record, this.head.post.id);
  }
}

/** GitHub redirects both a renamed repo and a transferred issue. Only the first is still ours. */
async function fetchIssue({ repo }: Store, number: number): Promise<Issue> {
  const issue = await repo.issues.get(number);
  if (issue.repo && !repo.isNamed(issue.repo)) await repo.refreshInfo();
  if (issue.number !== number || (issue.repo && !repo.isNamed(issue.repo))) {
    throw new GitHubError("gone", `the issue was transferred to ${issue.url}`);
  }
  return issue;
}
