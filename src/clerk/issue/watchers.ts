import type { IssueDebate } from "../../debate/state/debate.ts";

type Listener = (debate?: IssueDebate) => void;

/** Who waits to hear of a debate's changes. A listener is called with nothing once there will be no more. */
export class Watchers {
  readonly #listeners = new Map<number, Set<Listener>>();
  readonly #told = new WeakSet<IssueDebate>();

  /** Returns how to stop. */
  add(number: number, listener: Listener): () => void {
    const listeners = this.#listeners.get(number) ?? new Set();
    this.#listeners.set(number, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(number);
    };
  }

  tell(debate: IssueDebate): void {
    if (this.#told.has(debate)) return;
    this.#told.add(debate);
    this.#call(debate.number, debate);
  }

  end(number: number): void {
    this.#call(number);
  }

  endAll(): void {
    for (const number of [...this.#listeners.keys()]) this.end(number);
  }

  #call(number: number, debate?: IssueDebate): void {
    for (const listener of [...(this.#listeners.get(number) ?? [])]) listener(debate);
  }
}
