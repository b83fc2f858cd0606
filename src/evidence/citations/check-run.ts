import type { RunCitation } from "../../debate/citation.ts";
import { RUNS, type Run } from "../../debate/runs.ts";
import { entriesOf } from "../../debate/state/debate.ts";
import { runsOf } from "../../debate/state/runs.ts";
import { runHeading } from "../runs/describe.ts";
import type { Claimed } from "./find.ts";
import { type CheckScope, type Finding, inText, NOT_FOUND, UNCHECKED } from "./finding.ts";

/** Checks one argument's citations of runs: those of its own turn, and those that earlier arguments hold. */
export class RunCheck {
  readonly #scope: CheckScope;
  readonly #own: readonly Run[];
  readonly #kept = new Set<Run>();

  constructor(scope: CheckScope, own: readonly Run[]) {
    this.#scope = scope;
    this.#own = own;
  }

  find(citation: Claimed<RunCitation>): Finding {
    const { debate } = this.#scope;
    const isMeant = ({ id }: { id: string }): boolean => id === citation.id;
    const own = this.#own.find(isMeant);
    const run = own ?? runsOf(debate).find(isMeant);
    if (!run) {
      const wasMade = entriesOf(debate, "argued").some(({ uncitedRuns = [] }) => uncitedRuns.some(isMeant));
      return wasMade ? UNCHECKED : NOT_FOUND;
    }
    if (own && !this.#kept.has(own) && this.#kept.size >= RUNS.cited) return UNCHECKED;
    // Only the output can be quoted, since the speaker wrote the command and files.
    const finding = inText(`${runHeading(run)}\n${run.output}`, citation, { kind: "run", name: run.id });
    if (own && finding.source) this.#kept.add(own);
    return finding;
  }
}
