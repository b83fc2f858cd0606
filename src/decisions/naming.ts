import { isRecordPath, isTemplate, stemOf } from "./record-paths.ts";

/** A file's name, taken apart: `SHOP-ADR-` `0007` `-` `use-tabs`. */
interface Name {
  kind: "date" | "number" | "words";
  prefix: string;
  /** The date or the number, as written. */
  mark: string;
  gap: string;
  slug: string;
}

const PREFIX = String.raw`((?:\p{L}[\p{L}\d]{0,19}[-_ .]){0,3}?\p{L}{0,8}?)`;
const REST = "(?:([-_ .]{1,3})(.*))?$";
const DATE = String.raw`(?:19|20)\d\d(?:[-_.]?(?:0[1-9]|1[0-2])[-_.]?(?:0[1-9]|[12]\d|3[01])|-(?:0[1-9]|1[0-2]))`;
const DATED = new RegExp(`^${PREFIX}(${DATE})${REST}`, "u");
/** Some folders count afresh each year: `2025-007`. */
const NUMBERED = new RegExp(String.raw`^${PREFIX}((?:20\d\d[-_](?=\d{3}))?\d{1,6})${REST}`, "u");
const KNOWN_PREFIX = /^\P{Ll}*$|(?:^|[-_ .])(?:m?adr|rfc|[a-z]?dr|ad|decision|record)[-_ .]?$/u;
const USUAL: Name = { kind: "number", prefix: "", mark: "0000", gap: "-", slug: "title" };
/** Anyone can open a pull request, so one far ahead of the folder does not move the numbering. */
const MAX_LEAP = 100;
const SLUG_LENGTH = 60;

function takeApart(stem: string): Name {
  const dated = DATED.exec(stem);
  const [, prefix = "", mark = "", gap = "", slug = ""] = dated ?? NUMBERED.exec(stem) ?? [];
  // `use-python-3-only` has no number.
  const isMarked =
    mark && (dated || /^0\d/.test(mark) || KNOWN_PREFIX.test(prefix) || KNOWN_PREFIX.test(prefix.toLowerCase()));
  if (!isMarked) return { kind: "words", prefix: "", mark: "", gap: "", slug: stem };
  return { kind: dated ? "date" : "number", prefix, mark, gap, slug };
}

/** A name with no extension is a folder, and counts if numbered or dated. A template counts where nothing else does. */
function namesIn(paths: string[]): Name[] {
  const names = paths.flatMap((path) => {
    const isFile = /\.[a-z\d]{1,8}$/i.test(path);
    const file = isFile ? path.replace(/\.txt$/i, ".md") : `${path}.md`;
    const name = takeApart(stemOf(file));
    return isRecordPath(file) && (name.kind !== "words" || file === path) ? name : [];
  });
  const templates = paths.map(stemOf).filter(isTemplate).map(takeApart);
  return names.length > 0 ? names : templates.filter((name) => name.kind === "number" && numberIn(name) === 0);
}

function numberIn({ mark }: Name): number {
  return Number(/\d*$/.exec(mark)?.[0]);
}

function seriesOf({ kind, prefix }: Name): string {
  return `${kind} ${prefix.toLowerCase().replace(/[-_ .]/g, "")}`;
}

/** The largest series, oldest first. A stray note or two does not outvote one with numbers or dates. */
function mainSeries(names: Name[]): Name[] {
  const series = new Map<string, Name[]>();
  for (const name of names) series.set(seriesOf(name), [...(series.get(seriesOf(name)) ?? []), name]);
  const weigh = (members: Name[]): number => (members[0]?.kind === "words" ? (members.length - 1) / 3 : members.length);
  const [largest = []] = [...series.values()].sort((a, b) => weigh(b) - weigh(a));
  return weigh(largest) > 0 ? largest.sort((a, b) => a.mark.localeCompare(b.mark, "en", { numeric: true })) : [];
}

function nextNumber(last: Name, series: Name[], proposed: Name[], date: string): string {
  const digits = /\d*$/.exec(last.mark)?.[0] ?? "";
  const year = last.mark.slice(0, -digits.length).replace(/^\d{4}/, date.slice(0, 4));
  const numbersOf = (names: Name[]): number[] =>
    names.filter((name) => seriesOf(name) === seriesOf(last) && name.mark.startsWith(year)).map(numberIn);
  const merged = Math.max(0, ...numbersOf(series));
  const highest = Math.max(merged, ...numbersOf(proposed).filter((number) => number <= merged + MAX_LEAP));
  return year + String(highest + 1).padStart(digits.length, "0");
}

/** `date` with the separators of `example`, and as many of its digits. */
function dateLike(example: string, date: string): string {
  const digits = [...date.replaceAll("-", "")];
  return example.replace(/\d/g, () => digits.shift() ?? "");
}

/**
 * The file name of a new record, written as the folder writes its own. `existing` are the names or paths in the
 * folder, `date` is such as 2026-03-02, and `proposed` are the names that open pull requests have.
 */
export function recordName(existing: string[], title: string, date: string, proposed: string[] = []): string {
  const series = mainSeries(namesIn(existing));
  const pending = namesIn(proposed);
  const last = series.at(-1) ?? USUAL;
  const marks = { date: () => dateLike(last.mark, date), number: () => nextNumber(last, series, pending, date) };
  const mark = last.kind === "words" ? "" : marks[last.kind]();

  const count = (pattern: RegExp): number => series.filter(({ slug }) => pattern.test(slug)).length;
  const slug = slugOf(title).replaceAll("-", count(/_/) > count(/-/) ? "_" : "-");
  const gap = last.kind === "words" ? "" : (series.findLast((name) => name.slug)?.gap ?? USUAL.gap);
  const stem = last.prefix + mark + (count(/^$/) > series.length / 2 ? "" : gap + slug);

  const taken = new Set([...existing, ...proposed].map((path) => stemOf(path).toLowerCase()));
  let free = stem;
  for (let copy = 2; taken.has(free.toLowerCase()) || !isRecordPath(`${free}.md`); copy += 1) free = `${stem}-${copy}`;
  return `${free}.md`;
}

/** The path of a record whose title has changed. It keeps its number. */
export function renamedFor(path: string, before: string, after: string): string {
  const end = new RegExp(`${slugOf(before).replaceAll("-", "[-_]")}(?=\\.md$)`, "u");
  return path.replace(end, (slug) => slugOf(after).replaceAll("-", slug.includes("_") ? "_" : "-"));
}

export function isNamedFor(path: string, title: string): boolean {
  return stemOf(path).replaceAll("_", "-").includes(slugOf(title));
}

/** The number or the date in a record's name, as written. */
export function markOf(path: string): string {
  return takeApart(stemOf(path)).mark;
}

export function numberOf(path: string): number | undefined {
  const name = takeApart(stemOf(path));
  return name.kind === "number" ? numberIn(name) : undefined;
}

/** The words of a record's name, for one that has no title. */
export function wordsOf(path: string): string {
  return (takeApart(stemOf(path)).slug || stemOf(path)).replace(/[-_]/g, " ");
}

export function slugOf(title: string): string {
  const plain = title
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
