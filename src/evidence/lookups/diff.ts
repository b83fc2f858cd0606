import { z } from "zod";
import { shorten } from "../../text/clean.ts";
import { counted, linesWithin } from "../../text/fitting.ts";
import { isEndOf } from "../../text/place.ts";
import type { FileChange } from "../ports.ts";
import { defineLookup, Text, tidyPath } from "./lookup.ts";
import { listing, NOTE_ROOM, type Result, saying } from "./result.ts";

const LINE_WIDTH = 500;

/** Lines from the one numbered `from`, with a note on how to read on. */
function partOf(heading: string, lines: string[], from: number, read?: string): Result {
  if (from > lines.length) return saying(`${heading} It has only ${counted(lines.length, "line")}.`);
  const wanted = lines
    .slice(from - 1)
    .map((line) => (line.length > LINE_WIDTH ? `${line.slice(0, LINE_WIDTH)}…` : line));
  return (room) => {
    const shown = linesWithin(wanted, room - heading.length - NOTE_ROOM);
    const rest = wanted.length - shown.length;
    const note = rest > 0 ? [`[${counted(rest, "more line")}. Ask again with "from": ${from + shown.length}.]`] : [];
    return { text: [heading, ...shown, ...note].join("\n"), read: shown.length > 0 ? read : undefined };
  };
}

function patchOf({ filename, previous_filename, patch }: FileChange, from: number): Result {
  const name = previous_filename ? `${filename} (before, ${previous_filename})` : filename;
  if (!patch) return saying(`${name} has no patch: it is binary, too large, or the same in its text.`);
  return partOf(`The patch of ${name}:`, patch.split(/\r?\n/), from, filename);
}

function lookUp(changes: FileChange[], given: string, from: number): Result {
  const path = tidyPath(given);
  const exact = changes.find((change) => [change.filename, change.previous_filename].includes(path));
  const [change, ...others] = exact ? [exact] : changes.filter(({ filename }) => path && isEndOf(filename, path));
  if (change && others.length === 0) return patchOf(change, from);
  if (change) {
    const names = [change, ...others].map(({ filename }) => filename);
    return (room) => ({ text: listing("Several changed files have that name:", names, room, "Give more of it.") });
  }
  const names = changes.map(({ filename }) => filename).filter((name) => !path || name.startsWith(`${path}/`));
  if (names.length > 0) return partOf(`${counted(names.length, "file")} changed:`, names, from);
  return saying(`The diff shows no change to ${JSON.stringify(shorten(path, 100))}. {"diff": ""} lists its files.`);
}

export const diff = defineLookup({
  key: "diff",
  schema: z.object({ diff: Text.trim(), from: z.int().min(1).nullish() }),
  example: '{"diff": "src/adr.ts"}',
  usage: '{"diff": "PATH"}',
  help: '"diff": one changed file\'s patch, which a shortened diff may lack. A folder, or "", lists the changed files.',
  needs: ["changes"],
  progress: (request) => (request.diff ? `reads the changes to ${request.diff}` : "lists the changed files"),
  start:
    ({ changes }) =>
    async (request) =>
      lookUp(await changes(), request.diff, request.from ?? 1),
});
