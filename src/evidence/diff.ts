import type { Lines } from "./references.ts";
import type { FileChange } from "./repo-reader.ts";

const HUNK = /^@@ -[\d,]+ \+(\d+)/;

export function diffText(changes: FileChange[]): string {
  const sections = changes.map(({ filename, previous_filename, patch }) => {
    return `--- a/${previous_filename ?? filename}\n+++ b/${filename}\n${patch ?? "(no text changes to show)"}`;
  });
  return sections.join("\n");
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
