import PQueue from "p-queue";
import type { Case } from "../debate/debate.ts";
import { Refused } from "../debate/refusal.ts";
import { GitHubError, isFault } from "../github/error.ts";
import type { Issue } from "../github/shapes.ts";
import { append } from "../store/append.ts";
import { CaseFile } from "../store/case-file.ts";
import { Alarm } from "./alarm.ts";
import type { Clerk } from "./clerk.ts";
import { DEADLINE_SLACK_MS, type Due, nextDeadline, reminderAt } from "./deadlines.ts";
import type { Draft } from "./draft.ts";
import { HouseCall } from "./house-call.ts";
import { reconcile } from "./reconcile.ts";
import { Views } from "./views.ts";

export type Depth = "new" | "all";

const MAX_BACKOFF_SEC = 900;
/** The event that told of a comment does not come again, so a list that lacked it is read again this soon. */
const REREAD_MS = 4_000;

/** One issue that the clerk is attending to: its file, its queue and its timers. */
export class Sitting {
  readonly clerk: Clerk;
  readonly number: number;
  readonly house: HouseCall;
  readonly views: Views;
  file: CaseFile | undefined;
  /** Comments up to this id needed no record, so the stored cursor has not passed them yet. */
  passedOver = 0;
  /** The failure that the alarm is set to try again. */
  trouble: Error | undefined;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #alarm = new Alarm(() => this.look("new"));
  /** A fresh listing of the issue, which saves the first read a request. */
  #listed: Issue | undefined;
  #stale: Depth | undefined;
  #lookQueued = false;
  #failures = 0;
  #troubledUntil = 0;
  #ended = false;

  constructor(clerk: Clerk, number: number, listed?: Issue) {
    this.clerk = clerk;
    this.number = number;
    this.#listed = listed;
    this.house = new HouseCall(this);
    this.views = new Views(this);
  }

  get isBusy(): boolean {
    return this.#queue.size + this.#queue.pending > 0 || this.house.isRunning;
  }

  /** Nothing is owed here, so it can be forgotten and read again when asked for. */
  get isAtRest(): boolean {
    return !this.isBusy && !this.#alarm.isSet && !this.views.isPending;
  }

  get deadline(): Due | undefined {
    const { resident, startedAt } = this.clerk;
    const snapshot = this.file?.debate?.snapshot;
    return snapshot && nextDeadline(snapshot, resident ? Math.max(startedAt, this.#troubledUntil) : undefined);
  }

  /** Reconciles soon, after reading to `depth`. Calls that pile up become one. */
  look(depth?: Depth): void {
    if (depth && this.#stale !== "all") this.#stale = depth;
    if (this.#lookQueued || this.#ended) return;
    this.#lookQueued = true;
    this.#enqueue(async () => {
      this.#lookQueued = false;
      await this.#reconcile();
    }).catch((error: unknown) => this.clerk.report(this.number, error));
  }

  /** Looks only if `isNews` still holds once the work in hand is done: most webhooks echo that work. */
  lookIf(isNews: (file: CaseFile) => boolean, depth: Depth): void {
    void this.#queue.add(() => (!this.file || isNews(this.file)) && this.look(depth));
  }

  /** Runs `task` alone, after everything that was already owed. */
  run<T>(task: (file: CaseFile) => Promise<T>): Promise<T> {
    return this.#enqueue(async () => task(await this.#reconcile()));
  }

  /** Writes the draft as one record. False if another writer came first. */
  async commit(file: CaseFile, draft: Draft, handled: { commentId?: number; key?: string } = {}): Promise<boolean> {
    const cursor = Math.max(file.cursor, this.passedOver, handled.commentId ?? 0);
    const counted = await append(file, draft.purpose, draft.content(handled.key), cursor);
    this.clerk.announce(file);
    return counted;
  }

  /** Takes over a file that was read outside the queue. */
  adopt(file: CaseFile): void {
    this.file = file;
    this.clerk.announce(file);
    // Reading a finished debate must never cost a write, even where a newer release would word its board otherwise.
    if (file.debate?.snapshot.outcome) this.clerk.shelve(this);
    else this.look();
  }

  /** Resolves when the queue is empty. A model call may still be in flight. */
  drained(): Promise<void> {
    return this.#queue.onIdle();
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.all([this.drained(), this.house.done]);
  }

  end(): void {
    this.#ended = true;
    this.#alarm.set(undefined);
    this.house.abort();
    this.views.cancel();
  }

  async #reconcile(): Promise<CaseFile> {
    const depth = this.#stale;
    const listed = this.#listed;
    this.#stale = undefined;
    this.#listed = undefined;
    if (depth) await this.file?.refresh(depth);
    this.file ??= await CaseFile.load(this.clerk.store, listed ?? this.number);
    this.clerk.announce(this.file);
    await reconcile(this, this.file);
    this.#failures = 0;
    this.trouble = undefined;
    return this.file;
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
        this.#plan(this.file?.chain.newer ? undefined : this.file?.debate);
      }
    });
  }

  /** A failed write may have landed, so nothing more is decided before a read. */
  #recover(error: unknown, unread: Depth | undefined): void {
    if (isFault(error, "gone") || (isFault(error, "not_found") && (!this.file || this.#failures > 0))) {
      this.clerk.dismiss(this);
      return;
    }
    this.#stale = unread === "all" ? unread : (this.#stale ?? "new");
    const advised = error instanceof GitHubError ? error.retryAfterSec : 5;
    const backoff = isFault(error, "rate_limited") ? advised : Math.min(advised * 2 ** this.#failures, MAX_BACKOFF_SEC);
    this.#failures += 1;
    this.#troubledUntil = Date.now() + backoff * 1000;
    this.trouble = error instanceof Error ? error : new Error(String(error));
  }

  #plan(debate: Case | undefined): void {
    if (this.#ended) return;
    this.house.follow(debate);
    this.views.schedule();
    const reminder = debate && reminderAt(debate.snapshot);
    const times = [
      reminder && reminder > (this.file?.readAt ?? 0) ? reminder : undefined,
      debate && this.deadline && this.deadline.at + DEADLINE_SLACK_MS,
      this.house.deferredUntil,
      this.file?.awaitsComments ? this.file.readAt + REREAD_MS : undefined,
    ].filter((time) => time !== undefined);
    this.#alarm.set(this.trouble ? this.#troubledUntil : times.length > 0 ? Math.min(...times) : undefined);
    this.clerk.shelve(this);
  }
}
