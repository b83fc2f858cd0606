import { unescape as unescapeUrl } from "node:querystring";
import { numberOf } from "../naming.ts";
import { stemOf } from "../record-paths.ts";

/** What the words after "superseded by" or "supersedes" point at. */
export interface References {
  /** Whatever could be a file's name, less its extension, in lower case. */
  stems: string[];
  numbers: number[];
  urls: string[];
}

const URL = /https?:\/\/[^\s<>()[\]"']+/g;
const NUMBER =
  /(?:\b(?:adr|rfc|decision|record)[-_ #]{0,2}|[[`]|(?<![\d./:-])(?=0\d\d)|^[\s:*"']*(?=\d+\W*$))(\d{1,6})(?!\d|-\d)/gi;
const SUPERSEDES =
  /^[^\p{L}\n]{0,8}(?:status[^\p{L}\n]{1,6})?(?:accepted[^\p{L}\n]{1,20})?(?:this (?:adr|decision|record) )?(?:super[sc]edes|replaces\W{0,2}:)(.*)/gimu;

export function referencesIn(source: string): References {
  const urls = source.match(URL) ?? [];
  const words: string[] =
    unescapeUrl(source)
      .toLowerCase()
      .match(/[\p{L}\p{N}_.-]+/gu) ?? [];
  const stems = words.map((word) => word.replace(/\.(?:[a-z]{2,8}\.?)?$/, ""));
  // Beside an address, a number may be that of another repository's record.
  const numbers = urls.length > 0 ? [] : Array.from(source.matchAll(NUMBER), ([, digits]) => Number(digits));
  return { stems: stems.filter((stem) => /[-_\d]/.test(stem) || !words.includes(stem)), numbers, urls };
}

/** What the lines of a record say that it replaces whole. */
export function claimsIn(text: string): References[] {
  return Array.from(text.matchAll(SUPERSEDES), ([, source = ""]) => source)
    .filter((source) => !/\b(?:parts?|partly|partially|sections?)(?![\w-])/i.test(source))
    .map(referencesIn);
}

export function namesFile({ stems }: References, path: string): boolean {
  return stems.includes(stemOf(path).toLowerCase());
}

export function givesNumber({ numbers }: References, path: string): boolean {
  return numbers.length > 0 && numbers.includes(numberOf(path) ?? Number.NaN);
}
