import { kindOf } from "../../debate/actor.ts";
import type { Command } from "../../debate/commands.ts";
import type { ModelFailure } from "../../debate/events.ts";
import { Refused } from "../../debate/refusal.ts";
import { type IssueDebate, memberOf } from "../../debate/state/debate.ts";
import { type HouseWork, pendingWork } from "../../debate/state/pending-work.ts";
import { GitHubError } from "../../github/transport/error.ts";
import { performWork } from "../../models/house.ts";
import { Draft } from "../moves/draft.ts";
import type { Writer } from "../moves/writer.ts";
import type { RepoContext } from "../repo/context.ts";

interface Call {
  /** A retry keeps the turn and restarts its clock, so both name the attempt. */
  attempt: string;
  work: HouseWork;
  controller: AbortController;
  /** Kept until it is recorded, so that a failed write is not paid for twice. */
  result?: Command;
}

function workOf(debate: IssueDebate | undefined): { work: HouseWork; attempt: string } | undefined {
  const work = debate && pendingWork(debate.snapshot);
  return work && "turnId" in work ? { work, attempt: `${work.turnId}@${debate.snapshot.clock?.commentId}` } : undefined;
}

function failed({ turnId }: HouseWork, failure: ModelFailure, tokens = 0): Command {
  return { type: "report_failure", turnId, failure, tokens };
}

/** A debate's one model call in flight. It runs outside the queue and comes back as a command. */
export class HouseCall {
  readonly #context: RepoContext;
  readonly #onFinished: () => void;
  #call: Call | undefined;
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
    if (!debate || !wanted || Date.now() >= (this.deferredUntil ?? 0)) this.deferredUntil = undefined;
    if (!debate || !wanted || this.deferredUntil) return;

    const { ownerId } = debate.snapshot;
    const waitSec = kindOf(ownerId) === "agent" ? this.#context.limits.take("writes by one key", ownerId) : 0;
    if (waitSec > 0) {
      this.deferredUntil = Date.now() + waitSec * 1000;
      return;
    }
    this.#call = { ...wanted, controller: new AbortController() };
    this.isRunning = true;
    this.done = this.#run(this.#call, debate);
  }

  abort(): void {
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
      const tokens = "tokens" in call.result ? call.result.tokens : 0;
      call.result = failed(call.work, { reason: "bad_answer", detail: error.refusal.refused }, tokens);
    }
    return true;
  }

  async #run(call: Call, debate: IssueDebate): Promise<void> {
    try {
      call.result = await perform(this.#context, debate, call);
    } catch (error) {
      this.#context.report(debate.number, error);
      if (error instanceof GitHubError) this.deferredUntil = Date.now() + error.retryAfterSec * 1000;
      else call.result = failed(call.work, { reason: "unavailable" });
    }
    if (this.#call !== call) return;
    this.isRunning = false;
    if (!call.result) this.#call = undefined;
    this.#onFinished();
  }
}

async function perform(context: RepoContext, debate: IssueDebate, { work, controller }: Call): Promise<Command> {
  if (!context.models) return failed(work, { reason: "not_configured", detail: "COURT_MODEL" });
  const { offer, budget } = context.models;
  const { ownerId, tokens: spent } = debate.snapshot;
  const repo = context.repo.fullName;
  await budget.recall(context);
  const allowance = budget.allowance(repo, spent, kindOf(ownerId) === "agent" ? ownerId : undefined);
  const exhibits = await context.exhibits.read(debate.exhibits);

  const job = { debate, work, exhibits, tokenBudget: allowance.tokens, signal: controller.signal };
  const { tokens, ...result } = await performWork(offer, job);
  budget.charge({ at: Date.now(), tokens, repo, ownerId });
  if ("failure" in result) {
    const { failure } = result;
    return failed(work, failure.reason === "budget" ? { ...failure, detail: allowance.variable } : failure, tokens);
  }
  const said = { by: { profile: memberOf(debate, work.actorId), maintainer: false }, turnId: work.turnId, tokens };
  if (result.move.type === "rule") return { ...result.move, ...said };
  return { ...result.move, ...said, checks: await context.exhibits.check(result.move.text, debate.exhibits) };
}
