import type { DebateEvent } from "../../debate/events.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { Comment } from "../../github/shapes.ts";
import { append } from "../../store/append.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isClerkText, type Reading } from "../../store/record.ts";
import { Draft } from "./draft.ts";

/** The request that a record answers. */
export interface Handled {
  /** The person's comment that the record answers. */
  commentId?: number;
  /** Names a request that is no comment. */
  key?: string;
  /** Whose move it is. */
  moverId?: string;
  /** The account without write access whose hourly limits the record counts against. */
  stranger?: number;
  /** The comments that it answers, as they were read. */
  read?: Reading[];
  /** In a comment about a hearing in another issue: the index of the hearing's record that it shows. */
  asOf?: number;
}

/** A record that is decided on, but not yet completed or written. */
export interface PendingRecord {
  draft: Draft;
  handled?: Handled;
}

/** An issue that a task has to itself, until the task ends. */
export interface LockedIssue {
  thread: IssueThread;
  /** Completes the draft and writes it as one record. False if another writer came first. */
  write(draft: Draft, handled?: Handled): Promise<boolean>;
  /** Reconciles the issue, which does whatever the task's writes have made due. */
  catchUp(): Promise<void>;
}

/** Appends records to an issue, and keeps track of which comments have been handled. */
export class Writer {
  readonly thread: IssueThread;
  /** Comments up to this id needed no record, so the stored cursor has not passed them yet. */
  #passedOver = 0;
  /** What each of those said. One that is edited is handled again, as it would be after a restart. */
  readonly #passedBodies = new Map<number, string>();
  /** Events that only pass the turn to a model, and wait to share its comment. Any new record makes them void. */
  #deferred: { events: DebateEvent[]; handled: Handled; after: string | undefined } | undefined;

  constructor(thread: IssueThread) {
    this.thread = thread;
  }

  /** The first comment by a person that has not been handled. */
  get nextComment(): Comment | undefined {
    const cursor = Math.max(this.thread.cursor, this.#waiting?.handled.commentId ?? 0);
    const { comments, store } = this.thread;
    const isOwn = ({ body, author }: Comment): boolean => isClerkText(body) && store.clerks.has(author);
    return comments.find((comment) => comment.id > cursor && !isOwn(comment) && !this.hasPassedOver(comment));
  }

  get #cursor(): number {
    return Math.max(this.thread.cursor, this.#passedOver);
  }

  get #waiting(): { events: DebateEvent[]; handled: Handled } | undefined {
    return this.#deferred?.after === this.thread.head?.record.nonce ? this.#deferred : undefined;
  }

  /** The debate as it will be once the deferred events are written. */
  get debate(): IssueDebate | undefined {
    return this.deferredRecord().draft.debate;
  }

  /** After a crash the comment is simply read again, since the stored cursor has not passed it. */
  defer({ events }: Draft, handled: Handled): void {
    this.#deferred = { events, handled, after: this.thread.head?.record.nonce };
  }

  get hasDeferred(): boolean {
    return this.#waiting !== undefined;
  }

  /** A new draft that starts with the deferred events, if there are any. */
  deferredRecord(): PendingRecord {
    return { draft: new Draft(this.thread.debate).add(this.#waiting?.events ?? []), handled: this.#waiting?.handled };
  }

  passOver({ id, body }: Comment): void {
    this.#passedOver = Math.max(this.#passedOver, id);
    this.#passedBodies.set(id, body);
  }

  hasPassedOver({ id, body }: Comment): boolean {
    return this.#passedBodies.get(id) === body;
  }

  /** Writes the draft, as it stands, as one record. False if another writer came first. */
  append(draft: Draft, { commentId = 0, key, stranger, read, asOf }: Handled = {}): Promise<boolean> {
    return append(
      this.thread,
      draft.purpose,
      { ...draft.content(key), stranger, read, asOf },
      Math.max(this.#cursor, commentId),
    );
  }
}
