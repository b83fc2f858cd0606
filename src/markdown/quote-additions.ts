import type { Nodes } from "mdast";
import { applyEdits, type Edit, isCheapToParse, parseNodes, type Span, sourceOf, spanOf } from "./parse.ts";

// A quotation is the only stored copy of its text, so whatever Court adds to one must come out again exactly.

/** A word joiner, which marks each addition. Clean text has none. */
export const ADDED = "\u2060";

const LINK = /\u2060\[([^\u2060\n]+)\]\([^\s()\u2060]+\)\u2060/g;
const HEADLINE = /^> ### \u2060(.*)\u2060(?:\n> \u2060(?=(.)))?/m;
const LONGEST_HEADLINE = 200;
const SENTENCE_END = /(?<=[\p{L}\p{N})]{2}[.!?]) (?=\p{Lu})/u;

export function withoutAdditions(quoted: string): string {
  if (!quoted.includes(ADDED)) return quoted;
  return quoted
    .replace(LINK, "$1")
    .replace(HEADLINE, (_, headline: string, rest: string | undefined) => `> ${headline}${rest ? " " : ""}`);
}

/** Empty for text that had to be fenced, where nothing can be added. */
function blockquoteIn(quoted: string): Nodes[] {
  const nodes = isCheapToParse(quoted) ? parseNodes(quoted) : [];
  const start = nodes.findIndex(({ type }) => type === "blockquote");
  return start < 0 ? [] : nodes.slice(start);
}

/** Where a paragraph's first sentence ends, unless that is within code, a link or emphasis. */
function endOfLead(paragraph: Nodes, quoted: string): number {
  for (const child of "children" in paragraph ? paragraph.children : []) {
    const end = child.type === "text" ? sourceOf(child, quoted).search(SENTENCE_END) : -1;
    if (end >= 0) return spanOf(child).start + end;
  }
  return spanOf(paragraph).end;
}

/** Sets a quotation's first paragraph as a heading, or its first sentence where only that is short enough. */
export function withHeadline(quoted: string): string {
  const [, paragraph] = blockquoteIn(quoted);
  if (paragraph?.type !== "paragraph" || paragraph.position?.start.column !== 3) return quoted;
  const { start, end: endOfParagraph } = spanOf(paragraph);
  const end = endOfParagraph - start > LONGEST_HEADLINE ? endOfLead(paragraph, quoted) : endOfParagraph;
  const lead = quoted.slice(start, end);
  if (lead.length > LONGEST_HEADLINE || lead.includes("\n")) return quoted;
  const rest = end < endOfParagraph ? `\n> ${ADDED}${quoted.slice(end + 1)}` : quoted.slice(end);
  return `${quoted.slice(0, start)}### ${ADDED}${lead}${ADDED}${rest}`;
}

/** Words to link. `link` makes their Markdown. */
export interface Linkable extends Span {
  link(label: string): string;
}

/** Links what `find` names in a quotation's prose, and each code span that holds nothing else. */
export function withLinks(quoted: string, find: (words: string) => Linkable[]): string {
  const edits: Edit[] = [];
  let endOfLink = 0;
  const add = (start: number, end: number, { link }: Linkable): void => {
    const label = quoted.slice(start, end);
    const text = link(label);
    if (text !== label) edits.push({ start, end, text: `${ADDED}${text}${ADDED}` });
  };
  for (const node of blockquoteIn(quoted)) {
    const { start, end } = spanOf(node);
    if (node.type === "link") endOfLink = end;
    if (start < endOfLink) continue;
    if (node.type === "text") {
      for (const found of find(sourceOf(node, quoted))) add(start + found.start, start + found.end, found);
    } else if (node.type === "inlineCode") {
      const words = sourceOf(node, quoted).slice(1, -1);
      const whole = find(words).find((found) => found.end - found.start === words.length);
      if (whole) add(start, end, whole);
    }
  }
  return applyEdits(quoted, edits);
}
