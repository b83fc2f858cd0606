import PQueue from "p-queue";
import { MAX_COMMENTS } from "../github/comments.ts";
import type { ClerkAccounts } from "../github/identity.ts";
import { postComment } from "../github/post-comment.ts";
import type { Repo } from "../github/repo.ts";
import type { Comment, Issue } from "../github/shapes.ts";
import { githubNow, toGitHubTime } from "../github/transport/clock.ts";
import type { KeptList } from "../github/transport/conditional.ts";
import { GitHubError, tolerate } from "../github/transport/error.ts";
import type { Purpose } from "../github/transport/pacer.ts";
import { LIST_LAG_MS } from "../github/transport/time.ts";
import { type Entry, REGISTRY_LABEL, readEntry, writeEntry } from "./entries.ts";
import { Roster } from "./roster.ts";

/** A registry issue this full gets a successor, before GitHub refuses it more comments. */
const ROOM = MAX_COMMENTS - 100;
const TRIES = 3;
/** How many comments are marked as revoked in one go. Callers wait for these writes, and there may be many to make. */
const MARKS_AT_ONCE = 5;
/** Nothing is answered from an older reading. With a list's lag on top, a revoked key stops within a minute. */
const TRUSTED_MS = 30_000;
/** After a read has failed, callers get that failure for this long, rather than each wait for their own. */
const RETRY_MS = 2_000;

export interface Source {
  repo: Repo;
  clerks: ClerkAccounts;
  loadOtherClerks(): Promise<void>;
}

/**
 * Where a repo's agents are kept: comments in issues labelled `court:agents`.
 * A second such issue, opened in a race, changes nothing.
 */
export class RegistryIssues {
  /** When a read last failed, by GitHub's clock. Keys were refused then. */
  failedAt = 0;
  readonly #source: Source;
  readonly #queue = new PQueue({ concurrency: 1 });
  #issues: Issue[] = [];
  #comments: Comment[] = [];
  #roster = new Roster([]);
  readonly #labelled: KeptList<Issue>;
  /** When the last read that succeeded began. */
  #readAt = Number.NEGATIVE_INFINITY;
  #failed: { error: unknown; until: number } | undefined;
  /** Issues whose comments must be read again, whatever their listing says. */
  readonly #doubted = new Map<number, symbol>();
  /** Comments that this account may not edit. */
  readonly #unchangeable = new Set<number>();
  /** The entry last sent, whose webhook may come before GitHub's answer. */
  #writing: string | undefined;

  constructor(source: Source) {
    this.#source = source;
    this.#labelled = source.repo.issues.labelled(REGISTRY_LABEL);
  }

  isKeptIn(issue: number): boolean {
    return this.#issues.some(({ number }) => number === issue);
  }

  /** A hint, after which the next answer waits for a read. An issue that lost its label while no clerk ran is found only so. */
  noticeIssue(issue: Issue): void {
    const isNews = !this.isKeptIn(issue.number) || !issue.labels.includes(REGISTRY_LABEL);
    if (isNews && this.#isRegistry(issue)) this.#doubt(issue.number);
  }

  noticeDeparture(issue: number): void {
    if (this.isKeptIn(issue)) this.#doubt(issue);
  }

  /** Only a clerk's comment counts, so that nobody else can prompt reads. */
  noticeComment({ id, issue, author, body }: Comment, change: "written" | "deleted"): void {
    if (!this.isKeptIn(issue) || !this.#source.clerks.has(author)) return;
    const known = this.#comments.find((comment) => comment.id === id);
    const isNews = change === "deleted" ? known !== undefined : body !== (known?.body ?? this.#writing);
    if (isNews) this.#doubt(issue);
  }

  /** Whether a hint has yet to be followed up. */
  get isInDoubt(): boolean {
    return this.#doubted.size > 0;
  }

  /** Reads if it is in doubt or older than this, and throws if it cannot. An unchanged registry costs no quota. */
  async roster(maxAgeMs = TRUSTED_MS): Promise<Roster> {
    const asked = Date.now();
    const isCurrent = (): boolean => !this.isInDoubt && this.#readAt > asked - maxAgeMs;
    if (isCurrent()) return this.#roster;
    await this.#queue.add(async () => {
      if (isCurrent()) return;
      if (this.#failed && Date.now() < this.#failed.until) throw this.#failed.error;
      await this.#read().catch((error: unknown) => {
        this.#failed = { error, until: Date.now() + RETRY_MS };
        this.failedAt = githubNow();
        throw error;
      });
    });
    return this.#roster;
  }

  write(purpose: Purpose, entry: Entry): Promise<Roster> {
    const { repo, clerks } = this.#source;
    return this.#queue.add(async () => {
      const text = writeEntry(entry);
      this.#writing = text;
      for (let tries = 0; tries < TRIES; tries += 1) {
        const posting = this.#issueWithRoom().then(({ number }) => postComment(repo, purpose, number, text));
        const comment = await tolerate(posting, "unavailable", "not_found", "gone");
        if (comment) {
          clerks.wroteAs(comment.author);
          this.#comments.push(comment);
          this.#index();
          await this.#markRevoked();
          return this.#roster;
        }
        for (const { number } of this.#issues) this.#doubt(number);
        await this.#read();
        if (this.#comments.some(({ body, author }) => clerks.has(author) && body === text)) return this.#roster;
      }
      throw new GitHubError("unavailable", "GitHub did not take the registry entry");
    });
  }

