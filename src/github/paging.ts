import { z } from "zod";
import type { Call, Connection } from "./connection.ts";

export const PAGE_SIZE = 100;

export interface Page<T> {
  items: T[];
  /** The highest page that the reply points to, or its own number. */
  lastPage: number;
}

export type PagedCall = (paging: { page: number; per_page: number }) => Call;

export async function readPage<T>(
  github: Connection,
  item: z.ZodType<T>,
  call: PagedCall,
  page = 1,
  size = PAGE_SIZE,
): Promise<Page<T>> {
  const { data, headers } = await github.answer(z.array(item), call({ page, per_page: size }));
  const linked = [...(headers.link ?? "").matchAll(/[?&]page=(\d+)[^>]*>; rel="(?:next|last)"/g)];
  return { items: data, lastPage: Math.max(page, ...linked.map((match) => Number(match[1]))) };
}

/** First page to last, for lists where an item missed under a concurrent deletion does no harm. */
export async function* eachPage<T>(github: Connection, item: z.ZodType<T>, call: PagedCall): AsyncGenerator<T[]> {
  for (let page = 1, lastPage = 1; page <= lastPage; page += 1) {
    const read = await readPage(github, item, call, page);
    lastPage = read.lastPage;
    yield read.items;
  }
}

export async function readAll<T>(github: Connection, item: z.ZodType<T>, call: PagedCall): Promise<T[]> {
  const all: T[] = [];
  for await (const items of eachPage(github, item, call)) all.push(...items);
  return all;
}
