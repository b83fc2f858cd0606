import type { Nodes } from "mdast";
import { applyEdits, type Edit, isCheapToParse, isPlainInfo, parseNodes, sourceOf, spanOf } from "./parse.ts";
import { undisputedInlines } from "./quote-code.ts";
import { guardTables } from "./quote-tables.ts";

// Each alternative runs to the end of the text if nothing closes it, as it does in a browser.
const HTML = new RegExp(
  [
    String.raw`<!--(?:-?>|[\s\S]*?(?:-->|$))`,
    String.raw`<(svg|math|noscript|template|video|audio|rp)(?=[\s/>])[\s\S]*?(?:</\1>|$)`,
    "<[!?][^>]*>?",
    String.raw`<(/?[a-z][^\s/>]*)(?:=\s*"[^"]*"?|=\s*'[^']*'?|\n[ \t>]*|[^>])*>?`,
    "</[^>]*>?",
  ].join("|"),
  "gi",
);

const SHOWN_TAGS = new Set(
  `a b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li ol p pre q s samp span strike
  strong sub summary sup table tbody td tfoot th thead tr tt ul var`.split(/\s+/),
);

const MAY_HIDE = /[<|]|```|~~~|\][(:]/;
const BARE_LINK = /(?::\/\/|www\.)[^ \t\n<]*/gi;
const TITLE_AFTER_OPEN_BRACKET =
  /(?=["'(])(?<=\]\(\S{0,200}\([^\s)]{0,200}\s{1,9})(?:"[^"]*"|'[^']*'|\([^()]*\))(?=\s*\))/g;
const TEX_THAT_HIDES = /\\(?=[hv]?phantom\b)/;

/** Markdown without the parts that its page does not show. */
export function withoutHiddenText(markdown: string): string {
  if (!MAY_HIDE.test(markdown) && !TEX_THAT_HIDES.test(markdown)) return markdown;
  if (!isCheapToParse(markdown)) return withoutAnythingSuspect(markdown);
  const edits = readingsOf(markdown).flatMap((nodes) => [
    ...hiddenIn(nodes, markdown),
    ...commentsInDisputedCode(nodes, markdown),
    ...titlesAfterOpenBrackets(nodes, markdown),
  ]);
  return applyEdits(markdown, edits);
}

/** Parsers differ on whether a bare link swallows the markup that touches it. Such text is read each way. */
function readingsOf(markdown: string): Nodes[][] {
  // To GitHub a pipe after any backslash, even an escaped one, is no cell border.
  const source = markdown.replaceAll("\\\\|", "\\\\/");
  const nodes = parseNodes(source);
  const isInCode = within(nodes, "inlineCode", "code");
  const swallowed = source.replace(BARE_LINK, (link, at: number) =>
    isInCode(at) ? link : link.replace(/[`[\]\\]/g, "/"),
  );
  if (swallowed === source) return [nodes];
  return [nodes, parseNodes(swallowed), parseNodes(source, { bareLinks: false })];
}

function within(nodes: Nodes[], ...types: Nodes["type"][]): (offset: number) => boolean {
  const spans = nodes.filter((node) => types.includes(node.type)).map(spanOf);
  return (offset) => spans.some(({ start, end }) => start <= offset && offset < end);
}

/** GitHub takes an address with an unclosed parenthesis for a link, and so hides its title. This parser does not. */
function titlesAfterOpenBrackets(nodes: Nodes[], markdown: string): Edit[] {
  const isInCode = within(nodes, "inlineCode", "code");
  return Array.from(markdown.matchAll(TITLE_AFTER_OPEN_BRACKET))
    .filter(({ index }) => !isInCode(index))
    .map(({ index, 0: title }) => ({ start: index, end: index + title.length, text: "" }));
}

function commentsInDisputedCode(nodes: Nodes[], markdown: string): Edit[] {
  const undisputed = new Set(undisputedInlines(markdown, nodes));
  return nodes
    .filter((node) => node.type === "inlineCode" && node.value.includes("<!--") && !undisputed.has(node))
    .map((node) => ({ ...spanOf(node), text: sourceOf(node, markdown).replace(/<!--.*?(?:-->|$)/gs, "") }));
}

