import type { ReadExhibit } from "../../debate/evidence.ts";
import type { ExhibitView } from "../views/shapes.ts";

/** Room for the keys and flags around the parts that are measured. */
const WRAPPING = 100;

function sizeOf(value: unknown): number {
  return JSON.stringify(value).length + 1;
}

export function roomBeside(used: unknown, pageCharacters = Number.POSITIVE_INFINITY): number {
  return pageCharacters - sizeOf(used) - WRAPPING;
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

/** The longest start of `text`, near enough, whose JSON fits in `room`. It never ends inside a surrogate pair. */
function startOf(text: string, room: number): string {
  let part = text.slice(0, Math.max(0, room));
  while (part && sizeOf(part) > room) part = part.slice(0, Math.floor((part.length * room) / sizeOf(part)));
  return part.replace(/[\ud800-\udbff]$/, "");
}

export function excerpt({ content, ...exhibit }: ReadExhibit, number: number, room: number, offset = 0): ExhibitView {
  if (content === undefined) return { number, ...exhibit };
  const part = startOf(content.slice(offset), room - WRAPPING);
  const end = offset + part.length;
  return { number, ...exhibit, content: part, next_offset: end < content.length ? end : undefined };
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
