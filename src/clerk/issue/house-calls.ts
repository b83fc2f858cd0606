import { kindOf } from "../../debate/actor.ts";
import type { Command } from "../../debate/moves.ts";
import type { Refusal } from "../../debate/refusal.ts";
import { holdsAfter } from "../../debate/rules/model-failure.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { type HouseWork, isHeardByHouse, type PlannedWork, plannedWork } from "../../debate/state/pending-work.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { GitHubError } from "../../github/transport/error.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { failureFrom } from "../moves/failure-from.ts";
import type { RepoContext } from "../repo/context.ts";
import { spenderOf } from "../repo/reservations.ts";
import { TokenMeter } from "../repo/token-meter.ts";
import { doHouseWork, failed } from "./house-work.ts";
import { chargeLostCalls, interruptionOf } from "./lost-calls.ts";

/** How long an answer waits in memory, where a crash would lose it, for the seats that come before it. */
const OUT_OF_ORDER_MS = 30_000;
/** At a stop, an answer that has already come gets this long to have its citations checked. */
const LAST_CHECKS_MS = 2_000;

interface Call {
  work: HouseWork;
  controller: AbortController;
  meter: TokenMeter | undefined;
  done?: Promise<void>;
  /** Kept until it is recorded, so that a failed write is not paid for twice. */
  result?: Command;
  endedAt?: number;
}

/** A call that has ended, as the commands that record it. */
export interface Finished {
  key: string;
  commands: Command[];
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
  #hasTakenOver = false;
  #hasCountedLost = false;
  /** The room in memory for the debate's code. It is kept from one call to the next, so the code is fetched once. */
  #codeLease: { granted: Promise<void>; controller: AbortController } | undefined;
  /** Set while no call may start, because the owner's hourly limit is spent or GitHub has failed. */
  #deferredUntil: number | undefined;

  constructor(context: RepoContext, onFinished: () => void) {
    this.#context = context;
    this.#onFinished = onFinished;
  }

