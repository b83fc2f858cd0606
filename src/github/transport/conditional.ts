import type { Answer } from "./connection.ts";
import { GitHubError } from "./error.ts";
import { lastPageOf, PAGE_SIZE, type Paging } from "./paging.ts";

const NOT_MODIFIED = 304;

type Headers = Record<string, string>;

/** Asks for one page of a list, unless it is the one that `headers` name. */
export type KeptPager<T> = (request: Paging & { headers: Headers }) => Promise<Answer<T[]>>;

/** Undefined if GitHub says that the answer is still the one with `etag`. */
async function ifChanged<T>(
  etag: string | undefined,
  ask: (headers: Headers) => Promise<Answer<T>>,
): Promise<Answer<T> | undefined> {
  try {
    return await ask(etag ? { "if-none-match": etag } : {});
  } catch (error) {
    if (error instanceof GitHubError && error.status === NOT_MODIFIED) return undefined;
    throw error;
  }
}

/** One URL read again and again. It keeps only the ETag, and an unchanged answer costs no quota. */
export class Conditional {
  #etag: string | undefined;

  /** Undefined when nothing has changed since the last read. */
  async read<T>(ask: (headers: Headers) => Promise<Answer<T>>): Promise<T | undefined> {
    const answer = await ifChanged(this.#etag, ask);
    if (answer) this.#etag = answer.headers.etag;
    return answer?.data;
  }

  /** The last answer was not acted on, so the next read must bring it again. */
  forget(): void {
    this.#etag = undefined;
  }
}

/** A whole list read again and again. It keeps each page, and those that are unchanged cost no quota. */
export class KeptList<T> {
  readonly #ask: KeptPager<T>;
  #pages: Answer<T[]>[] = [];

  constructor(ask: KeptPager<T>) {
    this.#ask = ask;
  }

  async read(): Promise<T[]> {
    const pages: Answer<T[]>[] = [];
    for (let more = true; more; ) {
      const kept = this.#pages[pages.length];
      const paging = { page: pages.length + 1, per_page: PAGE_SIZE };
      const fresh = await ifChanged(kept?.headers.etag, (headers) => this.#ask({ ...paging, headers }));
      pages.push(fresh ?? kept ?? { data: [], headers: {} });
      // A full page stays unchanged while the list grows behind it.
      more = fresh ? lastPageOf(fresh, paging.page) > paging.page : kept?.data.length === PAGE_SIZE;
    }
    this.#pages = pages;
    return pages.flatMap(({ data }) => data);
  }
}
