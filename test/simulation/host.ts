import { Clerk } from "../../src/clerk/clerk.ts";
import { TokenBudget } from "../../src/clerk/repo/token-budget.ts";
import { noticeDelivery } from "../../src/clerk/sync/deliveries.ts";
import { Sweeper } from "../../src/clerk/sync/sweep.ts";
import { Refused } from "../../src/debate/refusal.ts";
import { Repo } from "../../src/github/repo.ts";
import { Connection } from "../../src/github/transport/connection.ts";
import { ServedRepo } from "../../src/server/served-repo.ts";
import type { Process } from "./clock.ts";
import { type Account, REPO } from "./github.ts";
import { Line } from "./line.ts";
import type { Schedule } from "./schedule.ts";
import type { World } from "./world.ts";

const SWEEP_SEC = { app: 50, token: 10 };
const CRON_MS = 60_000;
const CALLER_PATIENCE_MS = 20_000;

export type Answer<T> = { value: T } | { refused: string } | { failed: string };

/** A place where a clerk runs, and is started again after a crash: a server, or a workflow. */
export class Host {
  readonly line: Line;
  clerk: Clerk | undefined;
  /** When the last of an Action's runs that met no trouble began. */
  cleanRunAt = 0;
  #court: ServedRepo | undefined;
  #process: Process = { dead: true };
  #runIsQueued = false;

  constructor(
    readonly world: World,
    readonly name: string,
    readonly kind: Schedule["clerks"][number],
    account: Account,
  ) {
    this.line = new Line(world, name, account, (downSec) => this.#crash(downSec));
  }

  start() {
    if (this.kind !== "action") return this.#serve();
    this.#queueRun();
    this.world.clock.after(CRON_MS, () => this.start());
  }

  deliver(delivery) {
    if (this.kind === "action" && !delivery.sender.login.endsWith("[bot]")) this.#queueRun();
    if (this.kind === "app") void this.call(async ({ clerk }) => noticeDelivery(clerk, delivery));
  }

  /** A call over the network to the server. Its caller gives up after a while, though the work may go on. */
  call<T>(work: (court: ServedRepo) => Promise<T>, { mayLoseAnswer = false } = {}): Promise<Answer<T>> {
    const { world } = this;
    const court = this.#court;
    return new Promise((resolve) => {
      const patience = world.clock.after(court ? CALLER_PATIENCE_MS : 1, () => resolve({ failed: "no answer" }));
      const reply = (answer: Answer<T>) => {
        patience.cleared = true;
        const lost = mayLoseAnswer && this.line.spring("answer to an agent lost");
        world.clock.after(5, () => resolve(lost ? { failed: "answer lost" } : answer));
      };
      const handle = async (open: ServedRepo) => {
        try {
          await open.open();
          reply({ value: await work(open) });
        } catch (error) {
          if (!(error instanceof Refused) && error.name !== "GitHubError") world.noteError(this.name, error);
          const { refused = "github_unavailable" } = error.refusal ?? {};
          reply(refused === "github_unavailable" || refused === "rate_limited" ? { failed: refused } : { refused });
        }
      };
      if (court) world.clock.after(5, () => void handle(court), this.#process);
    });
  }

  /** A new process that does `work` and exits. Undefined if it crashed or failed. */
  runOnce<T>(work: (clerk: Clerk) => Promise<T>): Promise<T | undefined> {
    const { clock } = this.world;
    return new Promise((resolve) => {
      this.#launch(async (options) => {
        this.clerk = new Clerk({ ...options, resident: false });
        const result = await work(this.clerk).catch((error) => void this.clerk?.context.report(undefined, error));
        this.stop();
        clock.after(0, () => resolve(result));
      });
    });
  }

  stop() {
    this.#process.dead = true;
    // Only to free its memory: with its process dead, nothing that it does has any effect.
    void this.clerk?.stop();
    this.clerk = undefined;
    this.#court = undefined;
  }

  #serve() {
    this.#launch(async (options) => {
      this.#court = new ServedRepo({ ...options, registration: "open", sweepSec: SWEEP_SEC[this.kind] });
      this.clerk = this.#court.clerk;
      await this.#court.open().catch((error) => this.clerk?.context.report(undefined, error));
    });
  }

  /** As in a concurrency group: one run at a time, and at most one waiting. */
  async #queueRun() {
    const { clock } = this.world;
    if (this.#runIsQueued) return;
    this.#runIsQueued = true;
    do await clock.sleep(3_000);
    while (!this.#process.dead);
    this.#runIsQueued = false;
    const began = clock.now;
    const clean = await this.runOnce(async (clerk) => {
      await new Sweeper(clerk).begin();
      await clerk.workers.settle();
      return this.world.isAtRest(clerk);
    });
    if (clean) this.cleanRunAt = began;
  }

  #launch(main: (options) => Promise<void>) {
    const { world, line, name } = this;
    const { limits, models } = world.schedule;
    const process = { dead: false };
    this.#process = process;
    const start = () => {
      world.trace(() => `${name}: starts`);
      const connection = new Connection({ token: "none", limits });
      Object.assign(connection.octokit, { transport: line.transportFor(process) });
      const log = {
        warn: (facts, message) => world.trace(() => `${name}: warns of #${facts.issue}: ${message}`),
        error: ({ err }) => world.noteError(name, err),
      };
      const spend = new TokenBudget({ perDebate: 1e6, perRepo: 1e6, perDay: 1e6 });
      const house = models ? { offer: { models: ["scripted"], env: {} }, budget: spend } : undefined;
      void main({ repo: new Repo(connection, REPO), identity: { ...line.account }, log, limits, models: house });
    };
    world.clock.after(0, start, process);
  }

  #crash(downSec: number) {
    if (this.#process.dead) return;
    this.world.trace(() => `${this.name}: crashes`);
    this.stop();
    if (this.kind !== "action") this.world.clock.after(downSec * 1000, () => this.#serve());
  }
}
