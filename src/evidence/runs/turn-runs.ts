import { randomInt } from "node:crypto";
import type { Check } from "../../debate/evidence.ts";
import { RUNS, type Run, type UncitedRun } from "../../debate/runs.ts";
import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import type { Sources } from "../sources.ts";
import { howItEnded } from "./describe.ts";
import { perform } from "./perform.ts";
import { runCodeAt } from "./run-code.ts";
import { NotRun, type RunJob, type Runner } from "./runner.ts";

const IDS = 0x10000;
/** Odd, so that every id is used before any repeats. Turns that run at the same time cannot see each other's ids. */
const STRIDE = 0x9e37;
let lastId = randomInt(IDS);

function newId(debate: IssueDebate): string {
  lastId = (lastId + STRIDE) % IDS;
  const id = lastId.toString(16).padStart(4, "0");
  const earlier = entriesOf(debate, "argued").flatMap(({ runs = [], uncitedRuns = [] }) => [...runs, ...uncitedRuns]);
  // With digits alone, run:1234 would read as a line of a file.
  return /^\d+$/.test(id) || earlier.some((run) => run.id === id) ? newId(debate) : id;
}

export interface RunWatcher {
  signal?: AbortSignal;
  /** Told of each run as it ends, in words that follow the speaker's name. */
  onRun?(progress: string): void;
}

/** The runs of one turn. */
export class TurnRuns {
  readonly made: Run[] = [];
  readonly #sources: Sources;
  readonly #runner: Runner;
  readonly #debate: IssueDebate;
  readonly #watcher: RunWatcher;

  constructor(sources: Sources, runner: Runner, debate: IssueDebate, watcher: RunWatcher) {
    this.#sources = sources;
    this.#runner = runner;
    this.#debate = debate;
    this.#watcher = watcher;
  }

  /** Throws `NotRun`, which costs none of the turn's runs. */
  async make({ command, files }: RunJob, onBase: boolean): Promise<Run> {
    if (this.made.length >= RUNS.perTurn) throw new NotRun(`A turn has ${RUNS.perTurn} runs, and they are used up.`);
    const commit = this.#commit(onBase);
    const { signal, onRun } = this.#watcher;
    const ending = await perform(this.#runner, await runCodeAt(this.#sources, commit), { command, files, signal });
    const run = { id: newId(this.#debate), command, files, commit, onBase: onBase || undefined, ...ending };
    this.made.push(run);
    onRun?.(`ran run:${run.id}: ${howItEnded(run)}`);
    return run;
  }

  /**
   * The runs that an argument cites, and the exit codes of the others, so that a model cannot quietly try until it is
   * lucky.
   */
  keptBy(checks: Check[]): { runs?: Run[]; uncitedRuns?: UncitedRun[] } {
    const runs = this.made.filter(({ id }) =>
      checks.some(({ source }) => source?.kind === "run" && source.name === id),
    );
    const uncited = this.made.filter((run) => !runs.includes(run)).map(({ id, exitCode }) => ({ id, exitCode }));
    return { runs: runs.length > 0 ? runs : undefined, uncitedRuns: uncited.length > 0 ? uncited : undefined };
  }

  #commit(onBase: boolean): string {
    const { snapshot, exhibits } = this.#debate;
    const pinned = snapshot.code?.commit;
    const commit = onBase ? exhibits.find(({ commit, base }) => base && commit === pinned)?.base : pinned;
    if (!commit) throw new NotRun('This debate is about no pull request or diff, so it has no base. Leave out "at".');
    return commit;
  }
}
