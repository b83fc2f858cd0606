import type { Nodes } from "mdast";
import { isCheapToParse, isPlainInfo, parseNodes } from "./parse.ts";
import { withoutAdditions } from "./quote-additions.ts";
import { releaseCodeAndLinks, removeAddedLineBreaks } from "./quote-code.ts";
import { closesFence, fence, openingFence } from "./quote-fence.ts";
import {
  anyOf,
  GUARD,
  guardAddresses,
  isLivePath,
  MATH,
  MENTION_OR_NUMBER,
  mayHoldMath,
  redirectAddresses,
  removeGuards,
} from "./quote-guards.ts";
import { guardTables } from "./quote-tables.ts";

/** In UTF-16 units. The fenced form of any 20,000 code points fits. */
const DEFAULT_ROOM = 48_000;

const LABEL = String.raw`[\p{L}\p{N}\p{So}][^[\n]{0,20}\]`;
const ADDRESS = String.raw`\(https?://[a-z\d.-]+(?::\d+)?(?:[/?#](?:[^\s()<>\\\x60]|\([\w%,.-]*\)){0,2000})?\)`;

const SYNTAX = anyOf(
  MENTION_OR_NUMBER,
  /(?<=<)(?=[a-z/!?])(?!https?:\/\/)/, // HTML
  /(?<=&)(?=#|[a-z\d]{2,32};)(?!(?:amp|lt|gt|quot);)/, // entities, which can spell any of the others
  /(?<=!)(?=\[)/, // images
  /(?<=\[)(?=\\?!|\^|[\sx]\])/, // alerts, footnotes and task boxes
  /(?<=\])(?=:)/, // link definitions
  new RegExp(String.raw`(?<=\])(?=\()(?!(?<=${LABEL})${ADDRESS})`, "u"), // links, but for a label and a web address
);
const SYNTAX_AND_MATH = anyOf(SYNTAX, MATH);
const ODD_HOST = /:\/\/[\w.:@-]{0,99}[%\P{ASCII}]/u;
const FENCE = /(?:`{3,}|~{3,})(.*)/g;
const CODE_OR_LINK = /`|\t| {4}|:\/\//;

/**
 * Clean outside text as a block that Court can post: a blockquote that keeps its Markdown but mentions, references,
 * loads and hides nothing. Text that cannot be made safe that way, or not within `room`, is fenced.
 */
export function quote(text: string, room: number = DEFAULT_ROOM): string {
  const quoted = text.length < room ? blockquote(text) : undefined;
  return quoted !== undefined && quoted.length <= room ? quoted : fence(text);
}

/** The inverse of `quote`. */
export function unquote(quoted: string): string {
  const lines = removeAddedLineBreaks(withoutAdditions(quoted)).split("\n");
  const edge = openingFence(lines[0] ?? "");
  if (edge === undefined) return removeGuards(lines.map((line) => line.replace(/^> ?/, "")).join("\n"));
  return removeGuards(lines.slice(1, closesFence(lines.at(-1) ?? "", edge) ? -1 : undefined).join("\n"));
}

/** Guards everything first, which is safe however it parses, and then asks the parser where guards are needless. */
function blockquote(text: string): string | undefined {
  const guarded = guard(text)
    .replace(/^(?=.)/gm, " ")
    .replace(/^/gm, ">");
  if (!isCheapToParse(guarded)) return undefined;
  if (!needsParser(guarded)) return guarded;

  const nodes = parseNodes(guarded);
  const released = releaseCodeAndLinks(guarded, nodes);
  return (released === guarded ? nodes : parseNodes(released)).some(isUnsafe) ? undefined : released;
}

/** Most prose has no guard that could be in code or a link, and nothing that only the parser can judge. */
function needsParser(guarded: string): boolean {
  const infos = Array.from(guarded.matchAll(FENCE), ([, info = ""]) => info);
  if (!infos.every(isPlainInfo) || ODD_HOST.test(guarded)) return true;
  return guarded.split("\n").some((line) => line.includes(GUARD) && (infos.length > 0 || CODE_OR_LINK.test(line)));
}

function guard(text: string): string {
  const syntax = mayHoldMath(text) ? SYNTAX_AND_MATH : SYNTAX;
  return guardTables(redirectAddresses(guardAddresses(text.replace(syntax, GUARD))));
}

function isUnsafe(node: Nodes): boolean {
  switch (node.type) {
    case "html":
    case "image":
    case "definition":
    case "footnoteDefinition":
      return true;
    case "link":
      return Boolean(node.title) || leavesBacklink(node.url);
    case "listItem":
      // Parsers disagree on what belongs to an item whose first line is empty, and so on what is code.
      return typeof node.checked === "boolean" || node.children[0]?.position?.start.line !== node.position?.start.line;
    case "code":
      return Boolean(node.meta) || !isPlainInfo(node.lang?.replaceAll(GUARD, "") ?? "");
    case "table":
      return node.children.some((row) => row.children.length > (node.align?.length ?? 0));
    default:
      return false;
  }
}

function leavesBacklink(address: string): boolean {
  if (address.includes(`${GUARD}hub.`) || !URL.canParse(address)) return false;
  const { hostname, pathname } = new URL(address);
  return /^(?:www\.)?github\.com\.?$/.test(hostname) && isLivePath(pathname);
}
