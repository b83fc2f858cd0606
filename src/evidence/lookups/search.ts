import { z } from "zod";
import { shorten } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import type { PathTest } from "../code/glob.ts";
import { matchGlobs } from "../code/glob.ts";
import { fileKindOf } from "../code/paths.ts";
import { MAX_LINE, Pattern } from "../code/pattern.ts";
import type { Revision } from "../code/revision.ts";
import type { FileHits, SearchResult } from "../code/search.ts";
import { leftOutText, Search } from "../code/search.ts";
import { inCodeOrPackage } from "./in-package.ts";
import { defineLookup, Text } from "./lookup.ts";
import type { Result } from "./result.ts";
import { listing, NOTE_ROOM, withheldNote } from "./result.ts";

/** With few files to show, each may have more of the room. */
const HITS = { perFile: 3, inAll: 40 };
const CONTEXT_LINES = 2;
const LINE_WIDTH = 200;
const LINES_NAMED = 9;
const NAMES_SHOWN = 15;
const NAMED_UNSEARCHED = 3;
/** A result is paid for again in every later step, so the rest are only named. */
const FILES_SHOWN = 12;

function around(line: string, column: number): string {
  const start = line.length > LINE_WIDTH ? Math.max(0, column - LINE_WIDTH / 4) : 0;
  return `${start > 0 ? "…" : ""}${shorten(line.slice(start), LINE_WIDTH)}`;
}

/** As grep prints it: a colon after the number of a matching line, a dash after any other. */
function excerptOf({ path, text, count, hits }: FileHits, most: number): string {
  const lines = text.split("\n");
  const columns = new Map<number, number>();
  let [line, start] = [0, 0];
  for (const hit of hits) {
    while (start + (lines[line] ?? text).length < hit) start += (lines[line++] ?? "").length + 1;
    columns.set(line, hit - start);
  }
  const shown = new Set<number>();
  for (const index of [...columns.keys()].slice(0, most)) {
    const last = Math.min(index + CONTEXT_LINES, lines.length - 1);
    for (let near = Math.max(0, index - CONTEXT_LINES); near <= last; near += 1) shown.add(near);
  }
  const rows = [...shown].flatMap((index) => [
    ...(shown.has(index - 1) || shown.values().next().value === index ? [] : ["…"]),
    `${index + 1}${columns.has(index) ? ":" : "-"} ${around(lines[index] ?? "", columns.get(index) ?? 0)}`,
  ]);
  const further = [...columns.keys()].filter((index) => !shown.has(index)).map((index) => index + 1);
  const andOn = count > hits.length || further.length > LINES_NAMED ? " and on" : "";
  const more = further.length > 0 ? `; also at ${further.slice(0, LINES_NAMED).join(", ")}${andOn}` : "";
  return [`\n${path} (${counted(count, "line")}${more})`, ...rows].join("\n");
}

/** A file's first few matches may take all that is `left`, and any further ones only its `share`. */
function longestExcerpt(file: FileHits, most: number, share: number, left: number): string | undefined {
  for (let hits = Math.min(most, file.hits.length); hits > 0; hits -= 1) {
    const excerpt = excerptOf(file, hits);
    if (excerpt.length < (hits > HITS.perFile ? share : left)) return excerpt;
  }
  return undefined;
}

export function scopeOf(glob: string): PathTest {
  if (/^\.?\/?$/.test(glob.trim())) return () => true;
  return matchGlobs([...new Set([glob.normalize("NFC"), glob.normalize("NFD")])]);
}

function headingOf(found: SearchResult, pattern: Pattern, revision: Revision, glob: string): string {
  const { files, morePaths, inScope, unsearched, longLines, matchingNames: names } = found;
  const matched = files.length + morePaths.length;
  const searched = [...unsearched.values()].reduce((left, paths) => left - paths.length, inScope);
  const skipped = [...unsearched]
    .map(
      ([reason, paths]) =>
        `${paths.length} ${reason}${paths.length <= NAMED_UNSEARCHED ? ` (${paths.join(", ")})` : ""}`,
    )
    .join("; ");
  const moreNames = names.length > NAMES_SHOWN ? `, and ${names.length - NAMES_SHOWN} more` : "";
  return [
    pattern.takenLiterally && `The pattern was taken as plain text, as ${pattern.takenLiterally}.`,
    inScope === 0
      ? `No file matches ${JSON.stringify(glob)}, so nothing was searched.`
      : `${matched > 0 ? `Found in ${matched}` : "No match in any"} of ${counted(searched, "file")} searched.`,
    skipped && `Not searched: ${skipped}.`,
    longLines > 0 && `Only ${MAX_LINE} characters were searched of ${counted(longLines, "longer line")}.`,
    revision.isPartial && "The repository is too large to list whole, so some files were never seen.",
    withheldNote(revision.tree.withheldUnder("", scopeOf(glob))).trim(),
    names.length > 0 && `\nMatching file names: ${shorten(names.slice(0, NAMES_SHOWN).join(", "), 800)}${moreNames}.`,
  ]
    .filter(Boolean)
    .join(" ")
    .replace(" \n", "\n");
}

async function searchFor(revision: Revision, source: string, glob: string): Promise<Result> {
  const pattern = new Pattern(source);
  const found = await new Search(revision, pattern).run(scopeOf(glob));
  const heading = headingOf(found, pattern, revision, glob);
  const byHand = found.files.filter(({ path }) => !["sample", "generated"].includes(fileKindOf(path)));
  const worthShowing = (byHand.length > 0 ? byHand : found.files).slice(0, FILES_SHOWN);
  const most = Math.max(HITS.perFile, Math.floor(HITS.inAll / worthShowing.length));
  const shortfall = revision.isPartial || leftOutText(found) ? "files_unsearched" : undefined;
  return (room) => {
    const excerpts: string[] = [];
    let left = room - heading.length - NOTE_ROOM - Math.min(room / 4, 60 * (found.files.length - 1));
    for (const [index, file] of worthShowing.entries()) {
      const excerpt = longestExcerpt(file, most, left / (worthShowing.length - index), left);
      if (!excerpt) break;
      excerpts.push(excerpt);
      left -= excerpt.length + 1;
    }
    const counts = found.files.slice(excerpts.length).map(({ path, count }) => `${path} (${counted(count, "line")})`);
    const others = [...counts, ...found.morePaths];
    const top = [heading, ...excerpts, ...(others.length > 0 ? ["\nAlso found in, lines not shown:"] : [])].join("\n");
    const seen = found.files.slice(0, excerpts.length).map(({ path }) => path);
    return { text: listing(top, others, room, 'Narrow the pattern, or set "in".'), seen, shortfall };
  };
}

/** With one backslash, `\b` is valid JSON for a backspace. */
function withWordEdges(pattern: string): string {
  return pattern.replaceAll("\b", "\\b");
}

export const search = defineLookup({
  key: "search",
  // A key that was ignored would look like a search of just that folder.
  schema: z.strictObject({ search: Text.min(1).transform(withWordEdges), in: Text.nullish() }),
  example: String.raw`{"search": "compare\\(", "in": "src/**"}`,
  usage: '{"search": "PATTERN", "in": "GLOB"}',
  help: `"search": an RE2 pattern, in any letter case, matched against each line and each file's path. "in" is an optional glob or folder.`,
  needs: ["revision"],
  progress: (request) => `searches ${request.in || "the code"} for ${request.search}`,
  start: (around) => (request) =>
    inCodeOrPackage(around, request.in ?? "", (revision, glob) => searchFor(revision, request.search, glob)),
});
