import { type Entry, type Gap, type IssueDebate, urlOf } from "../debate/state/debate.ts";
import { passage } from "../markdown/passage.ts";
import { quoteInline } from "../markdown/quote-inline.ts";
import { shorten } from "../text/clean.ts";
import { catalogueOf } from "./languages/catalogue.ts";
import type { Catalogue } from "./languages/en.ts";
import { link } from "./markup.ts";

/** How much of each part a comment shows. A passage, the only stored copy of a long text, is always whole. */
export interface Room {
  /** What a reader can do without, such as the map. */
  extras: boolean;
  /** The length of any one piece of outside text. */
  characters: number;
  /** The length of any one list. */
  items: number;
  /** Passages give up their Markdown for a fence, which adds the least to their length. */
  fenced?: boolean;
}

export interface Page {
  words: Catalogue;
  room: Room;
}

export interface View extends Page {
  debate: IssueDebate;
  now: number;
  /** The comment holds nothing but replies, so Court may edit a copied text out of it later. */
  retractable?: boolean;
  /** The text is for an exported document, so it needs none of the markers by which a comment is read back. */
  isExport?: boolean;
}

/** GitHub takes 65,536 characters, and a comment's hidden record needs 6,000 of them besides its events. */
export const VISIBLE_LIMIT = 65_536 - 6_000;

export const AMPLE: Room = { extras: true, characters: Number.POSITIVE_INFINITY, items: 50 };
const TIGHTER: Room[] = [
  { ...AMPLE, extras: false },
  { extras: false, characters: 1_000, items: 25 },
  { extras: false, characters: 300, items: 12 },
  { extras: false, characters: 100, items: 10 },
  { extras: false, characters: 40, items: 3, fenced: true },
  { extras: false, characters: 12, items: 0, fenced: true },
];

/** By default in the debate's own language, with ample room, and as of its opening. */
export function viewOf(debate: IssueDebate, given: Partial<Pick<View, "words" | "room" | "now">> = {}): View {
  const { words = catalogueOf(debate), room = AMPLE, now = debate.createdAt } = given;
  return { debate, words, room, now };
}

/** The fullest rendering that stays within `limit` UTF-16 units, or else the shortest. */
export function fit(limit: number, render: (room: Room) => string): string {
  let text = render(AMPLE);
  for (const room of TIGHTER) {
    if (text.length <= limit) break;
    text = render(room);
  }
  return text;
}

export function cutsText({ characters }: Room): boolean {
  return Number.isFinite(characters);
}

/** Outside text on one line, quoted, and cut to `most` characters or to the room there is. */
export function inline({ room }: Page, text: string, most: number = room.characters): string {
  return quoteInline(shorten(text, Math.min(most, room.characters)));
}

/** The only stored copy of a long text. */
export function whole({ room }: Page, name: "question" | "description" | "text", text: string): string {
  return passage(name, text, room.fenced ? 0 : undefined);
}

/** As many of `items` as there is room for, then how many were left out. */
export function some<Item>({ room, words }: Page, items: readonly Item[], show: (item: Item) => string): string[] {
  const shown = items.slice(0, room.items).map(show);
  return items.length > shown.length ? [...shown, words.more(items.length - shown.length)] : shown;
}

export function labelled({ words }: Page, label: string, text: string | false | undefined): string {
  return text ? words.labelled(label, text) : "";
}

/** No link for the comment being written, which has no address yet, nor for one that is gone. */
export function linkTo({ debate }: View, text: string, entry: Entry | Gap | undefined): string {
  if (!entry || entry.type === "gap" || entry.mark === "deleted") return text;
  const url = urlOf(debate, entry);
  return url === debate.url ? text : link(text, url);
}

export function entryAt({ debate }: View, seq: number | undefined): Entry | Gap | undefined {
  return debate.transcript.find((entry) => entry.seq === seq);
}
