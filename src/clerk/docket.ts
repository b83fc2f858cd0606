import type { Issue } from "../github/shapes.ts";
import { openingRecordOf } from "../store/new-issue.ts";
import type { Store } from "../store/store.ts";

export const COURT_LABEL = "court";
export const CONCLUDED_LABEL = "court:concluded";

export interface Listed {
  number: number;
  title: string;
  /** By its labels, until the debate itself has been read. */
  finished: boolean;
  /** This process has read the debate itself. */
  read: boolean;
  updatedAt: number;
  /** Of record 0, where a clerk opened the issue. */
  nonce?: string;
  key?: string;
}

/** Which of a repo's issues hold debates. It answers for unknown ids, so that they cost no request. */
export class Docket {
  readonly #store: Store;
  readonly #listed = new Map<number, Listed>();
  #complete = false;

  constructor(store: Store) {
    this.#store = store;
  }

  get(number: number): Listed | undefined {
    return this.#listed.get(number);
  }

  /** Newest first. */
  all(): Listed[] {
    return [...this.#listed.values()].sort((a, b) => b.number - a.number);
  }

  note(issue: Issue): void {
    this.#set(issue, issue.labels.includes(CONCLUDED_LABEL), false);
  }

  noteRead(issue: Issue, finished: boolean): void {
    this.#set(issue, finished, true);
  }

  #set(issue: Issue, finished: boolean, read: boolean): void {
    const { number, title, updatedAt } = issue;
    const { nonce, key } = this.#listed.get(number) ?? openingRecordOf(this.#store, issue) ?? {};
    this.#listed.set(number, { number, title, finished, read, updatedAt, nonce, key });
  }

  drop(number: number): void {
    this.#listed.delete(number);
  }

  /** Whether this issue is a second copy, left by a create that GitHub answered too late. */
  isTwin(number: number): boolean {
    const nonce = this.get(number)?.nonce;
    if (!nonce) return false;
    for (const other of this.#listed.values()) if (other.nonce === nonce && other.number < number) return true;
    return false;
  }

  /** Notes the labelled issues, and returns those that are unfinished. */
  async scan(state: "open" | "all"): Promise<Issue[]> {
    const unfinished: Issue[] = [];
    for await (const page of this.#store.repo.issues.pages({ label: COURT_LABEL, state })) {
      for (const issue of page) if (!this.#listed.has(issue.number)) this.note(issue);
      unfinished.push(...page.filter((issue) => !issue.labels.includes(CONCLUDED_LABEL)));
    }
    this.#complete ||= state === "all";
    return unfinished;
  }

  /** An Action lists only open issues, until it needs the past. */
  async includeClosed(): Promise<void> {
    if (!this.#complete) await this.scan("all");
  }
}
