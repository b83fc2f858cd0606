import { Conditional, type KeptPager } from "./conditional.ts";
import { PAGE_SIZE } from "./paging.ts";

const MOST_PAGES = 10;

export interface Changes<T> {
  /** Newest first: the whole first page, and of the others what is new enough. */
  items: T[];
  /** False if more has changed than was read. */
  isWhole: boolean;
}

/** A list by time of last change, read again and again. While its first page is unchanged it costs no quota. */
export class ChangeList<T extends { updatedAt: number }> {
  readonly #pager: KeptPager<T>;
  readonly #firstPage = new Conditional();

  constructor(pager: KeptPager<T>) {
    this.#pager = pager;
  }

  /** Undefined if it is as last time. What changes meanwhile pushes items down, so one may come twice. */
  async since(time: number): Promise<Changes<T> | undefined> {
    const first = await this.#firstPage.read((headers) => this.#pager({ page: 1, per_page: PAGE_SIZE, headers }));
    if (!first) return undefined;
    const pages = [first];
    const goesOn = (): boolean => (pages.at(-1)?.[PAGE_SIZE - 1]?.updatedAt ?? Number.NEGATIVE_INFINITY) >= time;
    try {
      while (goesOn() && pages.length < MOST_PAGES) {
        pages.push((await this.#pager({ page: pages.length + 1, per_page: PAGE_SIZE, headers: {} })).data);
      }
    } catch (error) {
      this.forget();
      throw error;
    }
    const older = pages.slice(1).flat();
    return { items: [...first, ...older.filter(({ updatedAt }) => updatedAt >= time)], isWhole: !goesOn() };
  }

  /** The last answer was not acted on, so the next read must bring it again. */
  forget(): void {
    this.#firstPage.forget();
  }
}
