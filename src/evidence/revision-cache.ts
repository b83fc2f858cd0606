import { LRUCache } from "lru-cache";
import { MAX_KEPT_CHARACTERS } from "./code/archive-reader.ts";
import type { Revision } from "./code/revision.ts";

interface Lease {
  /** The most that the commit's files can come to take in memory. */
  size: number;
  holders: number;
  revision: Revision | undefined;
}

/** The most that a commit can come to hold in memory, in characters. */
export function fullSizeOf({ size, tree }: Revision): number {
  return Math.max(size, Math.min(tree.bytes, MAX_KEPT_CHARACTERS));
}

/**
 * The commits in memory. Evicting one that is being read would free nothing, so readers take a lease first, and wait
 * while there is no room for theirs. Sizes are in characters.
 */
export class RevisionCache {
  readonly #limits: { all: number; leased: number };
  readonly #unleased: LRUCache<string, Revision>;
  readonly #leases = new Map<string, Lease>();
  /** In order of arrival. Each takes its lease if it fits, and says whether it did. */
  readonly #waiting = new Set<() => boolean>();

  constructor(limits: { all: number; leased: number }) {
    this.#limits = limits;
    this.#unleased = new LRUCache({ maxSize: limits.all, sizeCalculation: ({ size }) => size });
  }

  get(key: string): Revision | undefined {
    return this.#leases.get(key)?.revision ?? this.#unleased.get(key);
  }

  /** Also to be called when the revision has grown. */
  set(key: string, revision: Revision): void {
    const lease = this.#leases.get(key);
    this.#unleased.delete(key);
    if (lease) lease.revision = revision;
    else this.#unleased.set(key, revision);
    this.#evict();
  }

  /** Resolves once there is room for the commit, which then stays until `signal` aborts. An abort also ends the wait. */
  lease(key: string, size: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const take = (): boolean => {
        const fits = this.#leases.has(key) || this.#leases.size === 0 || this.#leased + size <= this.#limits.leased;
        if (!fits) return false;
        this.#take(key, size);
        resolve();
        return true;
      };
      const end = (): void => {
        if (this.#waiting.delete(take)) resolve();
        else this.#release(key);
        this.#admitWaiting();
      };
      signal.addEventListener("abort", end, { once: true });
      this.#waiting.add(take);
      this.#admitWaiting();
    });
  }

  get #leased(): number {
    return [...this.#leases.values()].reduce((sum, { size }) => sum + size, 0);
  }

  #admitWaiting(): void {
    for (const take of this.#waiting) {
      if (!take()) return;
      this.#waiting.delete(take);
    }
  }

  #take(key: string, size: number): void {
    const lease = this.#leases.get(key) ?? { size, holders: 0, revision: this.#unleased.get(key) };
    lease.holders += 1;
    this.#leases.set(key, lease);
    this.#unleased.delete(key);
    this.#evict();
  }

  #release(key: string): void {
    const lease = this.#leases.get(key);
    if (!lease) return;
    lease.holders -= 1;
    if (lease.holders > 0) return;
    this.#leases.delete(key);
    if (lease.revision) this.set(key, lease.revision);
  }

  #evict(): void {
    const room = Math.max(0, this.#limits.all - this.#leased);
    while (this.#unleased.calculatedSize > room) this.#unleased.pop();
  }
}
