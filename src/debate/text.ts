// Control and format characters a reader cannot see. Joiners and variation selectors are handled apart,
// because emoji and several scripts need them.
const INVISIBLE = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Noncharacter_Code_Point}]|[\u{e0100}-\u{e01ef}]/gu;
const RUN_OF_JOINERS = /([\u200c\u200d\p{Variation_Selector}]{2})[\u200c\u200d\p{Variation_Selector}]+/gu;

/** The one normal form of outside text: LF line ends, nothing invisible or broken, no outer white space. */
export function cleanText(text: string): string {
  return text
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(INVISIBLE, "")
    .replace(RUN_OF_JOINERS, "$1")
    .trim();
}

export function cleanLine(text: string): string {
  return cleanText(text).replace(/\s+/g, " ");
}

/** Length in code points, the unit of every text limit. */
export function countCharacters(text: string): number {
  let count = 0;
  for (const _ of text) count += 1;
  return count;
}

export function countWords(text: string): number {
  return text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

export function shorten(text: string, characters: number): string {
  const all = Array.from(text.slice(0, characters * 2 + 1));
  if (all.length <= characters) return text;
  const kept = all.slice(0, characters - 1).join("");
  return `${kept.trimEnd()}…`;
}
