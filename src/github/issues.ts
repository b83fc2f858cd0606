import { z } from "zod";
import { RepoScope } from "./scope.ts";
import { Anything, Issue, IssueEvent } from "./shapes.ts";
import { ChangeList } from "./transport/changes.ts";
import { KeptList } from "./transport/conditional.ts";
import type { Purpose } from "./transport/pacer.ts";
import { eachPage, readAll } from "./transport/paging.ts";

const LockReason = z.enum(["off-topic", "too heated", "resolved", "spam"]);
const Listing = z.array(Issue);

export interface IssueFilter {
  label: string;
  state: "open" | "closed" | "all";
}

export class Issues extends RepoScope {
  readonly changes = new ChangeList((request) =>
    this.github.answer(Listing, (rest) =>
      rest.issues.listForRepo({ ...this.at, state: "all", sort: "updated", direction: "desc", ...request }),
    ),
  );

  get(number: number): Promise<Issue> {
    return this.github.read(Issue, (rest) => rest.issues.get({ ...this.at, issue_number: number }));
  }

  /** Newest first. */
  pages({ label, state }: IssueFilter): AsyncGenerator<Issue[]> {
    const filter = { state, labels: label };
    return eachPage(
      this.pager(Issue, (paging) => (rest) => rest.issues.listForRepo({ ...this.at, ...filter, ...paging })),
    );
  }

  /** Every issue with `label`, open or closed, for reading again and again. */
  labelled(label: string): KeptList<Issue> {
    return new KeptList((request) =>
      this.github.answer(Listing, (rest) =>
        rest.issues.listForRepo({ ...this.at, state: "all", labels: label, ...request }),
      ),
    );
  }

  /** The filter by label has been seen to lag, so it is never the only one asked. */
  newest(count: number, labels?: string): Promise<Issue[]> {
    return this.github.read(Listing, (rest) =>
      rest.issues.listForRepo({
        ...this.at,
        labels,
        state: "all",
        sort: "created",
        direction: "desc",
        per_page: count,
      }),
    );
  }

  /** Those that `creator` opened, and that have changed since `time`. */
  openedBy(creator: string, time: number): Promise<Issue[]> {
    const filter = { creator, state: "all", since: new Date(time).toISOString() } as const;
    return readAll(
      this.pager(Issue, (paging) => (rest) => rest.issues.listForRepo({ ...this.at, ...filter, ...paging })),
    );
  }

  create(purpose: Purpose, issue: { title: string; body: string; labels: string[] }): Promise<Issue> {
    return this.github.write(purpose, Issue, (rest) => rest.issues.create({ ...this.at, ...issue }));
  }

  update(purpose: Purpose, number: number, change: { body?: string; state?: "closed" }): Promise<Issue> {
    return this.github.write(purpose, Issue, (rest) =>
      rest.issues.update({ ...this.at, issue_number: number, ...change }),
    );
  }

  /** The last time that someone added `label`. */
  async lastLabelling(number: number, label: string): Promise<IssueEvent | undefined> {
    const events = await this.#events(number);
    return events.findLast((event) => event.event === "labeled" && event.label?.toLowerCase() === label);
  }

  async lastReopening(number: number): Promise<IssueEvent | undefined> {
    return (await this.#events(number)).findLast(({ event }) => event === "reopened");
  }

  #events(number: number): Promise<IssueEvent[]> {
    return readAll(
      this.pager(
        IssueEvent,
        (paging) => (rest) => rest.issues.listEvents({ ...this.at, issue_number: number, ...paging }),
      ),
    );
  }

  async unlock(purpose: Purpose, number: number): Promise<void> {
    await this.github.write(purpose, Anything, (rest) => rest.issues.unlock({ ...this.at, issue_number: number }));
  }

  async lock(purpose: Purpose, number: number, reason?: string): Promise<void> {
    await this.github.write(purpose, Anything, (rest) =>
      rest.issues.lock({ ...this.at, issue_number: number, lock_reason: LockReason.safeParse(reason).data }),
    );
  }
}
