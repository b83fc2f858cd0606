import type { Code, Link, Nodes } from "mdast";
import { applyEdits, type Edit, isPlainInfo, paragraphs, sourceOf, spanOf } from "./markdown.ts";
import { GUARD, removeGuards } from "./quote-guards.ts";

// Two guards in a row occur nowhere else.
const ADDED_LINE_BREAK = /\u200b\u200b\n[> \t]*\u200b/g;

/** Takes the guards out of code and link addresses again, where they protect nothing and would spoil a copy. */
export function releaseCodeAndLinks(guarded: string, nodes: Nodes[]): string {
  const blocks = nodes.flatMap((node) => (node.type === "code" ? [releaseBlock(node, guarded)] : []));
  const inline = undisputedInlines(guarded, nodes).map((node) =>
    node.type === "link"
      ? releaseAddress(node, guarded)
      : { ...spanOf(node), text: removeGuards(sourceOf(node, guarded)) },
  );
  return applyEdits(guarded, [...blocks, ...inline]);
}

export function removeAddedLineBreaks(quoted: string): string {
  return quoted.replace(ADDED_LINE_BREAK, "");
}

/** An info string that is more than a language's name moves down into the block, where it can be read. */
function releaseBlock(node: Code, guarded: string): Edit {
  const span = spanOf(node);
  const text = removeGuards(sourceOf(node, guarded));
  const [, edge = "", info = ""] = /^(`{3,}|~{3,})(.*)/.exec(text) ?? [];
  if (!node.lang || isPlainInfo(info)) return { ...span, text };
  const indent = guarded.slice(guarded.lastIndexOf("\n", span.start) + 1, span.start).replace(/[^>\t]/g, " ");
  return { ...span, text: `${edge}${GUARD}${GUARD}\n${indent}${GUARD}${text.slice(edge.length)}` };
}

function releaseAddress(node: Link, guarded: string): Edit {
  const { start, end } = spanOf(node);
  const source = sourceOf(node, guarded);
  const label = source.startsWith("[") ? source.lastIndexOf("](") : 0;
  const address = source.slice(label);
  const isPlain = /^(?:\]\(|<)?https?:\/\/[a-z\d.-]+\//i.test(address);
  const text = isPlain ? address.replace(/(?<=[/=]@|[^&]#|gh-)\u200b/gi, "") : address;
  return { start: start + label, end, text };
}

/**
 * Code spans and links that every parser sees alike. After a stray backtick or bracket, or across lines and
 * table cells, GitHub's parser and this one can disagree about where they are, so there the guards stay.
 */
function undisputedInlines(guarded: string, nodes: Nodes[]): Nodes[] {
  const inlines = nodes.filter((node) => node.type === "inlineCode" || node.type === "link");
  const hasDelimiterRow = /^[-:|> \t]*$/m;
  return paragraphs(guarded).flatMap(({ start, end }) => {
    const within = inlines.filter((node) => spanOf(node).start >= start && spanOf(node).end <= end);
    const spans = within.filter((node) => node.type === "inlineCode").map((node) => sourceOf(node, guarded));
    const paragraph = guarded.slice(start, end);
    const mayBeTable = hasDelimiterRow.test(paragraph.replace(/^\n/, ""));
    const isDisputed =
      countBackticks(paragraph.replace(/^[> \t]*`{3,}\w*$/gm, "")) !== countBackticks(spans.join("")) ||
      spans.some((span) => span.includes("\n") || span.startsWith("```") || (mayBeTable && /(?<!\\)\|/.test(span))) ||
      /(?::\/\/|www\.)[^\s<)`]{0,400}`/i.test(paragraph.replace(/`[^`\n]*`/g, "`"));
    return isDisputed ? [] : within;
  });
}

function countBackticks(text: string): number {
  return text.split("`").length - 1;
}
