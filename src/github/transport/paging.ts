import type { Answer } from "./connection.ts";

export const PAGE_SIZE = 100;

export interface Paging {
  page: number;
  per_page: number;
}

export interface Page<T> {
  items: T[];
  /** The highest page that the reply points to, or its own number. */
  lastPage: number;
}

/** Asks for one page of a list. */
export type Pager<T> = (paging: Paging) => Promise<Answer<T[]>>;

export function lastPageOf({ headers }: Answer, page: number): number {
  const linked = [...(headers.link ?? "").matchAll(/[?&]page=(\d+)[^>]*>; rel="(?:next|last)"/g)];
  return Math.max(page, ...linked.map((match) => Number(match[1])));
}

export async function readPage<T>(pager: Pager<T>, page = 1, size = PAGE_SIZE): Promise<Page<T>> {
  const answer = await pager({ page, per_page: size });
  return { items: answer.data, lastPage: lastPageOf(answer, page) };
}

/** First page to last, for lists where an item missed under a concurrent deletion does no harm. */
export async function* eachPage<T>(pager: Pager<T>): AsyncGenerator<T[]> {
  for (let page = 1, lastPage = 1; page <= lastPage; page += 1) {
    const read = await readPage(pager, page);
    lastPage = read.lastPage;
    yield read.items;
  }
}

export async function readAll<T>(pager: Pager<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const items of eachPage(pager)) all.push(...items);
  return all;
}
