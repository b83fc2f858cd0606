import { kindOf } from "../../debate/actor.ts";
import type { Command } from "../../debate/moves.ts";
import type { Refusal } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { type HouseWork, type PlannedWork, plannedWork } from "../../debate/state/pending-work.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { GitHubError } from "../../github/transport/error.ts";
import type { RepoContext } from "../repo/context.ts";
import { TokenMeter } from "../repo/token-budget.ts";
import { doHouseWork, failed } from "./house-work.ts";

interface Call {
  work: HouseWork;
  controller: AbortController;
  meter: TokenMeter | undefined;
  done?: Promise<void>;
  /** Kept until it is recorded, so that a failed write is not paid for twice. */
  result?: Command;
}

function wantedBy(debate: IssueDebate | undefined): PlannedWork[] {
  if (!debate) return [];
  // A ruling that is being written starts again when an exhibit is added, since no later one would see it.
  const keyOf = ({ key, work }: PlannedWork): string =>
    work.kind === "verdict" ? `${key} ${debate.exhibits.length}` : key;
  return plannedWork(debate.snapshot).map((planned) => ({ ...planned, key: keyOf(planned) }));
}

/** A debate's model calls in flight. They run outside the queue and come back as commands. */
export class HouseCalls {
  readonly #context: RepoContext;
  readonly #onFinished: () => void;
  readonly #calls = new Map<string, Call>();
  /** The tokens that the debate has cost, apart from those of `#calls`. Its records catch up with this. */
  #spent = 0;
  #stopped = false;
  /** Set while the owner's key, or GitHub, has no room for a call. */
  deferredUntil: number | undefined;

  constructor(context: RepoContext, onFinished: () => void) {
    this.#context = context;
    this.#onFinished = onFinished;
  }

  get isRunning(): boolean {
    return [...this.#calls.values()].some(({ result }) => !result);
  }

  /** Resolves when one of the calls in flight has ended. */
  get anyDone(): Promise<unknown> {
    const running = [...this.#calls.values()].filter(({ result }) => !result);
    return running.length > 0 ? Promise.race(running.map(({ done }) => done)) : Promise.resolve();
  }

  /** Aborts the calls that the debate no longer waits for, and counts what they have cost. */
  dropUnwanted(debate: IssueDebate | undefined): void {
    const wanted = wantedBy(debate);
    for (const key of this.#unwanted(wanted)) this.drop(key);
    this.#spent = Math.max(this.#spent, debate?.snapshot.tokens ?? 0);
    if (wanted.length === 0 || githubNow() >= (this.deferredUntil ?? 0)) this.deferredUntil = undefined;
  }

  /** Starts the calls that the debate waits for. It does not wait for them. */
  startWanted(debate: IssueDebate | undefined): void {
    if (!debate || this.#stopped) return;
    for (const planned of wantedBy(debate)) {
      if (planned.mayStart && !this.#calls.has(planned.key) && !this.deferredUntil) this.#start(debate, planned);
    }
  }

  /** The tokens that a record must add, if it is to leave the debate like this. A call that it ends counts in full. */
  unrecordedTokens(after: IssueDebate): number {
    const ended = this.#unwanted(wantedBy(after)).reduce(
      (sum, key) => sum + (this.#calls.get(key)?.meter?.tokens ?? 0),
      0,
    );
    return Math.max(0, this.#spent + ended - after.snapshot.tokens);
  }

  /** Aborts every call, and starts no more. */
  stop(): void {
    this.#stopped = true;
    this.dropUnwanted(undefined);
  }

  /** The call whose result is to be recorded next, if it has ended. */
  finished(debate: IssueDebate | undefined): { key: string; result: Command } | undefined {
    const [due] = wantedBy(debate);
    const result = due?.mayStart ? this.#calls.get(due.key)?.result : undefined;
    if (!due || !result) return undefined;
    // A call that started before its turn could not know that turn's id.
    return { key: due.key, result: "turnId" in result ? { ...result, turnId: due.work.turnId } : result };
  }

  /** Replaces a result that could not be recorded with a report of the model's failure. */
  reject(key: string, { refused }: Refusal): void {
    const call = this.#calls.get(key);
    if (call) call.result = failed(call.work, { reason: "bad_answer", detail: refused });
  }

  drop(key: string): void {
    const call = this.#calls.get(key);
    this.#spent += call?.meter?.tokens ?? 0;
    call?.controller.abort();
    this.#calls.delete(key);
  }

  #unwanted(wanted: PlannedWork[]): string[] {
    return [...this.#calls.keys()].filter((key) => !wanted.some((planned) => planned.key === key));
  }

  #start(debate: IssueDebate, { work, key }: PlannedWork): void {
    const { models, repo, limits } = this.#context;
    const { ownerId, byStranger } = debate.snapshot;
    const waitSec = kindOf(ownerId) === "agent" ? limits.take("writes by one key", ownerId) : 0;
    if (waitSec > 0) {
      this.deferredUntil = githubNow() + waitSec * 1000;
      return;
    }
    const spent = (): number =>
      [...this.#calls.values()].reduce((sum, { meter }) => sum + (meter?.settled ?? 0), this.#spent);
    const meter =
      models &&
      new TokenMeter(models.budget, { repo: repo.fullName, debate: debate.number, ownerId, byStranger, spent });
    const call: Call = { work, controller: new AbortController(), meter };
    this.#calls.set(key, call);
    call.done = this.#run(key, call, debate);
  }

  async #run(key: string, call: Call, debate: IssueDebate): Promise<void> {
    try {
      call.result = await doHouseWork(this.#context, debate, call.work, {
        meter: call.meter,
        signal: call.controller.signal,
      });
    } catch (error) {
      this.#context.report(debate.number, error);
      if (error instanceof GitHubError) this.deferredUntil = githubNow() + error.retryAfterSec * 1000;
      else call.result = failed(call.work, { reason: "unavailable" });
    }
    if (this.#calls.get(key) !== call) return;
    if (!call.result) this.drop(key);
    this.#onFinished();
  }
}
