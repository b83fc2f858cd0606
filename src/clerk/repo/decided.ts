import type { DecisionBrief } from "../../debate/anchors.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { briefOf } from "../../decisions/brief.ts";
import { FirstComments, type Written } from "../../github/first-comments.ts";
import type { Issue } from "../../github/shapes.ts";
import { tolerate } from "../../github/transport/error.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import { DECIDED_LABELS } from "../../render/board/labels.ts";
import { IssueThread } from "../../store/issue-thread.ts";
import { type BoardMark, readRecordBody } from "../../store/record.ts";
import type { Store } from "../../store/store.ts";

const ISSUES_PER_QUERY = 50;
/** The most in one call of `all`. A debate is read whole only if its board is far down the issue, or is of an earlier release. */
const MAX_READ_WHOLE = 30;

export interface DecidedDebate extends DecisionBrief {
  number: number;
  url: string;
  isSuperseded: boolean;
}

/** A repository's final decisions, read from their boards and kept current by the debates that this process reads. */
export class DecidedDebates {
  readonly #store: Store;
  /** The value is undefined for an issue that is known to hold no decision. */
  readonly #known = new Map<number, DecidedDebate | undefined>();
  #unread: Issue[] = [];
  #listedUntil = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  note(debate: IssueDebate): void {
    const { number, url, snapshot } = debate;
    const brief = briefOf(debate);
    this.#known.set(number, brief && { ...brief, number, url, isSuperseded: !!snapshot.outcome?.supersededBy });
  }

  forget(number: number): void {
    this.#known.delete(number);
  }

  /** `unread` are those that must wait for another call. */
  async all(): Promise<{ debates: DecidedDebate[]; unread: number[] }> {
    if (Date.now() >= this.#listedUntil) await this.#list();
    for (const issue of this.#stillUnread().slice(0, MAX_READ_WHOLE)) {
      const thread = await tolerate(IssueThread.load(this.#store, issue), "not_found", "gone", "forbidden");
      if (thread?.debate) this.note(thread.debate);
      else this.#known.set(issue.number, undefined);
    }
    return {
      debates: [...this.#known.values()].flatMap((debate) => debate ?? []),
      unread: this.#stillUnread().map(({ number }) => number),
    };
  }

  #stillUnread(): Issue[] {
    this.#unread = this.#unread.filter(({ number }) => !this.#known.has(number));
    return this.#unread;
  }

  async #list(): Promise<void> {
    const { repo } = this.#store;
    const issues: Issue[] = [];
    for (const label of DECIDED_LABELS) {
      for await (const page of repo.issues.pages({ label, state: "all" })) issues.push(...page);
    }
    for (const issue of issues) this.#takeBoard(issue, [issue]);

    // A debate that is held on someone's issue has its board in a comment.
    const elsewhere = issues.filter((issue) => !this.#known.has(issue.number) && !this.#markIn([issue]));
    for (let start = 0; start < elsewhere.length; start += ISSUES_PER_QUERY) {
      const some = elsewhere.slice(start, start + ISSUES_PER_QUERY);
      const asked = new FirstComments(repo.github, repo.at).of(some.map(({ number }) => number));
      const comments = await tolerate(asked, "not_found", "forbidden", "invalid", "unavailable");
      for (const issue of some) this.#takeBoard(issue, comments?.get(issue.number) ?? []);
    }
    this.#unread = issues;
    this.#listedUntil = Date.now() + HOUR_MS;
  }

  #markIn(posts: Written[]): BoardMark | undefined {
    const own = posts.filter(({ author }) => this.#store.clerks.has(author)).map(({ body }) => readRecordBody(body));
    return own.flatMap((parsed) => (parsed && "board" in parsed && parsed.board?.mark) || []).at(-1);
  }

  /** What a debate's records have said is newer than its board. */
  #takeBoard({ number, url }: Issue, posts: Written[]): void {
    const { decision, outcome } = this.#markIn(posts) ?? {};
    if (!decision || this.#known.has(number)) return;
    this.#known.set(number, { ...decision, number, url, isSuperseded: !!outcome?.supersededBy });
  }
}
