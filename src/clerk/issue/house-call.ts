import { kindOf } from "../../debate/actor.ts";
import type { Command } from "../../debate/moves.ts";
import { Refused } from "../../debate/refusal.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { type HouseWork, pendingWork } from "../../debate/state/pending-work.ts";
import { GitHubError } from "../../github/transport/error.ts";
import { Draft } from "../moves/draft.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";
import { Tab } from "../repo/token-budget.ts";
import { doHouseWork, failed } from "./house-work.ts";

interface Call {
  /** A retry keeps the turn and restarts its clock, so both name the attempt. */
  attempt: string;
  work: HouseWork;
  controller: AbortController;
  tab: Tab | undefined;
  /** Kept until it is recorded, so that a failed write is not paid for twice. */
  result?: Command;
}

function workOf(debate: IssueDebate | undefined): { work: HouseWork; attempt: string } | undefined {
  const work = debate && pendingWork(debate.snapshot);
  if (!work || !("turnId" in work)) return undefined;
  // A ruling that is being written starts again when an exhibit is added, since no later one would see it.
  const exhibits = work.kind === "verdict" ? debate.exhibits.length : "";
  return { work, attempt: `${work.turnId}@${debate.snapshot.clock?.commentId}@${exhibits}` };
}

/** A debate's one model call in flight. It runs outside the queue and comes back as a command. */
export class HouseCall {
  readonly #context: RepoContext;
  readonly #onFinished: () => void;
  #call: Call | undefined;
  /** What the debate has cost, but for the call in hand. Its records catch up with this. */
  #spent = 0;
  isRunning = false;
  done: Promise<void> = Promise.resolve();
  /** Set while the owner's key, or GitHub, has no room for the call. */
  deferredUntil: number | undefined;

  constructor(context: RepoContext, onFinished: () => void) {
    this.#context = context;
    this.#onFinished = onFinished;
  }

  /** Starts the call that the debate waits for, and drops one that it no longer does. */
  follow(debate: IssueDebate | undefined): void {
    const wanted = workOf(debate);
    if (wanted && wanted.attempt === this.#call?.attempt) return;
    this.abort();
    this.#spent = Math.max(this.#spent, debate?.snapshot.tokens ?? 0);
    if (!debate || !wanted || Date.now() >= (this.deferredUntil ?? 0)) this.deferredUntil = undefined;
    if (!debate || !wanted || this.deferredUntil) return;

    const { ownerId } = debate.snapshot;
    const waitSec = kindOf(ownerId) === "agent" ? this.#context.limits.take("writes by one key", ownerId) : 0;
    if (waitSec > 0) {
      this.deferredUntil = Date.now() + waitSec * 1000;
      return;
    }
    this.#call = { ...wanted, controller: new AbortController(), tab: this.#openTab(debate) };
    this.isRunning = true;
    this.done = this.#run(this.#call, debate);
  }

  /** The tokens that a record must add, if it is to leave the debate like this. A call that it ends counts in full. */
  unrecordedTokens(after: IssueDebate): number {
    const ended = this.#call?.attempt === workOf(after)?.attempt ? undefined : this.#call;
    return Math.max(0, this.#spent + (ended?.tab?.tokens ?? 0) - after.snapshot.tokens);
  }

  abort(): void {
    this.#spent += this.#call?.tab?.tokens ?? 0;
    this.#call?.controller.abort();
    this.#call = undefined;
    this.isRunning = false;
  }

  /** Records a finished call's result, if the debate still waits for it. Returns whether there was one. */
  async deliver(writer: Writer): Promise<boolean> {
    const { debate } = writer.thread;
    const call = this.#call;
    if (!call?.result || call.attempt !== workOf(debate)?.attempt) return false;
    try {
      await writer.commit(new Draft(debate).apply(call.result));
    } catch (error) {
      if (!(error instanceof Refused) || call.result.type === "report_failure") throw error;
      call.result = failed(call.work, { reason: "bad_answer", detail: error.refusal.refused });
    }
    return true;
  }

  #openTab({ number, snapshot }: IssueDebate): Tab | undefined {
    const { models, repo } = this.#context;
    const spent = (): number => this.#spent + (this.#call?.tab?.settled ?? 0);
    return models && new Tab(models.budget, { repo: repo.fullName, debate: number, ownerId: snapshot.ownerId, spent });
  }

  async #run(call: Call, debate: IssueDebate): Promise<void> {
    try {
      call.result = await doHouseWork(this.#context, debate, call.work, {
        tab: call.tab,
        signal: call.controller.signal,
      });
    } catch (error) {
      this.#context.report(debate.number, error);
      if (error instanceof GitHubError) this.deferredUntil = Date.now() + error.retryAfterSec * 1000;
      else call.result = failed(call.work, { reason: "unavailable" });
    }
    if (this.#call !== call) return;
    this.isRunning = false;
    if (!call.result) this.abort();
    this.#onFinished();
  }
}
