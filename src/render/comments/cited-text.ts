import { includesLines } from "../../debate/citation.ts";
import type { EventOf } from "../../debate/events.ts";
import type { Check } from "../../debate/evidence.ts";
import { type Basis, basisOf } from "../../debate/grounds.ts";
import { type Linkable, withLinks } from "../../markdown/quote-additions.ts";
import { removeGuards } from "../../markdown/quote-guards.ts";
import { PLACES, readPlace } from "../../text/place.ts";
import { sourceLink } from "../evidence.ts";
import { type View, whole } from "../view.ts";

/** Lines of a file, a name such as `commit:3f9a12c`, or an issue's number, which quoting gives a zero-width space. */
const CITATION = new RegExp(String.raw`(?<![\w/])(?:[a-z]+:[\da-f]{4,64}|#\u200b?\d+)\b|${PLACES.source}`, "gu");
/** What these hold is folded under the argument. */
const FOLDED: Basis[] = ["package", "run"];

function isWrittenAs({ cited }: Check, word: string): boolean {
  const { lines } = readPlace(cited);
  if (lines) return String(lines) === String(readPlace(word).lines) && includesLines(cited, word);
  // Either may give more of a commit's digits.
  return cited === word || (/^[a-z]+:/.test(word) && (cited.startsWith(word) || word.startsWith(cited)));
}

/** An argument's text with the citations that were found as links, and the checks that are left to list. */
export function linkCitations(
  view: View,
  { text, checks = [] }: EventOf<"argued" | "answered">,
): { passage?: string; listed?: Check[] } {
  const passage = whole(view, "text", text);
  if (checks.length === 0 || !view.room.extras) return { passage, listed: checks };
  const linked = new Set<Check>();
  const find = (words: string): Linkable[] =>
    [...words.matchAll(CITATION)].flatMap(({ 0: word, index }) => {
      const meant = checks.filter((check) => isWrittenAs(check, removeGuards(word)));
      const [{ url = undefined } = {}] = meant;
      // A link would also vouch for a quotation of the same lines that was not found.
      if (!url || meant.some((check) => check.result !== "verified" || check.url !== url)) return [];
      const link = (label: string): string => {
        for (const check of meant) linked.add(check);
        return sourceLink(view, label, url);
      };
      return { start: index, end: index + word.length, link };
    });
  const isShown = (check: Check): boolean =>
    linked.has(check) ||
    (check.result === "verified" && (FOLDED.includes(basisOf(check)) || (!!check.url && text.includes(check.url))));
  return { passage: withLinks(passage, find), listed: checks.filter((check) => !isShown(check)) };
}
