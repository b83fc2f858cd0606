import type { Comment } from "../../github/shapes.ts";
import { append } from "../../store/append.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { isClerkText } from "../../store/record.ts";
import type { Draft } from "./draft.ts";

export interface Handled {
  /** The person's comment that the record answers. */
  commentId?: number;
  /** Names a request that is no comment. */
  key?: string;
  /** Whose move it is. */
  moverId?: string;
}

/** All that a handler may do to an issue: add a record, or let a comment go by. */
export class Writer {
  readonly thread: IssueThread;
  readonly #onAttempt: (moverId: string | undefined) => void;
  /** Comments up to this id needed no record, so the stored cursor has not passed them yet. */
  #passedOver = 0;

  /** `onAttempt` is called after each write, with the mover if it counted. */
  constructor(thread: IssueThread, onAttempt: (moverId: string | undefined) => void) {
    this.thread = thread;
    this.#onAttempt = onAttempt;
  }

  /** The first comment by a person that has not been handled. */
  get nextComment(): Comment | undefined {
    const cursor = this.#cursor;
    const { comments, store } = this.thread;
    return comments.find(({ id, body, author }) => id > cursor && !(isClerkText(body) && store.clerks.has(author)));
  }

  get #cursor(): number {
    return Math.max(this.thread.cursor, this.#passedOver);
  }

  passOver({ id }: Comment): void {
    this.#passedOver = id;
  }

  /** Writes the draft as one record. False if another writer came first. */
  async commit(draft: Draft, { commentId = 0, key, moverId }: Handled = {}): Promise<boolean> {
    const counted = await append(this.thread, draft.purpose, draft.content(key), Math.max(this.#cursor, commentId));
    this.#onAttempt(counted ? moverId : undefined);
    return counted;
  }
}
