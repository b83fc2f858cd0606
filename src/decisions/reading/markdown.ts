import type { Nodes } from "mdast";
import { applyEdits, isCheapToParse, paragraphs, parseNodes } from "../../markdown/parse.ts";
import { type Block, fieldsOfTable, type Located } from "./blocks.ts";

const BADGE = /\/badge\/status-([a-z_]+)-/i;

function withoutTags(html: string): string {
  return html.replace(/<!--[\s\S]*?(?:-->|$)|<[^<>]*>/g, (tag) =>
    /^<br/i.test(tag) ? " · " : tag.replace(/[^\n]/g, ""),
  );
}

function textOf(node: Nodes): string {
  if (node.type === "delete") return "";
  if (node.type === "break") return "\n";
  if (node.type === "html") return withoutTags(node.value);
  if (node.type === "image") {
    const [, status] = BADGE.exec(node.url) ?? [];
    return status ? `Status: ${status.replaceAll("_", " ")}` : "";
  }
  if ("children" in node) return node.children.map(textOf).join("");
  return "value" in node ? node.value : "";
}

function located(node: Nodes): Located {
  return { text: textOf(node), line: (node.position?.start.line ?? 1) - 1 };
}

/** A table that lacks its rule, which the parser takes for a paragraph. */
function pipeRows({ text, line }: Located): Located[][] {
  return text.split("\n").map((row, offset) =>
    row
      .split("|")
      .slice(1)
      .map((cell) => ({ text: cell.trim(), line: line + offset })),
  );
}

function htmlRows({ text, line }: Located): Located[][] {
  const rows: Located[][] = [];
  let at = line;
  for (const part of text.split(/(?=<t[rdh]\b)/i)) {
    if (/^<tr/i.test(part)) rows.push([]);
    else rows.at(-1)?.push({ text: withoutTags(part).trim(), line: at });
    at += part.split("\n").length - 1;
  }
  return rows;
}

function blocksIn(node: Nodes, kind: "paragraph" | "item"): Block[] {
  switch (node.type) {
    case "heading":
      return [{ ...located(node), kind: "heading", depth: node.depth, lastLine: (node.position?.end.line ?? 1) - 1 }];
    case "paragraph": {
      const paragraph = located(node);
      return /^\|.*\|/.test(paragraph.text) ? fieldsOfTable(pipeRows(paragraph)) : [{ ...paragraph, kind }];
    }
    case "html": {
      const html = { ...located(node), kind };
      return /<tr\b/i.test(node.value) ? fieldsOfTable(htmlRows({ text: node.value, line: html.line })) : [html];
    }
    case "table":
      return fieldsOfTable(node.children.map((row) => row.children.map(located)));
    case "listItem":
      // An empty box is a choice that was not made.
      return node.checked === false ? [] : node.children.flatMap((child) => blocksIn(child, "item"));
    case "blockquote":
      // The headings of a quoted text are not the record's.
      return node.children.flatMap((child) =>
        child.type === "heading" ? { ...located(child), kind } : blocksIn(child, kind),
      );
    case "root":
    case "list":
      return node.children.flatMap((child) => blocksIn(child, kind));
    default:
      return [];
  }
}

/** Blanks the paragraphs that would hold up the parser, such as a huge table, and if need be drops the end. */
function affordable(markdown: string): string {
  if (isCheapToParse(markdown)) return markdown;
  const edits = paragraphs(markdown).flatMap((span) => {
    const source = markdown.slice(span.start, span.end);
    return isCheapToParse(source) ? [] : { ...span, text: source.replace(/[^\n]/g, "") };
  });
  let kept = applyEdits(markdown, edits);
  while (!isCheapToParse(kept)) kept = kept.slice(0, kept.length / 2);
  return kept;
}

export function markdownBlocks(markdown: string): Block[] {
  return parseNodes(affordable(markdown))
    .slice(0, 1)
    .flatMap((root) => blocksIn(root, "paragraph"));
}
