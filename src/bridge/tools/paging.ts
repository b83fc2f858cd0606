import type { ReadExhibit } from "../../debate/evidence.ts";
import type { ExhibitView } from "../views/shapes.ts";

/** Room for the keys and flags around the parts that are measured. */
const WRAPPING = 100;

function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value)) + 1;
}

export function roomBeside(used: unknown, pageBytes = Number.POSITIVE_INFINITY): number {
  return pageBytes - sizeOf(used) - WRAPPING;
}

/** What `excerpts` needs even if it shows nothing of any. */
export function leastRoomFor(exhibits: unknown[]): number {
  return exhibits.length * WRAPPING;
}

/** The leading items that fit in `room`, and always the first. */
export function fitting<Item>(items: Item[], room: number): Item[] {
  let left = room;
  const over = items.findIndex((item) => {
    left -= sizeOf(item);
    return left < 0;
  });
  return over < 0 ? items : items.slice(0, Math.max(1, over));
}

/** As much of `text` from `offset` on, near enough, as fits in `room` as JSON. It never ends inside a surrogate pair. */
export function partOf(text: string, room: number, offset = 0): { part: string; nextOffset?: number } {
  let part = text.slice(offset, offset + Math.max(0, room));
  while (part && sizeOf(part) > room) part = part.slice(0, Math.floor((part.length * room) / sizeOf(part)));
  part = part.replace(/[\ud800-\udbff]$/, "");
  const end = offset + part.length;
  return { part, nextOffset: end < text.length ? end : undefined };
}

export function excerpt({ content, ...exhibit }: ReadExhibit, number: number, room: number, offset = 0): ExhibitView {
  if (content === undefined) return { number, ...exhibit };
  const { part, nextOffset } = partOf(content, room - WRAPPING, offset);
  return { number, ...exhibit, content: part, next_offset: nextOffset };
}

/** Shares `room` evenly, passing on what a short exhibit does not need. */
export function excerpts(exhibits: ReadExhibit[], room: number): ExhibitView[] {
  const shortestFirst = [...exhibits.entries()].sort(([, a], [, b]) => sizeOf(a) - sizeOf(b));
  let left = room;
  const views = shortestFirst.map(([index, exhibit], done) => {
    const view = excerpt(exhibit, index + 1, left / (exhibits.length - done));
    left -= sizeOf(view.content ?? "") + WRAPPING;
    return view;
  });
  return views.sort((a, b) => a.number - b.number);
}
