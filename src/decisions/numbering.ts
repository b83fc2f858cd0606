import { posix } from "node:path";

export interface Numbered {
  path: string;
  /** Such as `ADR-`. */
  prefix: string;
  digits: string;
  number: number;
}

const NUMBERED = /^(?!\d{4}-\d\d-\d\d)([a-z]{2,8}[-_]?)?(\d{1,6})(?:[-_ .].*)?\.(?:md|markdown|adoc|rst|txt)$/i;
const DEFAULT_STYLE = { prefix: "", digits: "0000", number: 0 };
/** Anyone can open a pull request, so one far ahead of the folder does not move the numbering. */
const MAX_LEAP = 100;
const SLUG_LENGTH = 60;

/** The numbered records among `paths`, lowest first. A file named by its date has no number. */
export function numbered(paths: string[]): Numbered[] {
  const records = paths.flatMap((path) => {
    const [, prefix = "", digits] = NUMBERED.exec(posix.basename(path)) ?? [];
    return digits ? [{ path, prefix, digits, number: Number(digits) }] : [];
  });
  return records.sort((a, b) => a.number - b.number);
}

/** The number after those `merged` and `proposed`, written as the folder writes its own. */
export function nextNumber(merged: Numbered[], proposed: Numbered[]): string {
  const last = merged.at(-1);
  const pending = proposed.filter(({ number }) => number <= (last?.number ?? 0) + MAX_LEAP);
  const { prefix, digits } = last ?? pending.at(-1) ?? DEFAULT_STYLE;
  const number = Math.max(last?.number ?? 0, pending.at(-1)?.number ?? 0) + 1;
  return prefix + String(number).padStart(digits.length, "0");
}

export function slugOf(question: string): string {
  const plain = question
    .normalize("NFKD")
    .replace(/(?<=\p{Script=Latin})\p{M}+|['’]/gu, "")
    .normalize("NFC");
  const words = plain.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["decision"];
  const slug = Array.from(words.join("-"));
  if (slug.length <= SLUG_LENGTH) return slug.join("");
  return slug
    .slice(0, SLUG_LENGTH)
    .join("")
    .replace(/-[^-]*$/, "");
}
