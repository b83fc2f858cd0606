import { withoutKeys } from "../debate/limits.ts";
import { cleanText, countCharacters, countWords, shorten } from "../text/clean.ts";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const SPACED_LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;

/** A pattern that matches only as whole words. `\b` knows ASCII alone, and some scripts have no spaces. */
export function whole(pattern: string): string {
  const edge = `(?:(?<!${SPACED_LETTER})|(?!${SPACED_LETTER}))`;
  return `${edge}(?:${pattern})${edge}`;
}

/** A model's words in the form that the rules take. */
export function tidy(text: string): string {
  return withoutKeys(cleanText(text));
}

/** Cuts at the last sentence that fits, or within a sentence if that would lose more than half. */
export function trimTo(text: string, characters: number, words = Number.POSITIVE_INFINITY): string {
  if (countCharacters(text) <= characters && countWords(text) <= words) return text;
  let count = 0;
  const overCap = [...text.matchAll(/\S+/g)].find(([word]) => {
    count += countWords(word);
    return count > words;
  });
  const fitting = shorten(overCap ? `${text.slice(0, overCap.index).trimEnd()}…` : text, characters);
  const sentences = /^.*(?:(?<!^\s*\d+)[.!?][)"”»*_]*(?=\s|…$)|[。！？])/ms.exec(fitting)?.[0] ?? "";
  return sentences.length > fitting.length / 2 ? sentences : fitting;
}
