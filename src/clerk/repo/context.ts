import PQueue from "p-queue";
import { Registry } from "../../agents/registry.ts";
import { argumentIn } from "../../commands/argument.ts";
import type { FollowUp } from "../../debate/rules/answering-back.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { Evidence } from "../../evidence/evidence.ts";
import { SourceError } from "../../evidence/ports.ts";
import type { ClerkAccounts } from "../../github/identity.ts";
import type { Repo } from "../../github/repo.ts";
import { GitHubError, nameFailure } from "../../github/transport/error.ts";
import type { ModelOffer } from "../../models/transport/offer.ts";
import type { Whereabouts } from "../../render/exports/local-links.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import type { Store } from "../../store/store.ts";
import { ConfigCache } from "./config-cache.ts";
import { DebateIndex } from "./debate-index.ts";
import { DecidedDebates } from "./decided.ts";
import { KeptCalls } from "./kept-calls.ts";
import { Limits } from "./limits.ts";
import { type PlacePorts, portsOf } from "./ports.ts";
import { Precedents } from "./precedents.ts";
import type { TokenBudget } from "./token-budget.ts";

export interface Log {
  warn(facts: object, message: string): void;
  error(facts: object, message: string): void;
}

export interface HouseModels {
  offer: ModelOffer;
  budget: TokenBudget;
  /** Told of each step of look-ups, as the seat asked for them. */
  onLookUp?(actorId: string, progress: string[]): void;
}

/** Where a repo's issues are read from: a clerk's workers, or an account that only reads. */
export interface ThreadSource {
  /** Undefined for an issue that is gone. */
  threadOf(number: number): Promise<IssueThread | undefined>;
  inMemory(): IssueThread[];
  /** Takes on an issue that was just opened for `ownerId`. Returns its thread, which may be one that was there first. */
  adopt(thread: IssueThread, ownerId: string): IssueThread;
  /** The issue has turned out to be a second copy of another. */
  noticeTwin(number: number): void;
}

/** What a checkout adds to its debates' decision records. */
export interface LocalRecords {
  whereabouts(debate: IssueDebate): Promise<Whereabouts>;
  /** Brings the debate's file in the work tree up to date, if it has one. */
  follow(debate: IssueDebate): Promise<void>;
}

export interface ContextOptions {
  repo: Repo;
  clerks: ClerkAccounts;
  log: Log;
  limits: boolean;
  /** False for an account, which only asks a clerk elsewhere, and cannot know its models or its budget. */
  isClerk: boolean;
  models?: HouseModels;
  ports?: PlacePorts;
  records?: LocalRecords;
}

/** What one repository has. It reads and remembers, and writes no record. */
export class RepoContext {
  readonly repo: Repo;
  readonly models: HouseModels | undefined;
  readonly isClerk: boolean;
  readonly limits: Limits;
  readonly store: Store;
  readonly config: ConfigCache;
  readonly index: DebateIndex;
  readonly registry: Registry;
  readonly evidence: Evidence;
  readonly precedents: Precedents;
  readonly records: LocalRecords | undefined;
  readonly decided: DecidedDebates;
  readonly threads: ThreadSource;
  /** New debates are opened one at a time, so that a retry finds the first attempt. */
  readonly openings = new PQueue({ concurrency: 1 });
  readonly followUps = new KeptCalls<FollowUp>();
  #log: Log | undefined;

  constructor(
    { repo, clerks, log, limits, isClerk, models, ports: place, records }: ContextOptions,
    threads: ThreadSource,
  ) {
    this.repo = repo;
    this.models = models;
    this.isClerk = isClerk;
    this.threads = threads;
    this.records = records;
    this.#log = log;
    this.limits = new Limits(limits);
    const rules = { excluded: () => this.config.excluded(), allowsHistory: () => this.config.allowsHistory() };
    const ports = portsOf(repo, rules, place);
    this.config = new ConfigCache(repo, ports.code, clerks);
    this.store = {
      repo,
      clerks,
      loadOtherClerks: async () => void (await this.config.usable()),
      argumentIn: (body) => argumentIn(body).text,
    };
    this.index = new DebateIndex(this.store, (number) => threads.noticeTwin(number));
    this.registry = new Registry(this.store);
    this.evidence = new Evidence(ports);
    this.precedents = new Precedents(this);
    this.decided = new DecidedDebates(this.store);
  }

  async read(number: number): Promise<IssueDebate | undefined> {
    return (await this.threads.threadOf(number))?.debate;
  }

  /** Brings the index, the precedents and the reserved tokens up to date with what has been read or written. */
  note({ debate, issue, chain }: IssueThread): void {
    if (!debate && !chain.newer) this.index.drop(issue.number);
    else this.index.noteRead(issue, debate?.snapshot.outcome !== undefined);
    if (debate?.snapshot.outcome) this.precedents.note(debate);
    if (debate?.snapshot.outcome)
      this.records?.follow(debate).catch((error: unknown) => this.report(issue.number, error));
    if (debate?.snapshot.outcome?.final) this.decided.note(debate);
    this.models?.budget.reservations.note(this.repo.fullName, issue.number, chain.newer ? undefined : debate);
  }

  forget(number: number): void {
    this.index.drop(number);
    this.precedents.forget(number);
    this.decided.forget(number);
    this.models?.budget.reservations.note(this.repo.fullName, number, undefined);
  }

  warn(issue: number | undefined, message: string, facts: object = {}): void {
    this.#log?.warn({ repo: this.repo.fullName, issue, ...facts }, message);
  }

  /** What will not pass by itself is an error, and the rest a warning. */
  report(issue: number | undefined, error: unknown): void {
    const mayPass = error instanceof GitHubError && error.fault !== "unauthorized" && error.fault !== "disk_full";
    if (mayPass) this.warn(issue, `GitHub: ${error.message}`, { status: error.status, fault: error.fault });
    else if (error instanceof SourceError) this.warn(issue, error.message);
    else this.#log?.error({ repo: this.repo.fullName, issue, err: error }, nameFailure(error));
  }

  /** Work that is cut off by a shutdown fails, and that is no news. */
  stopReporting(): void {
    this.#log = undefined;
  }
}
