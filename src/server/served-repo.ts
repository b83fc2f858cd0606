import type { AgentAuth, RegistrationPolicy } from "../api/agent-auth.ts";
import type { DebateApi } from "../api/debate-api.ts";
import { LocalAgentAuth } from "../api/local/auth.ts";
import { LocalDebateApi } from "../api/local/debates.ts";
import { Clerk, type ClerkOptions } from "../clerk/clerk.ts";
import { Alarm } from "../clerk/issue/alarm.ts";
import { Sweeper } from "../clerk/sync/sweep.ts";
import { githubNow } from "../github/transport/clock.ts";
import { isFault } from "../github/transport/error.ts";
import { PullWatch } from "../reminders/github/watch.ts";
import type { Unattended } from "./health.ts";
import { defineCourtLabel } from "./requirements.ts";

export interface ServedRepoOptions extends Omit<ClerkOptions, "resident"> {
  registration: RegistrationPolicy;
  sweepSec: number;
  /** The repo was deleted, or Court can no longer see it. */
  onLost?(): void;
}

/** How long a repo that has turned private may go unnoticed when its webhook is lost. */
const INFO_TTL_MS = 45_000;
/** If nothing is written after a failure, there is no telling whether it has passed. */
const FAILED_WRITE_SHOWN_MS = 300_000;

/** One repo that a server attends to: its clerk, the API and authentication that agents use, and its regular poll. */
export class ServedRepo {
  readonly clerk: Clerk;
  readonly api: DebateApi;
  readonly auth: AgentAuth;
  readonly pulls: PullWatch;
  readonly #options: ServedRepoOptions;
  readonly #sweeper: Sweeper;
  readonly #alarm = new Alarm(() => void this.#sweepOnTimer());
  #opening: Promise<void> | undefined;
  #isPublic = false;
  /** Why the last sweep failed, if it did. */
  #trouble: unknown;
  #stopped = false;

  constructor(options: ServedRepoOptions) {
    this.#options = options;
    this.clerk = new Clerk({ ...options, resident: true });
    this.api = new LocalDebateApi(this.clerk);
    this.auth = new LocalAgentAuth(this.clerk.context, options.registration);
    this.pulls = new PullWatch(this.clerk.context);
    this.#sweeper = new Sweeper(this.clerk, (issue) => this.pulls.noticeListed(issue));
  }

  get unattended(): Unattended[] {
    const { fullName, github } = this.clerk.context.repo;
    const { failedWrite } = github;
    const cannotWrite = failedWrite && Date.now() < failedWrite.at + FAILED_WRITE_SHOWN_MS;
    const error = this.#trouble ?? (cannotWrite ? failedWrite.error : undefined);
    return error ? [{ repo: fullName, isPublic: this.#isPublic, error }] : [];
  }

  /** Resolves once the unfinished debates have been read. After a failure, the next call or sweep tries again. */
  open(): Promise<void> {
    if (this.#stopped) return Promise.resolve();
    this.#opening ??= this.#begin()
      .catch((error: unknown) => {
        this.#opening = undefined;
        this.#trouble = error;
        throw error;
      })
      .finally(() => this.#sweepIn(this.#options.sweepSec));
    return this.#opening;
  }

  async sweep(): Promise<void> {
    await this.open();
    await this.#readInfo();
    await this.#sweeper.sweep();
    this.pulls.retryOwed();
    // GitHub is back, so no debate need sit out the wait that grew while it was away.
    for (const worker of this.#trouble ? this.clerk.workers.all() : []) if (worker.trouble) worker.look();
    this.#trouble = undefined;
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#alarm.set(undefined);
    await Promise.all([this.clerk.stop(), this.pulls.stop()]);
  }

  async #begin(): Promise<void> {
    const { clerk } = this;
    await this.#readInfo();
    await this.#sweeper.begin();
    this.#trouble = undefined;
    await defineCourtLabel(clerk.context.repo).catch((error: unknown) => clerk.context.report(undefined, error));
  }

  async #readInfo(): Promise<void> {
    this.#isPublic = !(await this.clerk.context.repo.info(INFO_TTL_MS)).private;
  }

  async #sweepOnTimer(): Promise<void> {
    let seconds = this.#options.sweepSec;
    try {
      await this.sweep();
    } catch (error) {
      this.#trouble = error;
      this.clerk.context.report(undefined, error);
      if (isFault(error, "not_found")) this.#options.onLost?.();
      if (isFault(error, "rate_limited")) seconds = Math.max(seconds, error.retryAfterSec);
    }
    this.#sweepIn(seconds);
  }

  #sweepIn(seconds: number): void {
    if (!this.#stopped) this.#alarm.set(githubNow() + seconds * 1000);
  }
}