function hiddenIn(nodes: Nodes[], markdown: string): Edit[] {
  const used = new Set(nodes.flatMap((node) => (node.type.endsWith("Reference") ? [referenceKey(node)] : [])));
  const edits: Edit[] = [];
  const isInHtml = within(nodes, "html");
  let hiddenUntil = 0;
  for (const node of nodes) {
    const found =
      node.type === "html" ? hiddenHtml(node, markdown, hiddenUntil, isInHtml) : hiddenParts(node, markdown, used);
    if (node.type === "html") hiddenUntil = found.at(-1)?.end ?? hiddenUntil;
    edits.push(...found);
  }
  return edits;
}

function referenceKey(node: Nodes): string {
  return "identifier" in node ? `${node.type.startsWith("footnote") ? "^" : ""}${node.identifier}` : "";
}

function hiddenParts(node: Nodes, markdown: string, used: Set<string>): Edit[] {
  const span = spanOf(node);
  const replaced = (text: string): Edit[] => [{ ...span, text }];
  switch (node.type) {
    case "definition":
      // Only the first definition of a name is used.
      if (!used.delete(referenceKey(node))) return replaced("");
      return node.title || /\s/.test(node.url) ? replaced(`[${node.label}]: ${address(node.url)}`) : [];
    case "footnoteDefinition":
      return used.delete(referenceKey(node)) ? [] : replaced("");
    case "image":
      return replaced(`![](${address(node.url)})`);
    case "imageReference":
      return replaced(`![][${node.label}]`);
    case "link": {
      const last = node.children.at(-1);
      if (!last || node.children.every((child) => sourceOf(child, markdown).trim() === "")) return replaced("");
      const hasWords = node.title || /\s/.test(node.url);
      return hasWords ? [{ start: spanOf(last).end, end: span.end, text: `](${address(node.url)})` }] : [];
    }
    case "code": {
      const [line = "", edge = "", info = ""] = /^(`{3,}|~{3,})(.*)/.exec(sourceOf(node, markdown)) ?? [];
      if (!node.lang || isPlainInfo(info)) return [];
      return [
        { start: span.start, end: span.start + line.length, text: edge + (isPlainInfo(node.lang) ? node.lang : "") },
      ];
    }
    case "table":
      return node.children.flatMap((row) => {
        const surplus = row.children[node.align?.length ?? 0];
        return surplus ? [{ start: spanOf(surplus).start, end: spanOf(row).end, text: "|" }] : [];
      });
    case "text":
      return TEX_THAT_HIDES.test(node.value) ? replaced(withoutPhantoms(sourceOf(node, markdown))) : [];
    default:
      return [];
  }
}

/** An address with spaces is a place to keep words, not to go to. */
function address(url: string): string {
  return /\s/.test(url) ? "" : url;
}

function withoutPhantoms(text: string): string {
  return text.replace(/\\[hv]?phantom\b[^$]*/g, "");
}

function hiddenHtml(node: Nodes, markdown: string, from: number, isInHtml: (offset: number) => boolean): Edit[] {
  const { start, end } = spanOf(node);
  const edits: Edit[] = [];
  const html = new RegExp(HTML, "iy");
  for (let at = markdown.indexOf("<", Math.max(start, from)); at !== -1 && at < end; ) {
    html.lastIndex = at;
    const match = html.exec(markdown);
    const last = at + (match?.[0].length ?? 1) - 1;
    // Outside HTML a closing bracket is escaped, and closes nothing.
    const after = last < end || isInHtml(last) ? last + 1 : markdown.length;
    // An instruction or CDATA section is hidden to its own end, whatever brackets it holds.
    const isWhole = at === start && /^<(?:\?|!\[)/.test(match?.[0] ?? "");
    if (match) edits.push({ start: at, end: isWhole ? Math.max(end, after) : after, text: shownTag(match[2]) });
    at = markdown.indexOf("<", after);
  }
  return edits;
}

/** A tag that has a visible effect stays, without its attributes. */
function shownTag(name: string | undefined): string {
  return name && SHOWN_TAGS.has(name.replace("/", "").toLowerCase()) ? `<${name}>` : "";
}

/** For text too tangled to parse: drops whatever might be hidden, in code or not. */
function withoutAnythingSuspect(markdown: string): string {
  const text = withoutPhantoms(markdown)
    .replace(HTML, "")
    .replace(/!\[[^\]]*/g, "![")
    .replace(/\]\((?![^\s()]{1,2000}\))[\s\S]*?(?:\n\n|$)/g, "]\n\n")
    .replace(/(```|~~~)([^`~\n].*)/g, (line, edge: string, info: string) => (isPlainInfo(info) ? line : edge));
  return text
    .split("\n\n")
    .filter((block) => !block.includes("]:") && guardTables(block) === block)
    .join("\n\n");
}
