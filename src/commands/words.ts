import { cleanText } from "../text/clean.ts";

/** A value from the front of a text, and what follows it. */
export interface Taken {
  value: string;
  rest: string;
}

// Only straight double quotes know escapes. The others are what phones and word processors make of them.
const QUOTATIONS = [
  /^"((?:[^"\\]|\\.)*)"/s,
  /^["“”„]([^"“”]*)["“”]/,
  /^«([^»]*)»/,
  /^['‘’](.*?)['‘’](?![\p{L}\p{N}])/u,
];
const CODE_SPAN = /(?<![\\`])(`{1,3})(?!`).*?(?<!`)\1(?!`)/g;
const END_OF_SENTENCE = /^[.!?]{0,3}$/;

/** Any text as one value on one line. A backtick is escaped so that it opens no code span over the next lines. */
function quote(text: string): string {
  return `"${text.replace(/["`\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

export function takeQuoted(text: string): Taken | undefined {
  for (const quotation of QUOTATIONS) {
    const [whole, inner = ""] = quotation.exec(text) ?? [];
    if (!whole) continue;
    const value = whole.startsWith('"') ? inner.replace(/\\(["`\\n])/g, (_, it) => (it === "n" ? "\n" : it)) : inner;
    return { value: cleanText(value), rest: text.slice(whole.length) };
  }
  return undefined;
}

/** With a blank in place of each piece of a line that is in double quotes or a code span. */
export function withoutQuotations(text: string): string {
  return text.replace(/(?<!\\)"(?:[^"\\\n]|\\.)*"|“[^“”\n]*”|«[^«»\n]*»|(?<!`)(`{1,3})(?!`).*?(?<!`)\1(?!`)/g, " ");
}

/** With filler of the same length in place of each code span, so that a search passes over it and keeps its place. */
export function maskCode(text: string): string {
  return text.replace(CODE_SPAN, (span) => "`".repeat(span.length));
}

function searchOutsideCode(text: string, pattern: RegExp): number {
  const first = text.search(pattern);
  if (first < 0 || !text.slice(0, first).includes("`")) return first;
  for (const match of text.matchAll(new RegExp(`${CODE_SPAN.source}|${pattern.source}`, `${pattern.flags}g`))) {
    if (!match[1]) return match.index;
  }
  return -1;
}

export function isEnd(rest: string): boolean {
  return END_OF_SENTENCE.test(rest.trim());
}

export function dropPunctuation(text: string): string {
  return text.replace(/[.,:;!?]{1,3}$/, "").trimEnd();
}

/** The text inside the quotes, if there is nothing outside them. */
export function unquote(text: string): string | undefined {
  const quoted = takeQuoted(text);
  return quoted && isEnd(quoted.rest) ? quoted.value : undefined;
}

/** Free text, which keeps its punctuation. */
export function readText(text: string): string {
  return unquote(text.trim()) ?? text.trim();
}

/** A short value, which loses its closing punctuation unless it is quoted. */
export function readValue(typed: string): string {
  return unquote(typed) ?? dropPunctuation(typed);
}

/** A name that fills the rest of its line, so it needs no quotes. */
export function readName(text: string): string {
  return readValue(text.trim().replace(/^@/, ""));
}

/** One word or one quotation, less an `@` before it and punctuation after it. */
export function takeWord(text: string): Taken {
  const bare = text.trimStart().replace(/^@/, "");
  const quoted = takeQuoted(bare);
  if (quoted) return { value: quoted.value, rest: quoted.rest.replace(/^[.,:]/, "").trim() };
  const [word = ""] = bare.split(/\s/, 1);
  return { value: dropPunctuation(word), rest: bare.slice(word.length).trim() };
}

/** Cuts before the first `separator` outside a leading quotation and code spans. The value is still as typed. */
export function takeUntil(text: string, separator: RegExp): Taken {
  const from = text.length - (takeQuoted(text.trimStart())?.rest ?? text).length;
  const found = searchOutsideCode(text.slice(from), separator);
  const end = found < 0 ? text.length : from + found;
  return { value: text.slice(0, end).trim(), rest: text.slice(end).trim() };
}

export function asText(value: string): string {
  return quote(cleanText(value));
}

export function asWord(value: string): string {
  return /^[\w-]+$/.test(value) ? value : asText(value);
}

export function asPairs(values: Record<string, string | number | boolean | undefined>): string[] {
  return Object.entries(values).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${asWord(String(value))}`,
  );
}
