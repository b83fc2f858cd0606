import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { Registry } from "../agents/registry.ts";
import type { Case } from "../debate/debate.ts";
import { Exhibits } from "../evidence/exhibits.ts";
import { GitHubError, tolerate } from "../github/error.ts";
import { ClerkAccounts, type Identity } from "../github/identity.ts";
import type { Repo } from "../github/repo.ts";
import type { Issue } from "../github/shapes.ts";
import type { ModelOffer } from "../models/offer.ts";
import { RECORD_VERSION } from "../record/record.ts";
import { CaseFile } from "../store/case-file.ts";
import type { Store } from "../store/store.ts";
import { argumentIn } from "./arguments.ts";
import { ConfigCache } from "./config-cache.ts";
import { Docket } from "./docket.ts";
import { Limits } from "./limits.ts";
import { Precedents } from "./precedents.ts";
import { Sitting } from "./sitting.ts";
import type { Spend } from "./spend.ts";

export interface Log {
  warn(facts: object, message: string): void;
  error(facts: object, message: string): void;
}

export interface ClerkOptions {
  repo: Repo;
  identity: Identity;
  log: Log;
  limits: boolean;
  /** It stays up and serves agents. An Action's clerk does neither. */
  resident: boolean;
  models?: { offer: ModelOffer; spend: Spend };
}

type Listener = (debate?: Case) => void;

/** Issues with nothing owed, across all repos: kept for readers up to this many characters of comments. */
const shelf = new LRUCache<Sitting, true>({
  maxSize: 24_000_000,
  dispose: (_, sitting, reason) => reason === "evict" && sitting.clerk.release(sitting),
});

/** Court in one repository. The modules beside this one are its duties. */
export class Clerk {
  readonly repo: Repo;
  readonly resident: boolean;
  readonly models: ClerkOptions["models"];
  readonly startedAt = Date.now();
  readonly limits: Limits;
  readonly store: Store;
  readonly config: ConfigCache;
  readonly docket: Docket;
  readonly registry: Registry;
  readonly exhibits: Exhibits;
  readonly precedents: Precedents;
  /** New debates are opened one at a time, so that a retry finds the first attempt. */
  readonly openings = new PQueue({ concurrency: 1 });
  readonly sittings = new Map<number, Sitting>();
  readonly #log: Log;
  readonly #listeners = new Map<number, Set<Listener>>();
  readonly #announced = new WeakSet<Case>();
  #stopped = false;

  constructor({ repo, identity, log, limits, resident, models }: ClerkOptions) {
    const clerks = new ClerkAccounts(identity);
    this.repo = repo;
    this.resident = resident;
    this.models = models;
    this.#log = log;
    this.limits = new Limits(limits);
    this.config = new ConfigCache(repo, clerks);
    this.store = {
      repo,
      clerks,
      loadOtherClerks: async () => void (await this.config.usable()),
      argumentIn: (body) => argumentIn(body).text,
    };
    this.docket = new Docket(this.store, (number) => this.sittings.get(number)?.look());
    this.registry = new Registry(this.store);
    this.exhibits = new Exhibits(repo);
    this.precedents = new Precedents(this);
  }

  sitting(number: number, listed?: Issue): Sitting {
    const sitting = this.sittings.get(number) ?? new Sitting(this, number, listed);
    if (this.#stopped) sitting.end();
    else this.sittings.set(number, sitting);
    return sitting;
  }

  /** From memory where it is there. It never waits in the issue's queue, so one debate's work may read another. */
  async fileOf(number: number): Promise<CaseFile | undefined> {
    const known = this.sittings.get(number);
    if (known?.file) {
      shelf.get(known);
      return known.file;
    }
    const file = await tolerate(CaseFile.load(this.store, number), "not_found", "gone");
    if (!file) return void this.docket.drop(number);
    const sitting = this.sitting(number);
    if (!sitting.file && !sitting.isBusy) sitting.adopt(file);
    return sitting.file ?? file;
  }

  async read(number: number): Promise<Case | undefined> {
    return (await this.fileOf(number))?.debate;
  }

  watch(number: number, listener: Listener): () => void {
    const listeners = this.#listeners.get(number) ?? new Set();
    this.#listeners.set(number, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(number);
    };
  }

  /** Passes on what has been read or written. */
  announce({ debate, issue, chain }: CaseFile): void {
    if (!debate && !chain.newer) this.docket.drop(issue.number);
    else this.docket.noteRead(issue, debate?.snapshot.outcome !== undefined);
    if (!debate || this.#announced.has(debate)) return;
    this.#announced.add(debate);
    if (debate.snapshot.outcome) this.precedents.note(debate);
    this.#tell(issue.number, debate);
  }

  shelve(sitting: Sitting): void {
    const { file } = sitting;
    if (this.#stopped || (file?.debate && !file.debate.snapshot.outcome)) return;
    const size = (file?.comments ?? []).reduce(
      (sum, { body }) => sum + body.length,
      4_000 + (file?.issue.body.length ?? 0),
    );
    shelf.delete(sitting);
    shelf.set(sitting, true, { size: Math.min(size, shelf.maxSize) });
  }

  /** Frees the memory of a sitting with nothing owed. One that is still at work is shelved again when it is done. */
  release(sitting: Sitting): void {
    if (!sitting.isAtRest || this.sittings.get(sitting.number) !== sitting) return;
    this.sittings.delete(sitting.number);
  }

  /** The issue was deleted or has moved. */
  dismiss(sitting: Sitting): void {
    sitting.end();
    shelf.delete(sitting);
    this.sittings.delete(sitting.number);
    this.docket.drop(sitting.number);
    this.precedents.forget(sitting.number);
    this.#tell(sitting.number);
  }

  report(issue: number | undefined, error: unknown): void {
    if (this.#stopped) return;
    const facts = { repo: this.repo.fullName, issue };
    if (error instanceof GitHubError) this.#log.warn({ ...facts, status: error.status }, `GitHub: ${error.message}`);
    else this.#log.error({ ...facts, err: error }, "Court failed on an issue");
  }

  reportNewerRecord({ issue, chain }: CaseFile): void {
    this.#log.warn(
      { repo: this.repo.fullName, issue: issue.number },
      `Leaving this debate alone: it has a record of version ${chain.newer}, and this release reads up to ${RECORD_VERSION}. Upgrade Court.`,
    );
  }

  /** Resolves when no work is queued or in flight, and board and labels are written as far as the budget allows. */
  async settle(): Promise<void> {
    const all = (): Sitting[] => [...this.sittings.values()];
    do {
      await this.openings.onIdle();
      await Promise.all(all().map((sitting) => sitting.idle()));
      for (const sitting of all()) if (sitting.views.isPending) await sitting.views.flush();
    } while (all().some((sitting) => sitting.isBusy));
  }

  /** Lets writes in flight finish, and starts no more. */
  async stop(): Promise<void> {
    this.#stopped = true;
    const sittings = [...this.sittings.values()];
    for (const sitting of sittings) {
      sitting.end();
      shelf.delete(sitting);
    }
    for (const number of [...this.#listeners.keys()]) this.#tell(number);
    await Promise.all(sittings.map((sitting) => sitting.idle()));
  }

  #tell(number: number, debate?: Case): void {
    for (const listener of [...(this.#listeners.get(number) ?? [])]) listener(debate);
  }
}
