import { z } from "zod";
import type { IssueWorker } from "../clerk/issue/worker.ts";
import { isFault } from "../github/transport/error.ts";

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
  readonly #print: (line: string) => void;

  constructor(print: (line: string) => void) {
    this.#print = print;
  }

  /** Takes a line of the clerk's log. */
  readonly note = (facts: object, message: string): void => {
    const { issue, fault, err } = Facts.parse(facts);
    const isPassing = fault === "unavailable" || fault === "rate_limited";
    // Said at once, since the run may now wait for minutes.
    if (isPassing && issue && !this.#passing.has(issue))
      this.#print(`Issue ${issue}: GitHub failed. Court will try again.`);
    (isPassing ? this.#passing : this.#lasting).set(issue, err ? `${message}: ${err.message}` : message);
  };

  /** Leaves out a passing fault that was got over. To be asked before the workers are stopped. */
  standing(workers: IssueWorker[]): ByIssue {
    const troubles = new Map(this.#passing);
    for (const { number, board, resumesAt } of workers) if (!board.isPending && !resumesAt) troubles.delete(number);
    for (const [issue, message] of this.#lasting) troubles.set(issue, message);
    for (const { number, trouble } of workers) if (trouble) troubles.set(number, describe(trouble));
    return troubles;
  }
}

function describe(trouble: Error): string {
  const mayPass = isFault(trouble, "unavailable", "rate_limited");
  return mayPass ? `GitHub: ${trouble.message}. The next run goes on from here.` : trouble.message;
}
