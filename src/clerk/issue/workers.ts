import { LRUCache } from "lru-cache";
import type { Issue } from "../../github/shapes.ts";
import { tolerate } from "../../github/transport/error.ts";
import { CaseFile } from "../../store/issue-thread.ts";
import type { RepoContext } from "../repo/context.ts";
import { Watchers } from "./watchers.ts";
import type { WorkerPool } from "./worker.ts";
import { Sitting } from "./worker.ts";

/** Issues with nothing owed, across all repos: kept for readers up to this many characters of comments. */
const shelf = new LRUCache<Sitting, () => void>({
  maxSize: 24_000_000,
  dispose: (release, _, reason) => reason === "evict" && release(),
});

/** The issues of one repo that are in memory, each with its worker. */
export class Sittings {
  readonly watchers = new Watchers();
  readonly #context: RepoContext;
  readonly #pool: WorkerPool;
  readonly #byNumber = new Map<number, Sitting>();
  #stopped = false;

  constructor(context: RepoContext, reachableSince: number | undefined) {
    this.#context = context;
    this.#pool = {
      reachableSince,
      announce: (file) => this.#announce(file),
      shelve: (number) => this.#shelve(number),
      dismiss: (number) => this.#dismiss(number),
      inIssue: (number, task) => this.attend(number).run(task),
    };
  }

  get(number: number): Sitting | undefined {
    return this.#byNumber.get(number);
  }

  all(): Sitting[] {
    return [...this.#byNumber.values()];
  }

  /** The issue's worker, which is made if there is none. */
  attend(number: number, listed?: Issue): Sitting {
    const sitting = this.get(number) ?? new Sitting(this.#context, this.#pool, number, listed);
    if (this.#stopped) sitting.end();
    else this.#byNumber.set(number, sitting);
    return sitting;
  }

  /** From memory where it is there. It never waits in the issue's queue, so one debate's work may read another. */
  async fileOf(number: number): Promise<CaseFile | undefined> {
    const known = this.get(number);
    if (known?.file) {
      shelf.get(known);
      return known.file;
    }
    const file = await tolerate(CaseFile.load(this.#context.store, number), "not_found", "gone");
    if (!file) return void this.#context.docket.drop(number);
    const sitting = this.attend(number);
    if (!sitting.file && !sitting.isBusy) sitting.adopt(file);
    return sitting.file ?? file;
  }

  /** Resolves when no work is queued or in flight, and board and labels are written as far as the budget allows. */
  async settle(): Promise<void> {
    do {
      await this.#context.openings.onIdle();
      await Promise.all(this.all().map((sitting) => sitting.idle()));
      for (const { views } of this.all()) if (views.isPending) await views.flush();
    } while (this.all().some((sitting) => sitting.isBusy));
  }

  /** Lets writes in flight finish, and starts no more. */
  async stop(): Promise<void> {
    this.#stopped = true;
    const sittings = this.all();
    for (const sitting of sittings) {
      sitting.end();
      shelf.delete(sitting);
    }
    this.watchers.endAll();
    await Promise.all(sittings.map((sitting) => sitting.idle()));
  }

  #announce(file: CaseFile): void {
    this.#context.note(file);
    if (file.debate) this.watchers.tell(file.debate);
  }

  #shelve(number: number): void {
    const sitting = this.get(number);
    const file = sitting?.file;
    if (!sitting || this.#stopped || (file?.debate && !file.debate.snapshot.outcome)) return;
    const size = (file?.comments ?? []).reduce(
      (sum, { body }) => sum + body.length,
      4_000 + (file?.issue.body.length ?? 0),
    );
    // One that is still at work when its place is wanted stays, and is shelved again when it is done.
    const release = (): void => {
      if (sitting.isAtRest && this.get(number) === sitting) this.#byNumber.delete(number);
    };
    shelf.delete(sitting);
    shelf.set(sitting, release, { size: Math.min(size, shelf.maxSize) });
  }

  #dismiss(number: number): void {
    const sitting = this.get(number);
    sitting?.end();
    if (sitting) shelf.delete(sitting);
    this.#byNumber.delete(number);
    this.#context.forget(number);
    this.watchers.end(number);
  }
}
