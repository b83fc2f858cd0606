import type { Lines } from "./references.ts";
import { findReferences, type Placed, type Reference } from "./references.ts";

export type Citation = Reference & { quote?: string };

const MAX_QUOTE = 2_000;
const CONTEXT = 60;

// A false "not found" accuses an honest speaker, so words count as a quote only where the text plainly says so.
const VERB = "(?:which |that |it )?(?:[a-z]{3,12}ly )?(?:says|said|reads|states|contains|notes|warns|dit|говорит)";
const LEAD = new RegExp(String.raw`^\)?,? ?(${VERB})?(:)? ?`, "i");
const IN_MARKS = /^(?:"([^"\n]+)"|“([^”\n]+)”|«([^»\n]+)»)/;
const IN_CODE = /^`([^`\n]+)`/;
const IN_BLOCK = /^\n{1,2}(?: {0,3}```[^\n`]*\n([\s\S]+?)\n {0,3}```|((?:>[^\n]*\n?)+))/;
const RANGES = /^(?:, ?\d{1,7}(?:[-–]\d{1,7})?)+(?=[);`]|\.(?:\s|$)|$)/;
const ATTRIBUTED_AFTER = /(?:(?<![^\s(])"([^"\n]+)"|“([^“”\n]+)”) ?(?:\(|[—–] ?)$/;

/** The places where an argument cites lines of the repo, or puts words in the mouth of a file or an issue. */
export function findCitations(text: string, limit: number, known?: readonly string[]): Citation[] {
  const citations = new Map<string, Citation>();
  const references = findReferences(text, known);
  for (const [index, placed] of references.entries()) {
    // The label of a link is not a second citation.
    if (text.startsWith("](", placed.end) && references[index + 1]?.start === placed.end + 2) continue;
    const { start, end, ...reference } = placed;
    const quote = quoteAfter(text, placed) ?? quoteBefore(text, start, references[index - 1]?.end ?? 0);
    if (!quote && !(reference.kind === "file" ? reference.lines : reference.comment)) continue;
    const citation = { ...reference, quote };
    for (const each of [citation, ...furtherRanges(text, placed)]) {
      citations.set(JSON.stringify({ ...each, sure: undefined }), each);
    }
    if (citations.size >= limit) break;
  }
  return [...citations.values()].slice(0, limit);
}

/** The 41-43 of "src/a.ts:9-18, 41-43". */
function furtherRanges(text: string, { start: _, end, ...reference }: Placed): Citation[] {
  if (reference.kind !== "file" || !reference.lines) return [];
  const list = RANGES.exec(text.slice(end, end + CONTEXT))?.[0] ?? "";
  return [...list.matchAll(/(\d+)(?:[-–](\d+))?/g)].map(([, first, last = first]) => ({
    ...reference,
    lines: [Number(first), Number(last)],
  }));
}

function quoteAfter(text: string, placed: Placed): string | undefined {
  const [lead = "", verb, colon] = LEAD.exec(text.slice(placed.end, placed.end + CONTEXT)) ?? [];
  const introduced = /according to $/i.test(text.slice(Math.max(0, placed.start - CONTEXT), placed.start));
  const hasLines = placed.kind === "file" && placed.lines !== undefined;
  if (!verb && !introduced && !(colon && (placed.kind === "file" || placed.comment))) return undefined;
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

/** Whether `source` holds `quote`, whatever its wrapping, comment marks or quote marks. "…" stands for anything. */
export function holdsQuote(source: string, quote: string): boolean {
  const text = fold(source);
  let from = 0;
  for (const part of quote.split(/\[?(?:…|\.{3})\]?/)) {
    const words = fold(part).replace(/[.,;]$/, "");
    const at = text.indexOf(words, from);
    if (at < 0) return false;
    from = at + words.length;
  }
  return true;
}

/** The fewest lines of `source` that hold `quote`, which it must. */
export function linesHolding(source: string, quote: string): Lines {
  const lines = source.split("\n");
  const least = (isEnough: (count: number) => boolean, most: number): number => {
    let [low, high] = [0, most];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      [low, high] = isEnough(middle) ? [low, middle] : [middle, high];
    }
    return high;
  };
  const last = least((count) => holdsQuote(lines.slice(0, count).join("\n"), quote), lines.length);
  return [last + 1 - least((count) => holdsQuote(lines.slice(last - count, last).join("\n"), quote), last), last];
}

function fold(text: string): string {
  return text
    .replace(/^[ \t]*(?:\/\/+|\/\*+|[*#>]+|--)/gm, " ")
    .replace(/[“”‘’']/g, '"')
    .replace(/`|\*\*/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}
