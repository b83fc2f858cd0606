import type { Detour } from "../comments/respond.ts";
import type { LockedIssue } from "../moves/writer.ts";

/** Runs a task in another issue's queue. */
export type InIssue = (number: number, task: (issue: LockedIssue) => Promise<void>) => Promise<void>;

/**
 * Runs what one issue needs done in another. It runs outside this issue's queue, since the other issue may be
 * waiting for that queue to post its answer.
 */
export class Detours {
  /** The one in flight. It never rejects. */
  running: Promise<void> | undefined;
  readonly #inIssue: InIssue;
  readonly #onDone: () => void;
  #failure: { error: unknown } | undefined;

  constructor(inIssue: InIssue, onDone: () => void) {
    this.#inIssue = inIssue;
    this.#onDone = onDone;
  }

  /** Throws the last one's failure instead, so that this issue backs off as it does after a failure of its own. */
  start({ issue, task }: Detour): void {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
    this.running = this.#inIssue(issue, task)
      .catch((error: unknown) => {
        this.#failure = { error };
      })
      .finally(() => {
        this.running = undefined;
        this.#onDone();
      });
  }
}
