import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 5;

/** Long work on the one thread, in slices, so that other debates are served in between. */
export class TimeSlices {
  #worked = 0;
  #sliceBegan = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#sliceBegan >= SLICE_MS;
  }

  /** In finished slices, without the time that others took. */
  get workedMs(): number {
    return this.#worked;
  }

  async giveWay(): Promise<void> {
    this.#worked += performance.now() - this.#sliceBegan;
    await nextTurn();
    this.#sliceBegan = performance.now();
  }

  /** The items, with the wait for each left out of the work. */
  async *between<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
    for await (const item of items) {
      this.#sliceBegan = performance.now();
      yield item;
      this.#worked += performance.now() - this.#sliceBegan;
    }
  }
}
