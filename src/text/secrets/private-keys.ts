import { looksRandom, MARK } from "./look.ts";

const ARMOUR = /(-{4,5} ?(?:BEGIN|END)[A-Z\d ]{1,30}PRIVATE KEY(?: BLOCK)? ?-{4,5})/;
/** An escaped line end and a diff's sign are matched so that they are passed over. */
const BASE64 = /\\[nrt]|^\+|((?:[A-Za-z\d+/]|\\\/)+=*)/gm;
/** How far a key is looked for beside a first or last line that lacks its partner. */
const REACH = 8_000;

const HUNK = /^@@ -\d/m;
/** The widths at which OpenSSL, OpenSSH and MIME wrap. The same width after `sha384-` is a checksum. */
const WRAPPED_LINE = /(?<=^[+-]|[\s"'`])(?!^\+)[A-Za-z\d+/]{64}(?:[A-Za-z\d+/]{6}){0,2}(?![\w+/=])/gm;

/** Replaces the lines of each key one by one, in whatever quotes or comment they stand. */
export function withoutPrivateKeys(text: string): string {
  const whole = text.includes("PRIVATE KEY") ? text.split(ARMOUR).map(withoutBody).join("") : text;
  // A hunk can lie in the middle of a key, with neither its first line nor its last.
  return whole.includes("@@ -") && HUNK.test(whole) ? whole.replace(WRAPPED_LINE, hideUnlessHex) : whole;
}

function hideUnlessHex(line: string): string {
  return /[a-z]/.test(line) && /[G-Z]/.test(line) && looksRandom(line) ? MARK : line;
}

function isLineOfKey(word: string): boolean {
  if (word.length < 16 || !/[A-Z]/.test(word)) return false;
  return word.length >= 48 || word.startsWith("MI") || looksRandom(word);
}

/** `parts` are texts and the armour lines between them, in turn. */
function withoutBody(part: string, index: number, parts: string[]): string {
  const isBegun = parts[index - 1]?.includes("BEGIN");
  const isEnded = parts[index + 1]?.includes("END");
  if (index % 2 === 1 || !(isBegun || isEnded)) return part;
  const isNear = (at: number): boolean => (isBegun ? isEnded || at < REACH : part.length - at < REACH);
  let followsKey = false;
  return part.replace(BASE64, (match, word: string | undefined, at: number) => {
    if (!word || !isNear(at)) return match;
    const isShortEnd = followsKey && (word.endsWith("=") || (isEnded && part.length - at < word.length + 40));
    // After a dot, it is the rest of an address.
    followsKey = isShortEnd || (part[at - 1] !== "." && isLineOfKey(word));
    return followsKey ? MARK : match;
  });
}
