import { cleanLine } from "../text/clean.ts";
import { anyOf, GUARD, guardAddresses, MATH, MENTION_OR_NUMBER, mayHoldMath } from "./quote-guards.ts";

const TITLE_LENGTH = 256;

const SYNTAX = anyOf(
  MENTION_OR_NUMBER,
  /(?<=<)(?=\S)/, // HTML
  /(?<=&)(?=#|[a-z\d]{2,32};)/, // entities
  /(?<=\[)(?=!|[ x]\])/, // alerts and task boxes
  /(?<=:)(?=\/\/)|(?<=www)(?=\.)/, // bare links, which would swallow the escapes and the court's words after them
);
const PUNCTUATION = /[\\`*~[\]|]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const SIMPLE_CODE_SPAN = /(?<![`$])(`[^`|\\ ](?:(?!\]:)[^`|\\])*`)(?![`$])/;
const OPENS_A_BLOCK = /^(?:[-+=>#:/^!]|\d{1,9}[.)](?: |$))/;

/** Outside text for use inside one of the court's own lines, labels or table cells. It reads as typed. */
export function quoteInline(text: string): string {
  const line = cleanLine(text);
  const hasMath = mayHoldMath(line);
  const quoted = line
    .split(SIMPLE_CODE_SPAN)
    .map((part, index) => (index % 2 === 1 ? part.replace(/^`\]:/, `\`]${GUARD}:`) : escapeProse(part, hasMath)))
    .join("");
  // A heading drops its closing hashes, and a backslash, even an escaped one, joins a cell to the next.
  return `${OPENS_A_BLOCK.test(line) ? GUARD : ""}${quoted}${/(?:(?:^| )#+|\\)$/.test(line) ? GUARD : ""}`;
}

/** An issue title, which is not Markdown. */
export function quoteTitle(text: string): string {
  const title = guardReferences(cleanLine(text));
  if (title.length <= TITLE_LENGTH) return title;
  const kept = title.slice(0, TITLE_LENGTH - 1).replace(/\p{Cs}$/u, "");
  return `${kept.trimEnd()}…`;
}

function guardReferences(line: string): string {
  return guardAddresses(line.replace(MENTION_OR_NUMBER, GUARD));
}

function escapeProse(prose: string, hasMath: boolean): string {
  const guarded = guardAddresses(prose.replace(SYNTAX, GUARD));
  return (hasMath ? guarded.replace(MATH, GUARD) : guarded).replace(PUNCTUATION, "\\$&");
}
