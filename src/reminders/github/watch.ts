import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { RepoContext } from "../../clerk/repo/context.ts";
import { type Pull, Pulls } from "../../github/pulls.ts";
import type { Comment, Issue } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { GitHubError, isFault } from "../../github/transport/error.ts";
import { HOUR_MS, LIST_LAG_MS } from "../../github/transport/time.ts";
import { bodyDue, findReminder, post } from "./post.ts";
import { type Finding, PullCheck } from "./pull-check.ts";

/** After a start, pull requests that changed this recently are checked, in case that was while Court was away. */
const CATCH_UP_MS = 24 * HOUR_MS;
const PULLS_KEPT = 1_000;

/** What is known of one pull request. */
interface Watched {
  /** When a listing last said that it had changed. */
  updatedAt?: number;
  /** The head and the base branch that it was last checked for. */
  checked?: string;
  /** Its comment, or null if it is known to have none. */
  posted?: Comment | null;
}

/** Keeps each pull request's reminder current, for a Court that stays up. A webhook or a poll says only where to look. */
export class PullWatch {
  readonly #context: RepoContext;
  readonly #check: PullCheck;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #queued = new Set<number>();
  /** When to try again each pull request that a fault or a limit has put off. */
  readonly #retryAt = new Map<number, number>();
  readonly #watched = new LRUCache<number, Watched>({ maxSize: PULLS_KEPT, sizeCalculation: () => 1 });
  #stopped = false;

  constructor(context: RepoContext) {
    this.#context = context;
    this.#check = new PullCheck(context);
  }

  /** Many pushes in a row come to one check. */
  look(number: number): void {
    if (this.#stopped || this.#queued.has(number) || (this.#retryAt.get(number) ?? 0) > Date.now()) return;
    this.#queued.add(number);
    void this.#queue.add(async () => {
      this.#queued.delete(number);
      this.#retryAt.delete(number);
      await this.#checkPull(number).catch((error: unknown) => this.#failed(number, error));
    });
  }

  /** An issue as a poll has just listed it. A push moves a pull request's time of last change. */
  noticeListed({ number, isPull, closed, updatedAt }: Issue): void {
    if (!isPull || closed || updatedAt < githubNow() - CATCH_UP_MS) return;
    const watched = this.#watch(number);
    // GitHub counts whole seconds, so a listing that is new may hide a second change behind the same time.
    if (watched.updatedAt === updatedAt) return;
    if (updatedAt < githubNow() - 2_000) watched.updatedAt = updatedAt;
    this.look(number);
  }

  retryOwed(): void {
    for (const number of [...this.#retryAt.keys()]) this.look(number);
  }

  idle(): Promise<void> {
    return this.#queue.onIdle();
  }

  stop(): Promise<void> {
    this.#stopped = true;
    this.#queue.clear();
    return this.idle();
  }

  #watch(number: number): Watched {
    const watched = this.#watched.get(number) ?? {};
    this.#watched.set(number, watched);
    return watched;
  }

  #putOff(number: number, seconds: number): void {
    this.#retryAt.set(number, Date.now() + seconds * 1000);
  }

  #failed(number: number, error: unknown): void {
    this.#context.report(number, error);
    // A comment whose answer was lost may be there, and is given time to be listed.
    if (error instanceof GitHubError && isFault(error, "unavailable", "rate_limited", "not_found")) {
      this.#putOff(number, Math.max(error.retryAfterSec, LIST_LAG_MS / 1000));
    }
  }

  async #checkPull(number: number): Promise<void> {
    const { repo, limits } = this.#context;
    const watched = this.#watch(number);
    const pull = await new Pulls(repo.github, repo.at).find(number);
    const state = pull?.isOpenForReview ? `${pull.head} ${pull.baseBranch}` : undefined;
    if (pull && state && state !== watched.checked) {
      const waitSec = pull.isInsider ? 0 : limits.take("pushes checked for one person", String(pull.author?.id));
      if (waitSec > 0) return this.#putOff(number, waitSec);
      const finding = await this.#check.run(number, pull);
      if (finding && !(await this.#updateComment(number, pull, finding, watched))) return;
    }
    watched.checked = state;
  }

  /** False if the comment has to wait. */
  async #updateComment(number: number, pull: Pull, finding: Finding, watched: Watched): Promise<boolean> {
    const { store } = this.#context;
    const read = async (): Promise<Comment | undefined> => findReminder(store, number, pull.commentCount);
    const known = watched.posted;
    let posted = known === undefined ? await read() : (known ?? undefined);
    // Another process may have posted since.
    if (known === null && finding.reminders.length > 0) posted = await read();
    watched.posted = posted ?? null;
    const body = bodyDue(finding, posted);
    if (!body || this.#stopped) return true;
    const waitSec = this.#strangersWait(pull);
    if (waitSec > 0) {
      this.#putOff(number, waitSec);
      return false;
    }
    watched.posted = undefined;
    watched.posted = await post(store, number, posted, body);
    return true;
  }

  #strangersWait({ isInsider, author }: Pull): number {
    const { limits } = this.#context;
    if (isInsider) return 0;
    return (
      limits.take("reminders for one person", String(author?.id)) ||
      limits.take("reminders for people without write access")
    );
  }
}
