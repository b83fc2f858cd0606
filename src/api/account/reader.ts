import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { type Log, RepoContext } from "../../clerk/repo/context.ts";
import { ACTIONS_BOT, ClerkAccounts } from "../../github/identity.ts";
import { IssueWatch } from "../../github/issue-watch.ts";
import type { Repo } from "../../github/repo.ts";
import type { Issue, User } from "../../github/shapes.ts";
import { tolerate } from "../../github/transport/error.ts";
import { IssueThread } from "../../store/issue-thread.ts";

const ISSUES_KEPT = 200;

function isCurrent({ issue: known, awaitsComments }: IssueThread, issue: Issue): boolean {
  const unchanged = (["updatedAt", "commentCount", "body"] as const).every((field) => known[field] === issue[field]);
  return unchanged && !awaitsComments;
}

/** A repo as an account reads it. It has no workers, so it never reconciles and never writes a record. */
export class AccountReader {
  readonly account: User;
  readonly context: RepoContext;
  readonly #reads = new PQueue({ concurrency: 1 });
  readonly #watches = new LRUCache<number, IssueWatch>({ max: ISSUES_KEPT });
  readonly #threads = new LRUCache<number, IssueThread>({ max: ISSUES_KEPT });

  constructor(repo: Repo, account: User, log: Log) {
    this.account = account;
    this.context = new RepoContext(
      { repo, clerks: new ClerkAccounts({ ...account }, [ACTIONS_BOT.login]), log, limits: false, isClerk: false },
      {
        threadOf: (number) => this.threadOf(number),
        inMemory: () => [...this.#threads.values()],
        adopt: (thread) => thread,
        noticeTwin: () => {},
      },
    );
  }

  /** As it is on GitHub now. `listed` is a fresh copy of the issue, which saves asking for it. */
  threadOf(number: number, listed?: Issue): Promise<IssueThread | undefined> {
    return this.#reads.add(() => tolerate(this.#load(number, listed), "not_found", "gone"));
  }

  lastRead(number: number): IssueThread | undefined {
    return this.#threads.get(number);
  }

  async #load(number: number, listed: Issue | undefined): Promise<IssueThread> {
    const { repo, store } = this.context;
    const watch = this.#watches.get(number) ?? new IssueWatch(repo, number);
    this.#watches.set(number, watch);
    const issue = listed ?? (await watch.current());
    const known = this.#threads.get(number);
    if (known && isCurrent(known, issue)) return known;
    // After a redirect, loading by number tells a renamed repo from a transferred issue.
    const redirected = issue.number !== number || (issue.repo && !repo.isNamed(issue.repo));
    const thread = await IssueThread.load(store, redirected ? number : issue);
    this.#threads.set(number, thread);
    this.context.note(thread);
    return thread;
  }
}
