import { Clerk } from "../../src/clerk/clerk.ts";
import { TokenBudget } from "../../src/clerk/repo/token-budget.ts";
import { Sweeper } from "../../src/clerk/sync/sweep.ts";
import { GitHubApp } from "../../src/github/app.ts";
import { Repo } from "../../src/github/repo.ts";
import { Connection } from "../../src/github/transport/connection.ts";
import { Installations } from "../../src/server/installations.ts";
import { ServedRepo } from "../../src/server/served-repo.ts";
import { INSTALLATION } from "./app-routes.ts";
import type { Process } from "./clock.ts";
import { type Account, REPO } from "./github.ts";
import { Line } from "./line.ts";
import { transports } from "./octokit.ts";
import type { Schedule } from "./schedule.ts";
import type { World } from "./world.ts";

const SWEEP_SEC = { app: 50, token: 10 };
const CRON_MS = 60_000;
/** As in `court serve`. */
const STOP_TIMEOUT_MS = 8_000;
const CALLER_PATIENCE_MS = 20_000;

export type Answer<T> = { value: T } | { refused: string } | { failed: string };

/** A process that stays up. */
interface Server {
  /** Absent until an App has learnt of the repo. */
  readonly served: ServedRepo | undefined;
  open(): Promise<ServedRepo | undefined>;
  deliver?(delivery): Promise<void>;
  stop(): Promise<void>;
}

function asApp(baseUrl: string, options): Server {
  const app = new GitHubApp({ baseUrl, limits: options.limits });
  const installations = new Installations(app, { ...options, sweepSec: SWEEP_SEC.app });
  void installations.openAll();
  return {
    get served() {
      return installations.repos[0];
    },
    open: () => installations.find(REPO),
    deliver: (delivery) => installations.deliver({ installationId: INSTALLATION, fullName: REPO }, delivery),
    stop: () => installations.stop(),
  };
}

function withToken(options): Server {
  const served = new ServedRepo({ ...options, sweepSec: SWEEP_SEC.token });
  served.open().catch((error) => served.clerk.context.report(undefined, error));
  return { served, open: () => served.open().then(() => served), stop: () => served.stop() };
}

/** A place where a clerk runs, and is started again after a crash: a server, or a workflow. */
export class Host {
  readonly line: Line;
  /** When the last of an Action's runs that met no trouble began. */
  cleanRunAt = 0;
  #server: Server | undefined;
  #actionClerk: Clerk | undefined;
  #process: Process = { dead: true };
  #runIsQueued = false;
  #isStopping = false;

  constructor(
    readonly world: World,
    readonly name: string,
    readonly kind: Schedule["clerks"][number],
    account: Account,
  ) {
    this.line = new Line(world, name, account, (downSec) => this.#crash(downSec));
  }

  get clerk(): Clerk | undefined {
    return this.#server?.served?.clerk ?? this.#actionClerk;
  }

  start() {
    if (this.kind !== "action") return this.#serve();
    this.#queueRun();
    this.world.clock.after(CRON_MS, () => this.start());
  }

  deliver(delivery) {
    if (this.kind === "action" && !delivery.sender.login.endsWith("[bot]")) this.#queueRun();
    const server = this.#server;
    const take = () => server?.deliver?.(delivery).catch((error) => this.world.noteError(this.name, error));
    this.world.clock.after(5, take, this.#process);
  }

  /** A call over the network to the server. Its caller gives up after a while, though the work may go on. */
  call<T>(work: (court: ServedRepo) => Promise<T>, { mayLoseAnswer = false } = {}): Promise<Answer<T>> {
    const { world } = this;
    const court = this.#isStopping ? undefined : this.#server;
    return new Promise((resolve) => {
      const patience = world.clock.after(court ? CALLER_PATIENCE_MS : 1, () => resolve({ failed: "no answer" }));
      const reply = (answer: Answer<T>) => {
        patience.cleared = true;
        const lost = mayLoseAnswer && this.line.spring("answer to an agent lost");
        world.clock.after(5, () => resolve(lost ? { failed: "answer lost" } : answer));
      };
      const handle = async (server: Server) => {
        try {
          const served = await server.open();
          reply(served ? { value: await work(served) } : { failed: "no such repo" });
        } catch (error) {
          world.noteError(this.name, error);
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
      this.#launch(async (baseUrl, options) => {
        this.#actionClerk = new Clerk({ ...options, ...this.#accessOver(baseUrl), resident: false });
        const result = await work(this.#actionClerk).catch(
          (error) => void this.clerk?.context.report(undefined, error),
        );
        if (this.#isStopping) return;
        this.stop();
        clock.after(0, () => resolve(result));
      });
    });
  }

  /** SIGTERM, and then a kill if the process has not ended. */
  terminate(downSec: number) {
    const { world } = this;
    const [process, running] = [this.#process, this.#server ?? this.#actionClerk];
    if (process.dead || !running) return;
    world.count("stop");
    world.trace(() => `${this.name}: is asked to stop`);
    this.#isStopping = true;
    const stop = async () => {
      await running.stop();
      world.clock.after(0, () => this.#exit(downSec), process);
    };
    world.clock.after(0, () => void stop(), process);
    world.clock.after(STOP_TIMEOUT_MS, () => this.#crash(downSec), process);
  }

  stop() {
    this.#process.dead = true;
    this.#isStopping = false;
    // Only to free its memory: with its process dead, nothing that it does has any effect.
    for (const worker of this.clerk?.workers.all() ?? []) worker.end();
    void (this.#server ?? this.#actionClerk)?.stop();
    this.#actionClerk = undefined;
    this.#server = undefined;
  }

  #serve() {
    this.#launch(async (baseUrl, given) => {
      const options = { ...given, registration: "open" };
      this.#server =
        this.kind === "app" ? asApp(baseUrl, options) : withToken({ ...options, ...this.#accessOver(baseUrl) });
    });
  }

  #accessOver(baseUrl: string) {
    const connection = new Connection({ baseUrl, token: "lasting", limits: this.world.schedule.limits });
    return { repo: new Repo(connection, REPO), identity: { ...this.line.account } };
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
      await clerk.workers.finish();
      return this.world.isAtRest(clerk);
    });
    if (clean) this.cleanRunAt = began;
  }

  #launch(main: (baseUrl: string, options) => Promise<void>) {
    const { world, line, name } = this;
    const { limits, models } = world.schedule;
    const process = { dead: false };
    this.#process = process;
    const start = () => {
      world.trace(() => `${name}: starts`);
      transports.set(name, line.transportFor(process));
      const log = {
        warn: (facts, message) => world.trace(() => `${name}: warns of #${facts.issue}: ${message}`),
        error: ({ err }) => world.noteError(name, err),
      };
      const offer = { models: ["scripted"], env: {}, bill: world.bills.open(), world };
      void main(name, {
        log,
        limits,
        models: models ? { offer, budget: new TokenBudget(world.bills.caps) } : undefined,
      });
    };
    world.clock.after(0, start, process);
  }

  #crash(downSec: number) {
    if (this.#process.dead) return;
    this.world.trace(() => `${this.name}: crashes`);
    this.world.kills += 1;
    this.#exit(downSec);
  }

  #exit(downSec: number) {
    this.stop();
    if (this.kind !== "action") this.world.clock.after(downSec * 1000, () => this.#serve());
  }
}
