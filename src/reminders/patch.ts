const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

interface Hunk {
  /** How many lines of the changed file are above it. */
  above: number;
  before: string[];
  after: string[];
}

/** What a change did to one file. Its lines are `plain`, and are numbered from 1 as they were before the change. */
export interface Patch {
  hunks: Hunk[];
  removed: Set<number>;
  /** The lines directly below which text was added. */
  addedBelow: Set<number>;
}

/** A line without its indentation and alignment, which no decision rests on. */
export function plain(line: string): string {
  return line.trim().replace(/\s+/g, " ");
}

export function plainLines(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n").map(plain);
}

/** Reads the hunks of a unified diff. */
export function readPatch(text: string): Patch {
  const patch: Patch = { hunks: [], removed: new Set(), addedBelow: new Set() };
  let passed = 0;
  for (const line of text.split("\n")) {
    const [, oldStart, oldCount, newStart, newCount] = HUNK.exec(line) ?? [];
    if (oldStart) {
      // An empty side names the line above it, and any other its own first line.
      passed = Number(oldStart) - (oldCount === "0" ? 0 : 1);
      patch.hunks.push({ above: Number(newStart) - (newCount === "0" ? 0 : 1), before: [], after: [] });
      continue;
    }
    const [sign, content, hunk] = [line[0], plain(line.slice(1)), patch.hunks.at(-1)];
    if (sign === " " || sign === "+") hunk?.after.push(content);
    if (sign === " " || sign === "-") {
      hunk?.before.push(content);
      passed += 1;
    }
    if (sign === "-") patch.removed.add(passed);
    if (sign === "+" && content) patch.addedBelow.add(passed);
  }
  return patch;
}

/** The file as it was before the change. Undefined if the patch is not one of this text. */
export function undo({ hunks }: Patch, changed: string[]): string[] | undefined {
  const parts: string[][] = [];
  let taken = 0;
  for (const { above, before, after } of hunks) {
    if (after.some((line, offset) => changed[above + offset] !== line)) return undefined;
    parts.push(changed.slice(taken, above), before);
    taken = above + after.length;
  }
  return [...parts, changed.slice(taken)].flat();
}
