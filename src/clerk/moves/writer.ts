import type { DebateEvent } from "../../debate/events.ts";
import type { Command } from "../../debate/moves.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { Comment } from "../../github/shapes.ts";
import { append } from "../../store/append.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isClerkText } from "../../store/record.ts";
import { Draft } from "./draft.ts";

export interface Handled {
  /** The person's comment that the record answers. */
  commentId?: number;
  /** Names a request that is no comment. */
  key?: string;
  /** Whose move it is. */
  moverId?: string;
  /** Whose limits the record counts against. */
  stranger?: number;
}

export interface WriteHooks {
  /** Adds to a draft what the issue's worker knows, and no handler does. */
  before(draft: Draft): Promise<void>;
  /** With the mover, if the record counted. */
  after(moverId: string | undefined): void;
}

/** All that a handler may do to an issue: add a record, or let a comment go by. */
export class Writer {
  readonly thread: IssueThread;
  readonly #hooks: WriteHooks;
  /** Comments up to this id needed no record, so the stored cursor has not passed them yet. */
  #passedOver = 0;
  /** A hand-off to the house that waits to ride with the house's own comment. It holds only while no record is added. */
  #deferred: { events: DebateEvent[]; handled: Handled; after: string | undefined } | undefined;

  constructor(thread: IssueThread, hooks: WriteHooks) {
    this.thread = thread;
    this.#hooks = hooks;
  }

  /** The first comment by a person that has not been handled. */
  get nextComment(): Comment | undefined {
    const cursor = Math.max(this.#cursor, this.#waiting?.handled.commentId ?? 0);
    const { comments, store } = this.thread;
    return comments.find(({ id, body, author }) => id > cursor && !(isClerkText(body) && store.clerks.has(author)));
  }

  get #cursor(): number {
    return Math.max(this.thread.cursor, this.#passedOver);
  }

  get #waiting(): { events: DebateEvent[]; handled: Handled } | undefined {
    return this.#deferred?.after === this.thread.head?.record.nonce ? this.#deferred : undefined;
  }

  /** With what is deferred. */
  get debate(): IssueDebate | undefined {
    return this.#withDeferred().debate;
  }

  /** After a crash the comment is simply read again, since the stored cursor has not passed it. */
  defer({ events }: Draft, handled: Handled): void {
    this.#deferred = { events, handled, after: this.thread.head?.record.nonce };
  }

  /** Writes what is deferred, with `command` if there is one. False if nothing was written. */
  async flush(command?: Command): Promise<boolean> {
    const draft = this.#withDeferred();
    if (command) draft.apply(command);
    return !draft.isEmpty && this.commit(draft, this.#waiting?.handled);
  }

  get hasDeferred(): boolean {
    return this.#waiting !== undefined;
  }

  #withDeferred(): Draft {
    return new Draft(this.thread.debate).add(this.#waiting?.events ?? []);
  }

  passOver({ id }: Comment): void {
    this.#passedOver = id;
  }

  /** Writes the draft as one record. False if another writer came first. */
  async commit(draft: Draft, { commentId = 0, key, moverId, stranger }: Handled = {}): Promise<boolean> {
    await this.#hooks.before(draft);
    const content = { ...draft.content(key), stranger };
    const counted = await append(this.thread, draft.purpose, content, Math.max(this.#cursor, commentId));
    this.#hooks.after(counted ? moverId : undefined);
    return counted;
  }
}
