import PQueue from "p-queue";
import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { plannedWork } from "../../debate/state/pending-work.ts";
import { awaitsSignoff } from "../../debate/state/signoff.ts";
import type { Issue } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { GitHubError, isFault } from "../../github/transport/error.ts";
import { ownLosers } from "../../store/append.ts";
import { type Depth, IssueThread } from "../../store/issue-thread.ts";
import { isAddressed } from "../comments/meant-for-court.ts";
import { type LockedIssue, Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { Alarm } from "./alarm.ts";
import { BoardSync } from "./board-sync.ts";
import { Consequences } from "./consequences.ts";
import { DEADLINE_SLACK_MS, type Due, nextDeadline, reminderAt } from "./deadlines.ts";
import { Detours, type InIssue } from "./detours.ts";
import { HouseCalls } from "./house-calls.ts";
import { type ReconcileDeps, reconcile, recordLastResults, runTask } from "./reconcile.ts";

const MAX_BACKOFF_MS = 900_000;
/** The event that told of a comment does not come again, so a list that lacked it is read again this soon. */
const REREAD_MS = 4_000;

function hasNewCommand({ comments, cursor }: IssueThread): boolean {
  return comments.some((comment) => comment.id > cursor && isAddressed(comment));
}

/** What a worker may ask of the set that it belongs to. */
export interface WorkerPool {
  /** Since when agents have been able to get in. Undefined in an Action, which has no bridge. */
  reachableSince(): number | undefined;
  /** The issue has been read or written. */
  announce(thread: IssueThread): void;
  /** The worker has done what it could for now, and may be evicted from memory if its debate is over. */
  markIdle(number: number): void;
  /** The issue was deleted or has moved. */
  dismiss(number: number): void;
  inIssue: InIssue;
}

/** One issue that the clerk is attending to: its thread, its queue and its timers. */
export class IssueWorker {
  readonly number: number;
  readonly board: BoardSync;
  /** The failure that the alarm is set to try again. */
  trouble: Error | undefined;
  readonly #deps: ReconcileDeps;
  readonly #pool: WorkerPool;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #alarm = new Alarm(() => this.look("new"));
  #writer: Writer | undefined;
  /** A fresh listing of the issue, which saves the first read a request. */
  #listed: Issue | undefined;
  #stale: Depth | undefined;
  #lookQueued = false;
  #troubledSince = 0;
  #retryAt = 0;
  #recoveredAt = 0;
  #ended = false;

  constructor(context: RepoContext, pool: WorkerPool, number: number, listed?: Issue) {
    const detours = new Detours(pool.inIssue, () => this.look());
    const consequences = new Consequences(context, pool.inIssue, detours);
    this.number = number;
    this.#pool = pool;
    this.#listed = listed;
    // People may have spoken during a model's call, and an Action hears of that only by reading.
    const house = new HouseCalls(context, () => this.look(pool.reachableSince() ? undefined : "new"));
    this.#deps = {
      context,
      house,
      consequences,
      detours,
      deadline: () => this.#deadline,
      onWritten: (thread, moverId) => {
        if (moverId) this.board.movedBy(moverId);
        pool.announce(thread);
      },
    };
    this.board = new BoardSync(context, {
      number,
      thread: () => this.thread,
      mustWait: (thread) => consequences.holdBackBoard(thread),
      look: (depth) => this.look(depth),
      onIdle: () => pool.markIdle(number),
    });
  }

  get thread(): IssueThread | undefined {
    return this.#writer?.thread;
  }

  get isBusy(): boolean {
    return (
      this.#queue.size + this.#queue.pending > 0 ||
      this.#deps.house.isRunning ||
      this.#deps.detours.running !== undefined
    );
  }

  /** Nothing is left to do here, so the issue can be forgotten and read again when asked for. */
  get isAtRest(): boolean {
    return !this.isBusy && !this.#alarm.isSet && !this.board.isPending;
  }

  /** When the house's models can go on, if they have work here that a passing fault or a limit holds up. */
  get resumesAt(): number | undefined {
    const snapshot = this.thread?.debate?.snapshot;
    if (this.#ended || !this.#deps.context.models || !snapshot || plannedWork(snapshot).length === 0) return undefined;
    if (!this.trouble) return this.#deps.house.deferredUntil;
    return isFault(this.trouble, "unavailable", "rate_limited") ? this.#retryAt : undefined;
  }

  get #deadline(): Due | undefined {
    const since = this.#pool.reachableSince();
    const snapshot = this.thread?.debate?.snapshot;
    return snapshot && nextDeadline(snapshot, since && Math.max(since, this.#recoveredAt));
  }

  /** Reconciles soon, after reading to `depth`. Calls that pile up become one. */
  look(depth?: Depth): void {
    if (depth && this.#stale !== "all") this.#stale = depth;
    if (this.#lookQueued || this.#ended) return;
    this.#lookQueued = true;
    this.#enqueue(async () => {
      this.#lookQueued = false;
      await this.#reconcile();
    }).catch((error: unknown) => {
      if (!(error instanceof Refused && this.#ended)) this.#deps.context.report(this.number, error);
    });
  }

  /** Looks only if `isNews` still holds once the queued work is done: most webhooks echo that work. */
  lookIf(isNews: (thread: IssueThread) => boolean, depth: Depth): void {
    void this.#queue.add(() => (!this.thread || isNews(this.thread)) && this.look(depth));
  }

  /** Runs `task` alone, after the issue has been reconciled. */
  run<T>(task: (issue: LockedIssue) => Promise<T>): Promise<T> {
    return this.#enqueue(async () => runTask(this.#deps, await this.#reconcile(), task));
  }

  /** Takes over a thread that was read outside the queue. */
  adopt(thread: IssueThread): void {
    this.#writer = new Writer(thread);
    this.#pool.announce(thread);
    // A finished debate is not reconciled, so that reading it costs no write. One with an unhandled command or a
    // record that lost a race is, since the next poll would not see that comment as new.
    const snapshot = thread.debate?.snapshot;
    const hasWork = hasNewCommand(thread) || ownLosers(thread).length > 0;
    if (snapshot?.outcome && !awaitsSignoff(snapshot) && !hasWork) this.#pool.markIdle(this.number);
    else this.look();
  }

  /** Resolves when the queue is empty. A model call may still be in flight. */
  drained(): Promise<void> {
    return this.#queue.onIdle();
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.all([this.drained(), this.#deps.house.anyDone, this.#deps.detours.running]);
  }

  /** Records what models have answered and cost so far, and then ends. */
  async stop(): Promise<void> {
    if (this.#ended) return;
    this.#ended = true;
    this.#alarm.set(undefined);
    this.board.cancel();
    const { house } = this.#deps;
    await house.windDown();
    // If GitHub fails now, the next process counts these calls as lost.
    await this.#queue
      .add(async () => this.#writer && recordLastResults(this.#deps, this.#writer))
      .catch(() => {})
      .finally(() => this.end());
  }

  end(): void {
    this.#ended = true;
    this.#alarm.set(undefined);
    this.#deps.house.stop();
    this.board.cancel();
  }

  async #reconcile(): Promise<Writer> {
    const depth = this.#stale;
    const listed = this.#listed;
    this.#stale = undefined;
    this.#listed = undefined;
    if (depth) await this.thread?.refresh(depth);
    this.#writer ??= new Writer(await IssueThread.load(this.#deps.context.store, listed ?? this.number));
    this.#pool.announce(this.#writer.thread);
    if (this.trouble) this.#recoveredAt = githubNow();
    await reconcile(this.#deps, this.#writer);
    this.trouble = undefined;
    return this.#writer;
  }

  #enqueue<T>(task: () => Promise<T>): Promise<T> {
    return this.#queue.add(async () => {
      if (this.#ended) throw new Refused({ refused: "github_unavailable", retryAfterSec: 5 });
      const depth = this.#stale;
      try {
        return await task();
      } catch (error) {
        if (!(error instanceof Refused)) this.#recover(error, depth);
        throw error;
      } finally {
        this.#deps.house.releaseCodeIfIdle();
        this.#setTimers(this.thread?.chain.newer ? undefined : this.thread?.debate);
      }
    });
  }

  /** A failed write may have landed, so nothing more is decided before a read. */
  #recover(error: unknown, unread: Depth | undefined): void {
    if (isFault(error, "gone") || (isFault(error, "not_found") && (!this.thread || this.trouble))) {
      this.#pool.dismiss(this.number);
      return;
    }
    this.#stale = unread === "all" ? unread : (this.#stale ?? "new");
    const now = githubNow();
    if (!this.trouble) this.#troubledSince = now;
    const advisedMs = (error instanceof GitHubError ? error.retryAfterSec : 5) * 1000;
    // The wait grows with how long the trouble has lasted, and not with how many callers have met it.
    const backoffMs = isFault(error, "rate_limited") ? 0 : Math.min(now - this.#troubledSince, MAX_BACKOFF_MS);
    this.#retryAt = now + Math.max(advisedMs, backoffMs);
    this.trouble = error instanceof Error ? error : new Error(String(error));
  }

  #setTimers(debate: IssueDebate | undefined): void {
    if (this.#ended) return;
    this.board.schedule();
    const reminder = debate && reminderAt(debate.snapshot);
    const reread = this.thread?.awaitsComments ? this.thread.readAt + REREAD_MS : undefined;
    const times = [
      reminder && reminder > (this.thread?.readAt ?? 0) ? reminder : undefined,
      // While the list is behind, reading again at once would only spin.
      debate && this.#deadline && Math.max(this.#deadline.at + DEADLINE_SLACK_MS, reread ?? 0),
      this.#deps.house.dueAt(debate && this.#writer?.debate),
      reread,
    ].filter((time) => time !== undefined);
    this.#alarm.set(this.trouble ? this.#retryAt : times.length > 0 ? Math.min(...times) : undefined);
    this.#pool.markIdle(this.number);
  }
}
