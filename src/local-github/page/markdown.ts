import type { Element, ElementContent, Parents, RootContent } from "hast";
import { raw } from "hast-util-raw";
import { sanitize } from "hast-util-sanitize";
import { toHtml } from "hast-util-to-html";
import { LRUCache } from "lru-cache";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { newlineToBreak } from "mdast-util-newline-to-break";
import { toHast } from "mdast-util-to-hast";
import { gfm } from "micromark-extension-gfm";

const ALERT = /^\[!(note|tip|important|warning|caution)\]$/i;
const REFERENCE =
  /(?<![\w/])(?:@[a-z\d][a-z\d-]{0,38}|(?:(?<repo>[a-z\d-]{1,39}\/[\w.-]{1,100})?#|GH-)(?<number>\d+))\b/gi;

/** Characters. */
const WORDY_ROW = 60;

const cache = new LRUCache<string, string>({
  maxSize: 20_000_000,
  sizeCalculation: (html, key) => html.length + key.length,
});

/**
 * Safe HTML for Markdown. Given the repository of a comment, it also does what GitHub does only in comments: keeps
 * line breaks, and marks mentions and references.
 */
export function renderMarkdown(source: string, commentRepo?: string): string {
  const key = `${commentRepo ?? ""}\n${source}`;
  const html = cache.get(key) ?? renderOrShowSource(source.replace(/\r\n?/g, "\n"), commentRepo);
  cache.set(key, html);
  return html;
}

function renderOrShowSource(source: string, commentRepo: string | undefined): string {
  try {
    const markdown = fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
    if (commentRepo) newlineToBreak(markdown);
    const tree = sanitize(raw(toHast(markdown, { allowDangerousHtml: true, clobberPrefix: "" }), { tagfilter: true }));
    // What follows the sanitiser adds only markup of our own, which a comment therefore cannot forge.
    if (tree.type === "root") {
      for (const node of tree.children) if (node.type === "element") markAlert(node);
      markLinks(tree, commentRepo);
      for (const table of elementsIn(tree, "table")) markWordyTable(table);
    }
    return toHtml(tree);
  } catch {
    // Nesting deep enough to overflow the stack must not take the rest of the issue with it.
    return toHtml(element("pre", {}, source));
  }
}

function element(tagName: string, properties: Element["properties"], text: string): Element {
  return { type: "element", tagName, properties, children: [{ type: "text", value: text }] };
}

function markAlert(quote: Element): void {
  const paragraph = quote.children.find((child) => child.type === "element");
  if (quote.tagName !== "blockquote" || paragraph?.tagName !== "p") return;
  const [first, next] = paragraph.children;
  if (first?.type !== "text") return;
  const [marker = "", ...rest] = first.value.split("\n");
  const kind = ALERT.exec(marker)?.[1]?.toLowerCase();
  const breakFollows = next?.type === "element" && next.tagName === "br";
  if (!kind || (rest.length === 0 && next && !breakFollows)) return;
  if (rest.length > 0) first.value = rest.join("\n");
  else paragraph.children.splice(0, 2);
  quote.properties.className = ["alert", kind];
  quote.children.unshift(element("p", { className: ["alert-title"] }, kind));
}

function elementsIn(parent: Parents, ...tagNames: string[]): Element[] {
  return parent.children.flatMap((node) => {
    if (node.type !== "element") return [];
    return tagNames.includes(node.tagName) ? [node] : elementsIn(node, ...tagNames);
  });
}

function textOf(node: ElementContent): string {
  return node.type === "element" ? node.children.map(textOf).join("") : node.value;
}

/** Sentences side by side do not fit a phone, so there each cell goes on a line of its own, under its column's name. */
function markWordyTable(table: Element): void {
  const [head = [], ...rows] = elementsIn(table, "tr").map((row) => elementsIn(row, "th", "td"));
  if (head.length < 3 || !rows.some((cells) => cells.map(textOf).join("").length > WORDY_ROW)) return;
  table.properties.className = ["wordy"];
  const columns = head.map((cell) => textOf(cell).slice(0, WORDY_ROW));
  for (const cells of rows) for (const [index, cell] of cells.entries()) cell.properties.dataColumn = columns[index];
}

function markLinks(parent: Parents, commentRepo: string | undefined): void {
  for (const node of parent.children) {
    if (node.type !== "element") continue;
    const { href } = node.properties;
    // The sanitiser prefixes every id, so links to footnotes have to follow.
    if (typeof href === "string" && /^#fn(ref)?-/.test(href)) node.properties.href = `#user-content-${href.slice(1)}`;
    // A comment may have been written while the page had another port, or by `court ask` with none.
    const path = typeof href === "string" ? href.replace(/^http:\/\/127\.0\.0\.1:\d+/, "") : "";
    if (commentRepo && path.startsWith(`/${commentRepo}/`)) node.properties.href = path;
    if (!["a", "code", "pre"].includes(node.tagName)) markLinks(node, commentRepo);
  }
  if (!commentRepo) return;
  parent.children = parent.children.flatMap((node): RootContent[] =>
    node.type === "text" ? markReferences(node.value, commentRepo) : [node],
  );
}

function markReferences(text: string, commentRepo: string): ElementContent[] {
  const nodes: ElementContent[] = [];
  let end = 0;
  for (const { 0: match, index, groups: { repo = commentRepo, number } = {} } of text.matchAll(REFERENCE)) {
    nodes.push(
      { type: "text", value: text.slice(end, index) },
      number
        ? element("a", { className: ["issue-link"], href: `/${repo}/issues/${number}` }, match)
        : element("span", { className: ["user-mention"] }, match),
    );
    end = index + match.length;
  }
  return [...nodes, { type: "text", value: text.slice(end) }];
}
