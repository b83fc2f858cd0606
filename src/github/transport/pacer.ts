import PQueue from "p-queue";
import { GitHubError } from "./error.ts";
import { HOUR_MS, SlidingWindow, sleep } from "./time.ts";

/**
 * What a write is for. `ceiling` is how much of GitHub's 500 writes an hour may be spent before it is refused,
 * and `maxQueued` how many writes may be waiting ahead of it.
 */
const PURPOSES = {
  /** A record of a debate that has started. */
  record: { priority: 4, ceiling: 500, maxQueued: 25 },
  /** A new debate, a join or a registration. */
  opening: { priority: 3, ceiling: 450, maxQueued: 15 },
  reply: { priority: 2, ceiling: 400, maxQueued: 10 },
  /** The status comment and labels of a finished debate. Room for them was kept when it opened. */
  final_board: { priority: 1, ceiling: 495, maxQueued: 5 },
  /** The status comment and labels of a debate that is still going. */
  interim_board: { priority: 0, ceiling: 250, maxQueued: 5 },
  /** The comment that tells a pull request of the decisions that it touches. */
  reminder: { priority: 0, ceiling: 200, maxQueued: 5 },
} as const;
export type Purpose = keyof typeof PURPOSES;

/**
 * While debates keep the installation busy, their status comments wait once these have had this many writes in the
 * hour.
 */
const BOARDS_WHEN_BUSY = 20;
const BUSY = { writes: 25, withinMs: 600_000 };

const BURST = 10;
const GAP_MS = 1_000;
/** GitHub dates a write when it arrives, a little after it is counted here. */
const MARGIN_MS = 5_000;

/** Spends one installation's writes in order of importance, never faster than GitHub allows. */
export class Pacer {
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #hour = new SlidingWindow(HOUR_MS + MARGIN_MS);
  readonly #boards = new SlidingWindow(HOUR_MS);
  readonly #recent = new SlidingWindow(BUSY.withinMs);
  /** When the burst will have been earned back in full. */
  #restedAt = 0;

  /** Seconds until the hour's budget has room for so many writes; 0 if it has now. */
  waitSec(purpose: Purpose, writes = 1): number {
    const crowdedOut =
      purpose === "interim_board"
        ? Math.min(this.#boards.waitSec(BOARDS_WHEN_BUSY), this.#recent.waitSec(BUSY.writes))
        : 0;
    return Math.max(crowdedOut, this.#hour.waitSec(Math.max(1, PURPOSES[purpose].ceiling - writes + 1)));
  }

  /** Resolves when the write may be sent. Throws rather than keep a caller waiting for long. */
  async admit(purpose: Purpose): Promise<void> {
    const { priority, maxQueued } = PURPOSES[purpose];
    this.#refuseFor(this.waitSec(purpose));
    if (this.#queue.size >= maxQueued) this.#refuseFor(this.#queue.size);
    await this.#queue.add(() => this.#spend(purpose), { priority });
  }

  async #spend(purpose: Purpose): Promise<void> {
    const early = this.#restedAt - (BURST - 1) * GAP_MS - Date.now();
    if (early > 0) await sleep(early);
    this.#refuseFor(this.waitSec(purpose));
    this.#restedAt = Math.max(this.#restedAt, Date.now()) + GAP_MS;
    this.#hour.add();
    (purpose === "final_board" || purpose === "interim_board" ? this.#boards : this.#recent).add();
  }

  #refuseFor(retryAfterSec: number): void {
    if (retryAfterSec > 0) throw new GitHubError("rate_limited", "the write budget is spent", { retryAfterSec });
  }
}
