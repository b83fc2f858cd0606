import { z } from "zod";
import type { ExhibitProblem } from "../../debate/evidence.ts";
import { shorten } from "../../text/clean.ts";
import { counted, linesWithin } from "../../text/fitting.ts";
import { formatPlace, type Lines, readPlace } from "../../text/place.ts";
import { leavesRepo } from "../citations/references.ts";
import type { Revision } from "../code/revision.ts";
import { MAX_FILE_BYTES } from "../code/texts.ts";
import { inCodeOrPackage } from "./in-package.ts";
import { defineLookup, Text, tidyPath } from "./lookup.ts";
import { listing, NOTE_ROOM, type Result, saying, withheldNote, withheldPath } from "./result.ts";

const MAX_LINES = 400;
const LINE_WIDTH = 500;
/** When no more lines than this are asked for, long ones are shown whole. */
const FEW_LINES = 5;
/** Each issue costs several requests. */
const ISSUES_PER_TURN = 6;

const WHY_UNREAD: Partial<Record<ExhibitProblem, string>> = {
  binary: "is a binary file",
  too_large: `is over ${MAX_FILE_BYTES / 1024} KiB, too large to read`,
  link: "is a link or a submodule, which is not followed",
};

/** `name` is what a citation calls the text. */
function linesOf(name: string, text: string, [first, last]: Lines = [1, Number.POSITIVE_INFINITY]): Result {
  if (!text) return () => ({ text: `${name} is empty.`, read: name });
  const lines = text.split("\n");
  if (first > lines.length) return saying(`${name} has only ${counted(lines.length, "line")}.`);
  const wantedEnd = Math.min(last, lines.length);
  const wanted = lines.slice(first - 1, Math.min(wantedEnd, first - 1 + MAX_LINES));
  return (room) => {
    const left = room - name.length - NOTE_ROOM;
    const isFew = last - first < FEW_LINES;
    const widthOf = (offset: number): number =>
      isFew || (offset === 0 && Number.isFinite(last)) ? Math.max(LINE_WIDTH, left - NOTE_ROOM) : LINE_WIDTH;
    const numbered = wanted.map((line, offset) => {
      const number = first + offset;
      const width = widthOf(offset);
      const over = line.length - width;
      const advice = width > LINE_WIDTH ? "a search shows any part" : `read "lines": [${number}, ${number}]`;
      return `${number}: ${over > 0 ? `${line.slice(0, width)} [${over} more characters: ${advice}]` : line}`;
    });
    const shown = linesWithin(numbered, left);
    const end = first + shown.length - 1;
    const range = shown.length > 0 ? `lines ${first}-${end}` : "none shown";
    const rest = end < wantedEnd ? [`[Lines ${end + 1}-${wantedEnd} are not shown. Ask for them with "lines".]`] : [];
    const read = shown.length > 0 ? name : undefined;
    return { text: [`${name}, ${range} of ${lines.length}`, ...shown, ...rest].join("\n"), read };
  };
}

function folderListing({ tree, isPartial }: Revision, folder: string): Result {
  const entries = tree.list(folder);
  const partial = isPartial ? " The repository is too large to list whole, so there may be more." : "";
  const heading = `${withheldNote(tree.withheldUnder(folder))}${partial} ${folder || "The root"} holds:`.trim();
  return (room) => ({ text: listing(heading, entries, room, "Search for a name to find a file.") });
}

/** A file's lines or a folder's entries, whichever the path names. */
export async function readPath(revision: Revision, given: string, lines?: Lines): Promise<Result> {
  const path = tidyPath(given);
  const name = JSON.stringify(path);
  if (leavesRepo(path)) return saying(`${name} is outside the repository.`);
  if (revision.isWithheld(path)) return saying(withheldPath(path));
  const found = await revision.resolve(path);
  if (!found) {
    const namesake = revision.tree.resolve(path.slice(path.lastIndexOf("/") + 1));
    const hint = namesake && "file" in namesake ? `Did you mean ${namesake.file.path}?` : "Search for its name.";
    return saying(`There is no file or folder ${name} at this commit. ${hint}`);
  }
  if ("folder" in found) return folderListing(revision, found.folder);
  if ("candidates" in found) {
    return (room) => ({ text: listing(`Several files end in ${name}:`, found.candidates, room, "Give more of it.") });
  }
  if (!revision.isAtHand(found.file)) await revision.many.preload([found.file]);
  const { text, problem } = await revision.text(found.file);
  if (problem) return saying(`${found.file.path} ${WHY_UNREAD[problem] ?? "could not be read"}.`);
  return linesOf(found.file.path, text, lines);
}

export const LineRange = z
  .preprocess((given) => String(given).match(/\d+/g)?.map(Number), z.array(z.int()).min(1).max(2))
  .transform(([from = 1, to]): Lines => {
    const [first = 1, last = 1] = [from, to ?? from + 99].sort((a, b) => a - b);
    return [Math.max(1, first), Math.max(1, last)];
  });

const Request = z
  .looseObject({
    read: z.union([Text.trim(), z.int().transform((number) => `#${number}`)]),
    lines: LineRange.nullish(),
    // The names that models know from other tools.
    start_line: z.int().nullish(),
    end_line: z.int().nullish(),
  })
  .transform(({ read: given, lines: asked, start_line: start, end_line: end, ...others }) => {
    const { path, lines } = readPlace(given);
    // A single line is read with those that follow it.
    const named = start || end ? [start ?? 1, end] : [...new Set(lines)];
    return { path, lines: asked ?? LineRange.safeParse(named).data, unknownKey: Object.keys(others)[0] };
  });

export const read = defineLookup({
  key: "read",
  schema: Request,
  example: '{"read": "src/adr.ts", "lines": [200, 240]}',
  usage: '{"read": "PATH", "lines": [FIRST, LAST]}',
  help: ({ issueText, givenText }) =>
    `"read": a path${givenText ? " or an exhibit's name" : ""}${issueText ? ', or "#12" for an issue or pull request with its discussion' : ""}. "lines" is optional; ${MAX_LINES} are shown at most.`,
  needs: ["revision"],
  progress: ({ path, lines }) => `reads ${formatPlace(path, lines)}`,
  start(around) {
    const { issueText } = around;
    const issues = new Map<number, string | undefined>();
    return async ({ path, lines, unknownKey }) => {
      if (unknownKey) {
        return saying(
          `"read" has no key ${JSON.stringify(shorten(unknownKey, 40))}. Its only other key is "lines": [FIRST, LAST].`,
        );
      }
      const given = await around.givenText?.(path);
      if (given !== undefined) return linesOf(path, given, lines);
      if (!/^#\d{1,9}$/.test(path))
        return inCodeOrPackage(around, path, (revision, whole) => readPath(revision, whole, lines));
      if (!issueText) return saying("Issues cannot be read here, for want of a token for the checkout's origin.");
      const number = Number(path.slice(1));
      if (!issues.has(number)) {
        if (issues.size >= ISSUES_PER_TURN) return saying(`A turn reads at most ${ISSUES_PER_TURN} issues.`);
        issues.set(number, await issueText(number));
      }
      const text = issues.get(number);
      return text === undefined ? saying(`There is no issue or pull request ${path}.`) : linesOf(path, text, lines);
    };
  },
});
