// Finding cited lines again, and telling whether a change touches them. All lines here are without their indentation.

import { diffArrays } from "diff";
import type { Lines } from "../text/place.ts";
import type { Patch } from "./patch.ts";

/** So many new lines between two that were cited are other code, and no longer an edit of it. */
const MAX_GAP = 10;
/** Two versions of a file that differ in more lines are not compared. It keeps a comparison to about a tenth of a second. */
const MAX_EDITS = 2_000;
/** Less text than this turns up in other files by chance. */
const DISTINCTIVE_LENGTH = 30;

/** Lines in the file that they were cited in, as it was then. */
export interface Cited {
  file: string[];
  lines: Lines;
}

/** One file of a change. */
export interface Edit {
  patch: Patch;
  before: string[];
  after: string[];
}

/** A brace or an `else` says nothing of where it is from. */
export function isTelling(line: string): boolean {
  return /[\p{L}\p{N}]/u.test(line.replace(/\b(?:else|end|try|finally|return|break)\b/g, ""));
}

/** The lines in a range, less the blank ones. */
export function blockOf({ file, lines: [first, last] }: Cited): string[] {
  return file.slice(first - 1, last).filter(Boolean);
}

export function isDistinctive(block: string[]): boolean {
  return block.join("").length >= DISTINCTIVE_LENGTH;
}

/** Each place where these lines follow one another, with nothing but blank lines between them. */
export function placesOf(block: string[], file: string[]): Lines[] {
  const filled = file.flatMap((line, index) => (line ? index : []));
  const lineAt = (position: number): number => (filled[position] ?? -1) + 1;
  return filled.flatMap((_, start): Lines[] => {
    const fits = block.length > 0 && block.every((line, offset) => file[lineAt(start + offset) - 1] === line);
    return fits ? [[lineAt(start), lineAt(start + block.length - 1)]] : [];
  });
}

/** Sorted line numbers as ranges, in which no two are further apart than `gap` lines between. */
export function rangesOf(numbers: number[], gap = 0): Lines[] {
  const ranges: Lines[] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last && number - last[1] <= gap + 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges;
}

/** The numbers that the cited lines have in a later version of their file, for those that are still there. */
function survivors({ file, lines: [first, last] }: Cited, later: string[]): number[] {
  const kept: number[] = [];
  let [then, now] = [0, 0];
  for (const { added, removed, count } of diffArrays(file, later, { maxEditLength: MAX_EDITS }) ?? []) {
    for (let offset = 1; offset <= count && !added && !removed; offset += 1) {
      if (then + offset >= first && then + offset <= last && file[then + offset - 1]) kept.push(now + offset);
    }
    if (!added) then += count;
    if (!removed) now += count;
  }
  return kept;
}

/**
 * Where the cited lines are in a later version of their file. Text that both versions have once is found by itself,
 * wherever it has gone. Text that is repeated, or partly rewritten, is found by what surrounds it.
 */
export function locate(cited: Cited, later: string[]): Lines[] {
  const block = blockOf(cited);
  const whole = placesOf(block, later);
  if (whole.length === 1 && placesOf(block, cited.file).length === 1) return whole;
  const kept = survivors(cited, later);
  const isSameCode = kept.length === block.length || kept.some((number) => isTelling(later[number - 1] ?? ""));
  return isSameCode ? rangesOf(kept, MAX_GAP) : [];
}

/** The lines of a range that were removed or rewritten, or else the two between which text was added. */
function changedIn([first, last]: Lines, { patch, before }: Edit): number[] {
  const numbers = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  const removed = numbers.filter((number) => patch.removed.has(number) && before[number - 1]);
  if (removed.length > 0) return removed;
  return numbers.flatMap((number) => (number < last && patch.addedBelow.has(number) ? [number, number + 1] : []));
}

function gains({ hunks }: Patch, block: string[]): boolean {
  const count = (side: "before" | "after"): number =>
    hunks.reduce(
      (sum, hunk) => sum + (hunk[side].includes(block[0] ?? "") ? placesOf(block, hunk[side]).length : 0),
      0,
    );
  return count("after") > count("before");
}

/** The lines of a range that an edit touches. It has none if they are still whole, there or in one of the `others`. */
export function touchedLines(range: Lines, edit: Edit, others: Patch[]): number[] {
  const changed = changedIn(range, edit);
  if (changed.length === 0) return [];
  const block = blockOf({ file: edit.before, lines: range });
  const isStillHere = placesOf(block, edit.after).length >= placesOf(block, edit.before).length;
  return isStillHere || others.some((other) => gains(other, block)) ? [] : changed;
}

/** Whether a patch does more than indent, or add and remove blank lines. */
export function changesText({ hunks }: Patch): boolean {
  const side = (name: "before" | "after"): string => hunks.flatMap((hunk) => hunk[name].filter(Boolean)).join("\n");
  return side("before") !== side("after");
}
