import type { IssueFilter } from "../../github/issues.ts";
import type { Issue } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { HOUR_MS } from "../../github/transport/time.ts";
import { SIGNOFF_LABEL } from "../../render/board/labels.ts";
import { findOriginal } from "../../store/new-issue.ts";
import { COURT_LABEL, clerkRecordIn, type Store } from "../../store/store.ts";

export const CONCLUDED_LABEL = "court:concluded";

/** Going by its labels, the debate has moves or deadlines to come. */
export function isUnderWay(labels: string[]): boolean {
  return labels.includes(SIGNOFF_LABEL) || !labels.includes(CONCLUDED_LABEL);
}

export interface Listed {
  number: number;
  title: string;
  /** By its labels, until the debate itself has been read. */
  finished: boolean;
  /** This process has read the debate itself. */
  read: boolean;
  updatedAt: number;
  /** No earlier issue with its nonce is unknown to this process. */
  confirmed: boolean;
  /** Of record 0, where a clerk opened the issue. */
  nonce?: string;
  key?: string;
}

/** Which of a repo's issues hold debates. It answers for unknown ids, so that they cost no request. */
export class DebateIndex {
  readonly #store: Store;
  readonly #listed = new Map<number, Listed>();
  /** The lowest number that carries each nonce. */
  readonly #originals = new Map<string, number>();
  readonly #onTwin: (number: number) => void;
  #complete = false;

  /** `onTwin` is told of an issue that turns out to be a copy only after it was noted. */
  constructor(store: Store, onTwin: (number: number) => void) {
    this.#store = store;
    this.#onTwin = onTwin;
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
    const { number, title, createdAt, updatedAt } = issue;
    const known = this.#listed.get(number);
    // Another clerk's record is readable only once the config has been.
    const { nonce, key } = known?.nonce ? known : (clerkRecordIn(this.#store.clerks, issue)?.record ?? {});
    // Whatever came before an issue this old has long been in the lists.
    const confirmed = known?.confirmed || createdAt < githubNow() - HOUR_MS;
    this.#listed.set(number, { number, title, finished, read, updatedAt, confirmed, nonce, key });
    const original = nonce && this.#originals.get(nonce);
    if (!nonce || (original && original <= number)) return;
    this.#originals.set(nonce, number);
    for (const other of original ? this.#listed.values() : []) {
      if (other.nonce === nonce && other.number > number) this.#onTwin(other.number);
    }
  }

  drop(number: number): void {
    const nonce = this.get(number)?.nonce;
    if (nonce && this.#originals.get(nonce) === number) this.#originals.delete(nonce);
    this.#listed.delete(number);
  }

  /** Whether this issue is a second copy, left by a create that GitHub answered too late. */
  isTwin(number: number): boolean {
    const nonce = this.get(number)?.nonce;
    return nonce !== undefined && (this.#originals.get(nonce) ?? number) < number;
  }

  /** For an issue that GitHub has just shown to be the first with its nonce. */
  confirm(number: number): void {
    const listed = this.get(number);
    if (listed) listed.confirmed = true;
  }

  /** The first issue with this one's nonce. It asks GitHub once, since a clerk can hear of a copy before the original. */
  async originalOf(number: number): Promise<number> {
    const { nonce, confirmed } = this.get(number) ?? {};
    if (!nonce) return number;
    const first = confirmed ? undefined : await findOriginal(this.#store, nonce, number);
    if (first && !this.get(first.number)?.nonce) this.note(first);
    this.confirm(number);
    return this.#originals.get(nonce) ?? number;
  }

  /** Notes the labelled issues, and returns those that are unfinished. */
  async scan(state: IssueFilter["state"], label = COURT_LABEL): Promise<Issue[]> {
    const unfinished: Issue[] = [];
    for await (const page of this.#store.repo.issues.pages({ label, state })) {
      for (const issue of page) if (!this.#listed.has(issue.number)) this.note(issue);
      unfinished.push(...page.filter((issue) => isUnderWay(issue.labels)));
    }
    this.#complete ||= state === "all" && label === COURT_LABEL;
    return unfinished;
  }

  /** An Action lists only open issues, until it needs the past. */
  async includeClosed(): Promise<void> {
    if (!this.#complete) await this.scan("all");
  }
}
