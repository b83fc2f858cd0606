import { z } from "zod";
import type { IssueWorker } from "../clerk/issue/worker.ts";

const Facts = z.object({
  issue: z.number().optional(),
  fault: z.string().optional(),
  err: z.instanceof(Error).optional().catch(undefined),
});

/** The last fault of each issue. One that belongs to no issue is kept under `undefined`. */
type ByIssue = Map<number | undefined, string>;

/** What went wrong in one run. */
export class Troubles {
  readonly #lasting: ByIssue = new Map();
  readonly #passing: ByIssue = new Map();

  /** Takes a line of the clerk's log. */
  readonly note = (facts: object, message: string): void => {
    const { issue, fault, err } = Facts.parse(facts);
    const kept = fault === "unavailable" || fault === "rate_limited" ? this.#passing : this.#lasting;
    kept.set(issue, err ? `${message}: ${err.message}` : message);
  };

  /** Leaves out a passing fault that was got over. To be asked before the workers are stopped. */
  standing(workers: IssueWorker[]): ByIssue {
    const troubles = new Map(this.#passing);
    for (const { number, board, resumesAt } of workers) if (!board.isPending && !resumesAt) troubles.delete(number);
    for (const [issue, message] of this.#lasting) troubles.set(issue, message);
    for (const { number, trouble } of workers) if (trouble) troubles.set(number, trouble.message);
    return troubles;
  }
}
