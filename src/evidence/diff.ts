import { counted } from "../text/fitting.ts";
import type { Lines } from "../text/place.ts";
import { withoutSecrets } from "../text/secrets/without-secrets.ts";
import type { PathTest } from "./code/glob.ts";
import { fileKindOf, rankOf } from "./code/paths.ts";
import { earlierNames } from "./history/earlier-names.ts";
import { withheldNote } from "./lookups/result.ts";
import type { FileChange } from "./ports.ts";

const HUNK = /^@@ -[\d,]+ \+(\d+)/;

/** The limit for all of a diff's patches together. */
const MAX_CHARACTERS = 512 * 1024;

export interface Diff {
  text: string;
  /** The files whose patches are in the text. */
  changes: FileChange[];
  /** Every changed file that is not withheld. */
  open: FileChange[];
  /** A patch was left out for its size. */
  shortened: boolean;
}

/** The patches, source first, and then every changed file's name: a reader that is given only the start gets code. */
export function readDiff(all: FileChange[], isWithheld: PathTest): Diff {
  const kept = all.filter(({ filename, status }) => status !== "removed" && !isWithheld(filename));
  const earlier = earlierNames(
    [all],
    kept.map(({ filename }) => filename),
    isWithheld,
  );
  const isHidden: PathTest = (path) => isWithheld(path) || earlier.isFile(path) || earlier.isInFolder(path);
  const open = all
    .filter(({ filename, previous_filename }) => !isHidden(filename) && !isHidden(previous_filename ?? filename))
    .sort((a, b) => rankOf(a.filename) - rankOf(b.filename));
  const changes: FileChange[] = [];
  let room = MAX_CHARACTERS;
  let shortened = false;
  const names = open.map((change) => {
    const { filename, patch } = change;
    if (fileKindOf(filename) === "generated") return `${filename} (lock or generated file, not shown)`;
    if (!patch) return `${filename} (no text changes to show)`;
    shortened ||= patch.length > room;
    if (patch.length > room) return `${filename} (too large to show)`;
    room -= patch.length;
    changes.push(change);
    return filename;
  });
  const patches = changes.map(({ filename, previous_filename, patch }) =>
    `--- a/${previous_filename ?? filename}\n+++ b/${filename}\n${patch}`.replaceAll("\r\n", "\n"),
  );
  const heading = `${counted(all.length, "file")} changed.${withheldNote(all.length - open.length)}`;
  return { text: [heading, ...patches, "", "The changed files:", ...names].join("\n"), changes, open, shortened };
}

/** The text after the change, then the text before it, so that a quote of either reads without the diff's signs. */
export function bothSides(patch: string): string {
  const lines = patch.split("\n");
  const without = (sign: string): string[] => lines.filter((line) => line[0] !== sign).map((line) => line.slice(1));
  return [...without("-"), ...without("+"), patch].join("\n");
}

/** These lines of the changed file, if the patch shows all of them. */
export function linesInPatch(patch: string, [first, last]: Lines): string | undefined {
  const shown: string[] = [];
  let number = 0;
  for (const line of patch.split("\n")) {
    const hunk = HUNK.exec(line);
    if (hunk) number = Number(hunk[1]);
    if (line[0] !== " " && line[0] !== "+") continue;
    if (number >= first && number <= last) shown.push(line.slice(1));
    number += 1;
  }
  return shown.length > 0 && shown.length === last - first + 1 ? shown.join("\n") : undefined;
}

export async function withClearPatch(change: FileChange): Promise<FileChange> {
  return change.patch ? { ...change, patch: await withoutSecrets(change.patch) } : change;
}
