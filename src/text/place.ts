// The one grammar of `path:10-20`, for whatever reads or writes a place in a file.

export type Lines = [first: number, last: number];

export interface Place {
  path: string;
  lines?: Lines;
}

/** Editors and models put every kind of dash between two numbers. */
const DASH = String.raw`[-\u2010-\u2015\u2212]`;
const NUMBER = String.raw`\d{1,7}`;
const COLUMN = String.raw`(?:[:C]\d{1,4})?`;
const RANGE = `${NUMBER}${COLUMN}(?:${DASH}L?${NUMBER}${COLUMN})?`;
const SPELLED = `lines? ${NUMBER}(?:(?: ?${DASH} ?| to | through )${NUMBER})?`;
/** What must follow a number that might otherwise count something, as in "src/a.ts:3, 40 jobs are lost". */
const CLOSING = String.raw`(?=[)\];\x60]|[.:](?:\s|$)|\n|$| (?:says|reads|states|contains)\b)`;
const PATH_CHARACTER = String.raw`[\w./\\#@+$\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}-]`;

/** For a pattern with the `u` flag: a path as far as it can be told from prose with no tree to ask. */
export const PATH_WORD = `(?<!${PATH_CHARACTER})${PATH_CHARACTER}{1,200}`;
/** For a pattern: the `:10-20` or `#L10-L20` after a path. */
export const LINES_SUFFIX = String.raw`(?::L?|#L)${RANGE}(?!\d)`;
/** Each `path:10-20` in a text. */
export const PLACES = new RegExp(PATH_WORD + LINES_SUFFIX, "gu");

const AT_END = new RegExp(`${LINES_SUFFIX}$`);
const AFTER_PATH = new RegExp(
  `^(?:${[
    LINES_SUFFIX,
    String.raw`: (?:L${RANGE}\b|${NUMBER}${DASH}L?${NUMBER}\b|${NUMBER}${CLOSING})`,
    // "L2" alone may be a cache.
    String.raw`,? (?:\(L${RANGE}\)|L${NUMBER}${DASH}L?${NUMBER}\b|L${NUMBER}${CLOSING})`,
    String.raw`[,:]? \(?(?:at |on )?${SPELLED}\b(?! (?:of|in) )\)?`,
  ].join("|")})`,
  "i",
);
const BEFORE_PATH = new RegExp(String.raw`\b${SPELLED} (?:of|in) $`, "i");
const FURTHER = new RegExp(`^(?:(?:, ?| and )L?${NUMBER}(?:${DASH}L?${NUMBER})?)+${CLOSING}`);

function linesIn(range: string): Lines {
  const [first = 0, last = first] =
    range
      .replace(/(?<=\d)[:C]\d+/gi, "")
      .match(/\d+/g)
      ?.map(Number) ?? [];
  return [first, last];
}

/** A text that is one path, with or without lines. */
export function readPlace(text: string): Place {
  const suffix = AT_END.exec(text);
  return suffix ? { path: text.slice(0, suffix.index), lines: linesIn(suffix[0]) } : { path: text };
}

export function formatPlace(path: string, lines?: Lines): string {
  return lines ? `${path}:${[...new Set(lines)].join("-")}` : path;
}

/** The lines that are set apart from their path, as in "lines 3 to 9 of a.ts" or "a.ts (L3)", and how much of `after` they take. */
export function linesBeside(before: string, after: string): { lines?: Lines; length: number } {
  const following = AFTER_PATH.exec(after)?.[0];
  const range = following ?? BEFORE_PATH.exec(before)?.[0];
  return { lines: range ? linesIn(range) : undefined, length: following?.length ?? 0 };
}

/** The 41-43 of "src/a.ts:9-18, 41-43", and how much of `after` such ranges take. */
export function furtherLines(after: string): { ranges: Lines[]; length: number } {
  const list = FURTHER.exec(after)?.[0] ?? "";
  return { ranges: list.split(/,|and/).slice(1).map(linesIn), length: list.length };
}

export function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

/** A path may leave out its leading folders. */
export function isEndOf(whole: string, path: string): boolean {
  return `/${whole}`.endsWith(`/${path}`);
}

/** Whether a `PATH_WORD` may stand for `path`. Of a path with a space or a bracket, it is only the last piece. */
export function mayStandFor(word: string, path: string): boolean {
  const lastPiece = new RegExp(`${PATH_WORD}$`, "u").exec(path)?.[0];
  return isEndOf(path, withSlashes(word)) || word === lastPiece;
}
