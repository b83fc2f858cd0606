import { LRUCache } from "lru-cache";

/** Calls that cost tokens. A result is kept, so that a write that fails or loses a race is not paid for twice. */
export class KeptCalls<Result> {
  readonly #results = new LRUCache<string, Promise<Result>>({ max: 100 });
  readonly #controller = new AbortController();

  /** Makes the call, unless one with this key is in flight or has ended well. */
  once(key: string, call: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const known = this.#results.get(key);
    if (known) return known;
    const result = call(this.#controller.signal);
    this.#results.set(key, result);
    result.catch(() => this.forget(key));
    return result;
  }

  forget(key: string): void {
    this.#results.delete(key);
  }

  abortAll(): void {
    this.#controller.abort();
  }
}
