import type { Code, Link, Nodes } from "mdast";
import { applyEdits, type Edit, isPlainInfo, paragraphs, type Span, sourceOf, spanOf } from "./parse.ts";
import { GUARD, removeGuards } from "./quote-guards.ts";

// Two guards in a row occur nowhere else.
const ADDED_LINE_BREAK = /\u200b\u200b\n[> \t]*\u200b/g;
const FENCE_LINE = /^[> \t]*`{3,}\w*$/gm;
const DELIMITER_ROW = /^[-:|> \t]+$/m;
const BARE_LINK_INTO_MARKUP = /(?::\/\/|www\.)(?:[^ \t\n<]{400}|[^ \t\n<]{0,400}[[\]])/i;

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
  const text = isPlain ? address.replace(/(?<=[/=]@|[^&]#|gh-)\u200b|\u200b(?=\$)/gi, "") : address;
  return { start: start + label, end, text };
}

/** The code spans and links of the paragraphs where every parser finds the same ones. Elsewhere the guards stay. */
export function undisputedInlines(guarded: string, nodes: Nodes[]): Nodes[] {
  const pending = nodes.filter((node) => node.type === "inlineCode" || node.type === "link");
  return paragraphs(guarded).flatMap((paragraph) => {
    const next = pending.findIndex((node) => spanOf(node).start >= paragraph.end);
    const inlines = pending.splice(0, next === -1 ? pending.length : next);
    return inlines.length === 0 || isDisputed(guarded, paragraph, inlines) ? [] : inlines;
  });
}

/** GitHub's parser and this one can disagree after a stray backtick, across lines and cells, and on a bare link's end. */
function isDisputed(guarded: string, { start, end }: Span, inlines: Nodes[]): boolean {
  const paragraph = guarded.slice(start, end).replace(/^\n/, "");
  const spans = inlines.filter((node) => node.type === "inlineCode").map((node) => sourceOf(node, guarded));
  if (countBackticks(paragraph.replace(FENCE_LINE, "")) !== countBackticks(spans.join(""))) return true;
  if (spans.some((span) => span.includes("\n") || span.startsWith("```"))) return true;
  if (DELIMITER_ROW.test(paragraph) && spans.some((span) => /(?<!\\)\|/.test(span))) return true;

  const collapsed = inlines
    .filter((node) => node.type === "inlineCode" || guarded[spanOf(node).start] === "[")
    .map((node) => ({ start: spanOf(node).start - start, end: spanOf(node).end - start, text: "[" }));
  return BARE_LINK_INTO_MARKUP.test(applyEdits(guarded.slice(start, end), collapsed));
}

function countBackticks(text: string): number {
  return text.split("`").length - 1;
}
