// Controls, format characters, broken surrogates, and fillers that draw nothing. Arabic number signs are
// format characters too, but visible.
const INVISIBLE = String.raw`(?![\n\t\u0600-\u0605\u06dd])[\p{Cc}\p{Cf}\p{Cs}\p{NChar}\p{DI}\u2800\ufffc\u{1d159}]`;

const JOINING_SCRIPTS = "Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr"
  .split(" ")
  .map((script) => String.raw`\p{scx=${script}}`)
  .join("");

// The places where an invisible character changes what a reader sees. Anywhere else it could carry a hidden message.
const MEANINGFUL = [
  // The flags of England, Scotland and Wales.
  String.raw`\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}`,
  String.raw`[\p{ExtPict}\p{EMod}][\ufe0e\ufe0f]?(?:\u200d(?=\p{ExtPict}))?`,
  String.raw`[#*0-9]\ufe0f\u20e3`,
  String.raw`(?!${INVISIBLE}|\s)[${JOINING_SCRIPTS}][\u200c\u200d]`,
].join("|");

const ANY_INVISIBLE = new RegExp(INVISIBLE, "u");
const MEANINGFUL_OR_INVISIBLE = new RegExp(`(${MEANINGFUL})|${INVISIBLE}`, "gu");

/** The one normal form of outside text: LF line ends, nothing invisible or broken, no outer white space. */
export function cleanText(text: string): string {
  return withoutInvisible(text).trim();
}

/** As `cleanText`, but the white space at both ends stays. */
export function withoutInvisible(text: string): string {
  const lines = text.replace(/\r\n?|[\u2028\u2029]/g, "\n");
  return ANY_INVISIBLE.test(lines) ? lines.replace(MEANINGFUL_OR_INVISIBLE, "$1") : lines;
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
