import type { Citation } from "../../debate/citation.ts";
import { furtherLines } from "../../text/place.ts";
import { findReferences, type Placed, type Reference } from "./references.ts";

/** One place, and the words that are said to be there. */
export type Claimed<Kind extends Citation = Citation> = Kind & { sure: boolean; quote?: string };

/** Such as `src/a.ts:9-18, 41-43`. The quote may be at any of the places. */
export interface CitationList {
  places: [Reference, ...Reference[]];
  quote?: string;
}

const MAX_QUOTE = 2_000;
const CONTEXT = 60;

// A false "not found" accuses an honest speaker, so words count as a quote only where the text plainly says so.
const VERB = "(?:which |that |it )?(?:[a-z]{3,12}ly )?(?:says|said|reads|states|contains|notes|warns|dit|говорит)";
const LEAD = new RegExp(String.raw`^\)?,? ?(${VERB})?(:)? ?`, "i");
const IN_MARKS = /^(?:"([^"\n]+)"|“([^”\n]+)”|«([^»\n]+)»)/;
const IN_CODE = /^`([^`\n]+)`/;
const IN_BLOCK = /^\n{1,2}(?: {0,3}```[^\n`]*\n([\s\S]+?)\n {0,3}```|((?:>[^\n]*\n?)+))/;
const ATTRIBUTED_AFTER = /(?:(?<![^\s(])"([^"\n]+)"|“([^“”\n]+)”) ?(?:\(|[—–] ?)$/;

/** The places where an argument cites lines of the repo, or puts words in the mouth of a file or an issue. */
export function findCitations(text: string, limit: number, known?: readonly string[]): CitationList[] {
  const lists: CitationList[] = [];
  const seen = new Set<string>();
  const isNew = (claim: Claimed): boolean => {
    const key = JSON.stringify({ ...claim, sure: undefined });
    return seen.size < limit && !seen.has(key) && Boolean(seen.add(key));
  };
  const references = findReferences(text, known);
  for (const [index, placed] of references.entries()) {
    // The label of a link is not a second citation.
    if (text.startsWith("](", placed.end) && references[index + 1]?.start === placed.end + 2) continue;
    const { start, end, ...reference } = placed;
    const hasLines = "lines" in reference && reference.lines;
    const { ranges, length } = furtherLines(hasLines ? text.slice(end, end + CONTEXT) : "");
    const quote =
      quoteAfter(text, { ...placed, end: end + length }) ?? quoteBefore(text, start, references[index - 1]?.end ?? 0);
    if (!quote && !isExact(reference)) continue;
    const places = [reference, ...ranges.map((lines) => ({ ...reference, lines }))];
    const [first, ...others] = places.filter((place) => isNew({ ...place, quote }));
    if (first) lists.push({ places: [first, ...others], quote });
    if (seen.size >= limit) break;
  }
  return lists;
}

/** Whether it can be checked with no quote. */
function isExact(citation: Citation): boolean {
  switch (citation.kind) {
    case "file":
    case "package":
      return citation.lines !== undefined;
    case "run":
      return true;
    case "issue":
      return citation.comment !== undefined;
    case "commit":
      return true;
  }
}

function quoteAfter(text: string, placed: Placed): string | undefined {
  const [lead = "", verb, colon] = LEAD.exec(text.slice(placed.end, placed.end + CONTEXT)) ?? [];
  const introduced = /according to $/i.test(text.slice(Math.max(0, placed.start - CONTEXT), placed.start));
  const hasLines = "lines" in placed && placed.lines !== undefined;
  if (!verb && !introduced && !(colon && (placed.kind === "file" || isExact(placed)))) return undefined;
  const rest = text.slice(placed.end + lead.length, placed.end + lead.length + MAX_QUOTE);
  // After a bare path and a colon, code is as likely a proposal as a quote.
  const match = IN_MARKS.exec(rest) ?? (verb || hasLines ? (IN_CODE.exec(rest) ?? IN_BLOCK.exec(rest)) : null);
  return wordsOf(match);
}

function quoteBefore(text: string, start: number, previousEnd: number): string | undefined {
  return wordsOf(ATTRIBUTED_AFTER.exec(text.slice(Math.max(previousEnd, start - MAX_QUOTE), start)));
}

function wordsOf(match: RegExpExecArray | null): string | undefined {
  const words = match?.slice(1).find(Boolean);
  return words && /[\p{L}\p{N}]/u.test(words) ? words.replace(/^> ?/gm, "").trim() : undefined;
}
