import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

const OPTIONS = {
  extensions: [gfm()],
  // The one transform finds links that GitHub does not make, and leaves nodes with no offsets.
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

const WITHOUT_BARE_LINKS = {
  ...OPTIONS,
  extensions: [...OPTIONS.extensions, { disable: { null: ["protocolAutolink", "wwwAutolink", "emailAutolink"] } }],
};

const MARKUP = /[[\]`~*<|\\&\n]|(?<![a-z\d])_|_(?![a-z\d])|www\.|:\/\/|[)!"'.,:;?]{2}/gi;
const CONTAINER_MARK = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)]|\[\^[^\]\n]{1,99}\]:)(?=[ \t]|$))/gy;
const MAX_DEPTH = 8;
const MAX_INDENT = 120;
const MAX_CONTAINERS = 3_000;
const MAX_MARKUP = 5_000;
const MAX_MARKUP_PAIRS = 500_000;

/**
 * The parser is quadratic in the markup of one paragraph and in the nesting of containers. This bounds both,
 * far above what anyone writes.
 */
export function isCheapToParse(markdown: string): boolean {
  let containers = 0;
  for (const line of markdown.split("\n")) {
    const marks = line.match(CONTAINER_MARK) ?? [];
    containers += marks.length;
    if (marks.length > MAX_DEPTH || marks.join("").length > MAX_INDENT) return false;
  }
  const counts = paragraphs(markdown).map(({ start, end }) => markdown.slice(start, end).match(MARKUP)?.length ?? 0);
  return (
    containers <= MAX_CONTAINERS &&
    counts.reduce((sum, count) => sum + count + 1, 0) <= MAX_MARKUP &&
    counts.reduce((sum, count) => sum + count ** 2, 0) <= MAX_MARKUP_PAIRS
  );
}

/** The runs of lines between blank ones. No inline syntax reaches from one into the next. */
export function paragraphs(markdown: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  for (const blank of markdown.matchAll(/\n(?: {0,3}>)*[ \t]*(?=\n)/g)) {
    spans.push({ start, end: blank.index });
    start = blank.index + blank[0].length;
  }
  return [...spans, { start, end: markdown.length }];
}

/** Every node of the syntax tree, in source order. Ask `isCheapToParse` first. */
export function parseNodes(markdown: string, { bareLinks = true }: { bareLinks?: boolean } = {}): Nodes[] {
  const nodes: Nodes[] = [];
  const pending: Nodes[] = [fromMarkdown(markdown, bareLinks ? OPTIONS : WITHOUT_BARE_LINKS)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    if ("children" in node) pending.push(...node.children.toReversed());
  }
  return nodes;
}

export function spanOf(node: Nodes): Span {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

export function sourceOf(node: Nodes, markdown: string): string {
  const { start, end } = spanOf(node);
  return markdown.slice(start, end);
}

/** Where edits overlap, the earlier one takes the place of both. */
export function applyEdits(source: string, edits: Edit[]): string {
  let result = "";
  let done = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    if (start >= done) result += source.slice(done, start) + text;
    done = Math.max(done, end);
  }
  return result + source.slice(done);
}

const LANGUAGES = new Set(
  `asm bash bat c c# c++ clojure cmake conf console cpp cs csharp css csv cue dart diff docker dockerfile dotenv elixir
  elm env erlang fish fsharp go golang gql gradle graphql groovy haskell hcl html http ini java javascript jinja js json
  json5 jsonc jsonl jsx julia kotlin kt latex lisp log lua make makefile markdown matlab md nginx nix none objc ocaml
  output patch perl php plain plaintext powershell prisma properties proto protobuf ps1 py python r rb regex rs ruby rust
  scala scheme scss sh shell solidity sql svelte swift terraform tex text tf toml ts tsx txt typescript vue xml yaml yml
  zig zsh`.split(/\s+/),
);

/** The words after an opening fence are never shown, and some (`mermaid`, `math`) replace the code with a picture. */
export function isPlainInfo(info: string): boolean {
  return info.trim() === "" || LANGUAGES.has(info.trim().toLowerCase());
}
