import { LRUCache } from "lru-cache";
import type { Issue } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { isFault, tolerate } from "../../github/transport/error.ts";
import { sleep } from "../../github/transport/time.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import type { RepoContext } from "../repo/context.ts";
import { Watchers } from "./watchers.ts";
import { IssueWorker, type WorkerPool } from "./worker.ts";

/** Issues with nothing left to do, across all repos. They stay in memory for readers, up to this many characters of comments. */
const idleWorkers = new LRUCache<IssueWorker, () => void>({
  maxSize: 24_000_000,
  dispose: (release, _, reason) => reason === "evict" && release(),
});

/** How long a process that is about to end waits in all for GitHub. The next may not come for hours. */
const PATIENCE_MS = 300_000;
const SHORTEST_WAIT_MS = 1_000;

/** The issues of one repo that are in memory, each with its worker. */
export class IssueWorkers {
  readonly watchers = new Watchers();
  readonly #context: RepoContext;
  readonly #pool: WorkerPool;
  readonly #byNumber = new Map<number, IssueWorker>();
  #stopped = false;

  /** `startedAt` is absent where no bridge is served. */
  constructor(context: RepoContext, startedAt: number | undefined) {
    this.#context = context;
    this.#pool = {
      reachableSince: () => startedAt && Math.max(startedAt, context.registry.issues.failedAt),
      announce: (thread) => this.#announce(thread),
      markIdle: (number) => this.#markIdle(number),
      dismiss: (number) => this.#dismiss(number),
      inIssue: (number, task) => this.attend(number).run(task),
    };
  }

  get(number: number): IssueWorker | undefined {
    return this.#byNumber.get(number);
  }

  all(): IssueWorker[] {
    return [...this.#byNumber.values()];
  }

  /** The issue's worker, which is made if there is none. */
  attend(number: number, listed?: Issue): IssueWorker {
    const worker = this.get(number) ?? new IssueWorker(this.#context, this.#pool, number, listed);
    if (this.#stopped) worker.end();
    else this.#byNumber.set(number, worker);
    return worker;
  }

  adoptNew(thread: IssueThread, ownerId: string): IssueThread {
    const worker = this.attend(thread.issue.number);
    worker.board.movedBy(ownerId);
    if (!worker.thread) worker.adopt(thread);
    return worker.thread ?? thread;
  }

  /** From memory where it is there. It never waits in the issue's queue, so one debate's work may read another. */
  async threadOf(number: number): Promise<IssueThread | undefined> {
    const known = this.get(number);
    if (known?.thread) {
      idleWorkers.get(known);
      return known.thread;
    }
    const thread = await tolerate(IssueThread.load(this.#context.store, number), "not_found", "gone");
    if (!thread) return void this.#context.index.drop(number);
    const worker = this.attend(number);
    if (!worker.thread && !worker.isBusy) worker.adopt(thread);
    return worker.thread ?? thread;
  }

  /** Resolves when no work is queued or in flight, and board and labels are written as far as the budget allows. */
  async settle(): Promise<void> {
    do {
      await this.#context.openings.onIdle();
      await Promise.all(this.all().map((worker) => worker.idle()));
      for (const { board } of this.all()) if (board.isPending) await board.flush();
    } while (this.all().some((worker) => worker.isBusy));
  }

  /**
   * Settles a process that then ends, so that no timer of its own will try again. A passing fault gets a second try at
   * once, and one that holds up the models is waited out: the next process would take their calls to have been lost.
   */
  async finish(): Promise<void> {
    await this.settle();
    for (const worker of this.all()) if (isFault(worker.trouble, "unavailable")) worker.look("new");
    await this.settle();
    for (let patienceMs = PATIENCE_MS; ; await this.settle()) {
      const next = Math.min(...this.all().flatMap(({ resumesAt }) => resumesAt ?? []));
      const waitMs = Math.max(next - githubNow(), SHORTEST_WAIT_MS);
      if (waitMs > patienceMs) return;
      patienceMs -= waitMs;
      await sleep(waitMs);
      for (const worker of this.all()) if (!worker.isBusy && (worker.resumesAt ?? next + 1) <= next) worker.look("new");
    }
  }

  /** Lets writes in flight finish, records the models' finished answers, and starts nothing more. */
  async stop(): Promise<void> {
    this.#stopped = true;
    const workers = this.all();
    const stops = workers.map((worker) => worker.stop());
    for (const worker of workers) idleWorkers.delete(worker);
    this.watchers.endAll();
    await Promise.all(stops);
    await Promise.all(workers.map((worker) => worker.idle()));
  }

  #announce(thread: IssueThread): void {
    this.#context.note(thread);
    if (thread.debate) this.watchers.tell(thread.debate);
  }

  #markIdle(number: number): void {
    const worker = this.get(number);
    const thread = worker?.thread;
    if (!worker || this.#stopped || (thread?.debate && !thread.debate.snapshot.outcome)) return;
    const size = (thread?.comments ?? []).reduce(
      (sum, { body }) => sum + body.length,
      4_000 + (thread?.issue.body.length ?? 0),
    );
    // A worker that is busy when it is evicted stays in memory, and enters the cache again when it is done.
    const release = (): void => {
      if (worker.isAtRest && this.get(number) === worker) this.#byNumber.delete(number);
    };
    idleWorkers.delete(worker);
    idleWorkers.set(worker, release, { size: Math.min(size, idleWorkers.maxSize) });
  }

  #dismiss(number: number): void {
    const worker = this.get(number);
    worker?.end();
    if (worker) idleWorkers.delete(worker);
    this.#byNumber.delete(number);
    this.#context.forget(number);
    this.watchers.end(number);
  }
}
