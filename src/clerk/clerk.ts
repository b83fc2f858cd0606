import { ClerkAccounts, type Identity } from "../github/identity.ts";
import { githubNow } from "../github/transport/clock.ts";
import { IssueWorkers } from "./issue/workers.ts";
import { type ContextOptions, RepoContext } from "./repo/context.ts";

export interface ClerkOptions extends Omit<ContextOptions, "clerks" | "isClerk"> {
  identity: Identity;
  /** Bots whose records count beside its own. */
  bots?: string[];
  /** It stays up and serves agents. An Action's clerk does neither. */
  resident: boolean;
}

/** Court in one repository: what the repository has, and a worker for each issue that needs one. */
export class Clerk {
  readonly context: RepoContext;
  readonly workers: IssueWorkers;
  readonly resident: boolean;
  #stopping: Promise<void> | undefined;

  constructor({ identity, bots, resident, ...options }: ClerkOptions) {
    this.resident = resident;
    this.context = new RepoContext(
      { ...options, clerks: new ClerkAccounts(identity, bots), isClerk: true },
      {
        threadOf: (number) => this.workers.threadOf(number),
        inMemory: () => this.workers.all().flatMap(({ thread }) => thread ?? []),
        adopt: (thread, ownerId) => this.workers.adoptNew(thread, ownerId),
        noticeTwin: (number) => this.workers.get(number)?.look(),
      },
    );
    this.workers = new IssueWorkers(this.context, resident ? githubNow() : undefined);
  }

  stop(): Promise<void> {
    this.context.stopReporting();
    this.context.followUps.abortAll();
    this.#stopping ??= this.workers.stop();
    return this.#stopping;
  }
}
