import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { Clerk, type Log } from "../../clerk/clerk.ts";
import { tolerate } from "../../github/error.ts";
import { ClerkAccounts } from "../../github/identity.ts";
import { IssueWatch } from "../../github/issue-watch.ts";
import type { Repo } from "../../github/repo.ts";
import type { Issue, User } from "../../github/shapes.ts";
import { CaseFile } from "../../store/case-file.ts";

const ISSUES_KEPT = 200;

/** Adds the Action's bot, by its login because its id differs on Enterprise Server. */
class WithActionsBot extends ClerkAccounts {
  readonly #others: ClerkAccounts;

  constructor(others: ClerkAccounts) {
    super({ login: "github-actions[bot]" });
    this.#others = others;
  }

  override has(user: User | undefined): boolean {
    return super.has(user) || this.#others.has(user);
  }
}

function isCurrent({ issue: known, awaitsComments }: CaseFile, issue: Issue): boolean {
  const unchanged = (["updatedAt", "commentCount", "body"] as const).every((field) => known[field] === issue[field]);
  return unchanged && !awaitsComments;
}

/** A clerk's knowledge without its duties: it opens no sitting, so it never reconciles and never writes a record. */
export class Reader extends Clerk {
  readonly account: User;
  readonly #reads = new PQueue({ concurrency: 1 });
  readonly #watches = new LRUCache<number, IssueWatch>({ max: ISSUES_KEPT });
  readonly #files = new LRUCache<number, CaseFile>({ max: ISSUES_KEPT });

  constructor(repo: Repo, account: User, log: Log) {
    super({ repo, identity: { ...account }, log, limits: false, resident: false });
    this.account = account;
    this.store.clerks = new WithActionsBot(this.store.clerks);
  }

  /** As it is on GitHub now. `listed` is a fresh copy of the issue, which saves asking for it. */
  override fileOf(number: number, listed?: Issue): Promise<CaseFile | undefined> {
    return this.#reads.add(() => tolerate(this.#load(number, listed), "not_found", "gone"));
  }

  async #load(number: number, listed: Issue | undefined): Promise<CaseFile> {
    const watch = this.#watches.get(number) ?? new IssueWatch(this.repo, number);
    this.#watches.set(number, watch);
    const issue = listed ?? (await watch.current());
    const known = this.#files.get(number);
    if (known && isCurrent(known, issue)) return known;
    // After a redirect, loading by number tells a renamed repo from a transferred issue.
    const redirected = issue.number !== number || (issue.repo && !this.repo.isNamed(issue.repo));
    const file = await CaseFile.load(this.store, redirected ? number : issue);
    this.#files.set(number, file);
    this.announce(file);
    return file;
  }
}
