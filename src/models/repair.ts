import { jsonrepair } from "jsonrepair";

/** Of one reply, in characters. The library takes quadratic time on some faults, and holds up every debate meanwhile. */
const MOST_REPAIRED = 24_000;

const NEXT_FIELD = String.raw`[\s,]\s*(?:"[\w -]{1,40}"\s*:|/[/*]|\w+\s*:\s*["\d[{])`;
const LAST = String.raw`\s*(?:[,\]}]|$)`;
/** What follows the quote that really ends a string, by the place of that string. */
const ENDS = {
  key: /\s*:/y,
  value: new RegExp(String.raw`${NEXT_FIELD}|[\s,]*(?:\}${LAST}|$)`, "y"),
  item: new RegExp(String.raw`[\s,]*\]${LAST}|\s*,\s*["{[\d]|\r?\n\s*"|\s*$`, "y"),
};

/** Models write a pattern's `\w` with one backslash, which repair would drop. `\'` is only an apostrophe. */
function keepBackslashes(json: string): string {
  return json.replace(/\\(?:["'\\/bfnrt]|u[\da-fA-F]{4})|\\/g, (escaped) => (escaped === "\\" ? "\\\\" : escaped));
}

/** Escapes the quotes and line breaks that a model left bare in a string. */
function escapeStrings(json: string): string {
  const open: string[] = [];
  let expectsValue = false;
  let inside: keyof typeof ENDS | undefined;
  return json.replace(/\\.|["{}[\]:,\n\r\t]/gs, (token: string, index: number) => {
    if (inside) {
      if (token !== '"') return /^\s$/.test(token) ? JSON.stringify(token).slice(1, -1) : token;
      ENDS[inside].lastIndex = index + 1;
      if (!ENDS[inside].test(json)) return '\\"';
      inside = undefined;
      expectsValue = false;
    } else if (token === '"') inside = open.at(-1) === "[" ? "item" : expectsValue ? "value" : "key";
    else if (token.trim()) {
      expectsValue = token === ":";
      if (token === "{" || token === "[") open.push(token);
      if (token === "}" || token === "]") open.pop();
    }
    return token;
  });
}

type Mend = (json: string) => string;

const MILD: Mend[][] = [[], [keepBackslashes], [keepBackslashes, escapeStrings]];
/** These come last, because repair can trip over valid JSON that has a brace in a string. */
const THOROUGH: Mend[][] = [
  [keepBackslashes, jsonrepair],
  [keepBackslashes, escapeStrings, jsonrepair],
];

function parse(json: string, ways: Mend[][]): unknown[] {
  for (const mends of ways) {
    try {
      return [JSON.parse(mends.reduce((text, mend) => mend(text), json))];
    } catch {}
  }
  return [];
}

/** The values that a model meant by the texts of one reply. Repair goes to the last ones, as drafts come first. */
export function parseLeniently(texts: string[]): unknown[] {
  return texts.flatMap((json, index) => {
    const toEnd = texts.slice(index).reduce((sum, { length }) => sum + length, 0);
    return parse(json, toEnd > MOST_REPAIRED ? MILD : [...MILD, ...THOROUGH]);
  });
}