  get isRunning(): boolean {
    return [...this.#calls.values()].some(({ result }) => !result);
  }

  get deferredUntil(): number | undefined {
    return this.#deferredUntil;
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
    if (wanted.length === 0 || githubNow() >= (this.#deferredUntil ?? 0)) this.#deferredUntil = undefined;
  }

  /** Starts the calls that the debate waits for. It does not wait for them. */
  startWanted(debate: IssueDebate | undefined): void {
    if (!debate || this.#stopped) return;
    for (const planned of wantedBy(debate)) {
      if (planned.mayStart && !this.#calls.has(planned.key) && !this.#deferredUntil) this.#start(debate, planned);
    }
  }

  /** The tokens that the record which leads to `after` must add. A call that this record ends counts in full. */
  unrecordedTokens(after: IssueDebate): number {
    const ended = this.#unwanted(wantedBy(after)).reduce(
      (sum, key) => sum + (this.#calls.get(key)?.meter?.tokens ?? 0),
      0,
    );
    return Math.max(0, this.#spent + ended - after.snapshot.tokens);
  }

  /** If an earlier process left calls unfinished, counts what they cost and has that recorded, once. */
  async takeOver(thread: IssueThread, record: (killed: boolean) => Promise<void>): Promise<void> {
    const { debate } = thread;
    const interruption = this.#hasTakenOver ? undefined : interruptionOf(this.#context, thread);
    if (debate && interruption) {
      if (interruption === "killed" && !this.#hasCountedLost) {
        this.#spent = debate.snapshot.tokens + (await chargeLostCalls(this.#context, debate));
        this.#hasCountedLost = true;
      }
      await record(interruption === "killed");
    }
    this.#hasTakenOver = true;
  }

  /** Whether the next process would otherwise miss tokens, or take this one to have been killed. */
  owesNoticeOfStop(debate: IssueDebate): boolean {
    if (!this.#hasTakenOver || !wantedBy(debate).some(({ mayStart }) => mayStart)) return false;
    return isHeardByHouse(debate.snapshot) || this.unrecordedTokens(debate) > 0;
  }

  /** When there is something to do even if no call has ended since. */
  dueAt(debate: IssueDebate | undefined): number | undefined {
    const waiting = this.#answersBehind(debate).map(({ call }) => (call.endedAt ?? 0) + OUT_OF_ORDER_MS);
    const times = this.#deferredUntil ? [...waiting, this.#deferredUntil] : waiting;
    return times.length > 0 ? Math.min(...times) : undefined;
  }

  /** Lets other debates have the memory, unless a call is in flight. */
  releaseCodeIfIdle(): void {
    if (!this.isRunning) this.#releaseCode();
  }

  /** Aborts the calls in flight, and starts no more. Answers that have come are kept, to be recorded. */
  async windDown(): Promise<void> {
    this.#stopped = true;
    if (!this.isRunning) return;
    for (const { controller } of this.#calls.values()) controller.abort();
    this.#releaseCode();
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise((resolve) => (timer = setTimeout(resolve, LAST_CHECKS_MS)));
    await Promise.race([Promise.all([...this.#calls.values()].map(({ done }) => done)), late]);
    clearTimeout(timer);
    for (const [key, { result }] of this.#calls) if (!result) this.drop(key);
  }

  /** Aborts every call, forgets every answer, and starts no more. */
  stop(): void {
    this.#stopped = true;
    this.dropUnwanted(undefined);
    this.#releaseCode();
  }

  /** The call whose result is to be recorded next, if there is one. */
  finished(debate: IssueDebate | undefined): Finished | undefined {
    const [due, ...later] = wantedBy(debate);
    if (!debate || !due?.mayStart) return undefined;
    // A call that started before its turn could not know that turn's id.
    const inTurn = (result: Command): Command => ("turnId" in result ? { ...result, turnId: due.work.turnId } : result);
    const result = this.#calls.get(due.key)?.result;
    // A failure that puts the debate on hold aborts the round's other calls, so their answers are recorded first.
    const wouldHold = result?.type === "report_failure" && holdsAfter(debate, result.failure);
    if (result && !wouldHold) return { key: due.key, commands: [inTurn(result)] };

    const ready = this.#answersBehind(debate).find(
      ({ call }) => wouldHold || this.#stopped || githubNow() >= (call.endedAt ?? 0) + OUT_OF_ORDER_MS,
    );
    if (ready) {
      const { key, call, answer } = ready;
      return { key, commands: [{ type: "bring_forward", seatId: call.work.actorId }, inTurn(answer)] };
    }
    const othersRun = later.some(
      ({ key, mayStart }) => mayStart && this.#calls.has(key) && !this.#calls.get(key)?.result,
    );
    return result && !othersRun ? { key: due.key, commands: [inTurn(result)] } : undefined;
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
    const { ownerId } = debate.snapshot;
    const waitSec = kindOf(ownerId) === "agent" ? limits.take("writes by one key", ownerId) : 0;
    if (waitSec > 0) {
      this.#deferredUntil = githubNow() + waitSec * 1000;
      return;
    }
    const spent = (): number =>
      [...this.#calls.values()].reduce((sum, { meter }) => sum + (meter?.settled ?? 0), this.#spent);
    const part = work.kind === "verdict" ? "ruling" : "turn";
    const meter =
      models &&
      new TokenMeter(models.budget, {
        ...spenderOf(repo.fullName, debate),
        spent,
        part: isHeardByHouse(debate.snapshot) ? part : undefined,
      });
    const call: Call = { work, controller: new AbortController(), meter };
    this.#calls.set(key, call);
    call.done = this.#run(key, call, debate);
  }

  /** The answers that wait only for another house seat of their round. */
  #answersBehind(debate: IssueDebate | undefined): { key: string; call: Call; answer: Command }[] {
    return wantedBy(debate)
      .slice(1)
      .flatMap(({ key, mayStart }) => {
        const call = this.#calls.get(key);
        return mayStart && call?.result?.type === "argue" ? { key, call, answer: call.result } : [];
      });
  }

  #leaseCode({ snapshot }: IssueDebate): Promise<void> {
    if (!this.#codeLease) {
      const controller = new AbortController();
      const granted = this.#context.evidence.leaseCode(snapshot, controller.signal).catch((error: unknown) => {
        if (this.#codeLease?.controller === controller) this.#releaseCode();
        throw error;
      });
      this.#codeLease = { controller, granted };
    }
    return this.#codeLease.granted;
  }

  #releaseCode(): void {
    this.#codeLease?.controller.abort();
    this.#codeLease = undefined;
  }

  async #run(key: string, call: Call, debate: IssueDebate): Promise<void> {
    const { work, meter } = call;
    const { signal } = call.controller;
    let result: Command | undefined;
    try {
      // A judge reads only the lines that were cited, and need not wait for room.
      if (meter && (work.kind === "turn" || work.kind === "framing")) await this.#leaseCode(debate);
      if (!signal.aborted) result = await doHouseWork(this.#context, debate, work, { meter, signal });
    } catch (error) {
      this.#context.report(debate.number, error);
      if (error instanceof GitHubError) this.#deferredUntil = githubNow() + error.retryAfterSec * 1000;
      else result = failed(work, failureFrom(error));
    }
    if (this.#calls.get(key) !== call) return;
    if (!result || (signal.aborted && result.type === "report_failure")) this.drop(key);
    else Object.assign(call, { result, endedAt: githubNow() });
    this.#onFinished();
  }
}