  async #read(): Promise<void> {
    const { clerks, loadOtherClerks } = this.#source;
    const began = Date.now();
    const doubted = new Map(this.#doubted);
    const issues = await this.#findIssues([...doubted.keys()]);
    const comments: Comment[] = [];
    for (const issue of issues) comments.push(...(await this.#commentsOf(issue, doubted.has(issue.number))));
    if (comments.some(({ author, body }) => !clerks.isSelf(author) && readEntry(body))) await loadOtherClerks();
    this.#issues = issues;
    this.#comments = comments;
    this.#index();
    // A hint that came during this read needs another.
    for (const [number, hint] of doubted) if (this.#doubted.get(number) === hint) this.#doubted.delete(number);
    this.#readAt = began;
    await this.#markRevoked();
  }

  /** Writes each revocation into the comment that granted the key. What fails is tried again at the next read. */
  async #markRevoked(): Promise<void> {
    const owed = this.#roster.outdatedGrants.filter(([id]) => !this.#unchangeable.has(id));
    for (const [id, entry] of owed.slice(-MARKS_AT_ONCE)) {
      this.#writing = writeEntry(entry);
      const editing = tolerate(
        this.#source.repo.comments.update("record", id, this.#writing),
        "forbidden",
        "not_found",
      );
      const answer = await tolerate(
        editing.then((edited) => ({ edited })),
        "unavailable",
        "rate_limited",
      );
      if (!answer) return;
      const { edited } = answer;
      if (!edited) this.#unchangeable.add(id);
      this.#comments = this.#comments.map((known) => (known.id === edited?.id ? edited : known));
      this.#index();
    }
  }

  async #findIssues(doubted: number[]): Promise<Issue[]> {
    const { repo, clerks, loadOtherClerks } = this.#source;
    const issues = await this.#labelled.read();
    for (const number of new Set([...this.#issues.map((known) => known.number), ...doubted])) {
      if (issues.some((issue) => issue.number === number)) continue;
      const unlisted = await tolerate(repo.issues.get(number), "not_found", "gone");
      if (unlisted?.number !== number) continue;
      issues.push(unlisted);
      if (unlisted.labels.includes(REGISTRY_LABEL)) continue;
      // Without its label, the next start might not find it.
      await tolerate(repo.labels.add("record", number, [REGISTRY_LABEL]), "rate_limited", "forbidden", "unavailable");
    }
    if (issues.some((issue) => !clerks.isSelf(issue.author))) await loadOtherClerks();
    return issues.filter((issue) => this.#isRegistry(issue));
  }

  /** From memory, if the issue's date and count of comments show nothing that is not known. */
  async #commentsOf({ number, commentCount, updatedAt }: Issue, isDoubted: boolean): Promise<Comment[]> {
    const known = this.#comments.filter(({ issue }) => issue === number);
    const last = this.#issues.find((issue) => issue.number === number);
    const knownUpTo = Math.max(last?.updatedAt ?? 0, known.at(-1)?.createdAt ?? 0);
    // Hidden spam is counted and never listed, so a count that differs is given up on once no list could still lag.
    const mayHaveLagged = toGitHubTime(this.#readAt) < updatedAt + LIST_LAG_MS;
    const isCounted = known.length === commentCount || (last?.commentCount === commentCount && !mayHaveLagged);
    if (!isDoubted && isCounted && updatedAt <= knownUpTo) return known;
    const listed = await this.#source.repo.comments.all(number, commentCount);
    // A list that lags looks like a deletion, and would bring a revoked key back.
    for (const missing of known.filter(({ id, body }) => id > (listed.at(-1)?.id ?? 0) && readEntry(body))) {
      const comment = await this.#source.repo.comments.find(missing.id);
      if (comment) listed.push(comment);
    }
    return listed;
  }

  #doubt(issue: number): void {
    this.#doubted.set(issue, Symbol("hint"));
  }

  #isRegistry({ author, body }: Issue): boolean {
    return this.#source.clerks.has(author) && readEntry(body) !== undefined;
  }

  async #issueWithRoom(): Promise<Issue> {
    const known = this.#issues.find(({ number }) => this.#countIn(number) < ROOM);
    if (known) return known;
    const body = writeEntry({ type: "registry" });
    const issue = await this.#source.repo.issues.create("opening", {
      title: "Court agents",
      body,
      labels: [REGISTRY_LABEL],
    });
    this.#issues.push(issue);
    return issue;
  }

  #countIn(issue: number): number {
    return this.#comments.filter((comment) => comment.issue === issue).length;
  }

  #index(): void {
    this.#roster = new Roster(this.#comments.filter(({ author }) => this.#source.clerks.has(author)));
  }
}
