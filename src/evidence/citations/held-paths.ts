import { LINES_SUFFIX, PATH_WORD, withSlashes } from "../../text/place.ts";
import type { FileTree } from "../code/file-tree.ts";

const MAX_PATH = 200;
const MAX_WORDS = 2_000;
/** A path that lacks its leading folders costs a pass over the whole tree. */
const MAX_ENDINGS = 20;

/** A word with lines after it, or with a dot or a slash inside it. */
const CANDIDATE = new RegExp(
  String.raw`(?<=\p{L}\d{0,9})(${LINES_SUFFIX})|(?<=[./\\][\p{L}\p{N}_+-]{1,60})(?![\p{L}\p{N}_+/\\-]|\.\w|${LINES_SUFFIX})`,
  "gu",
);
const LAST_WORD = new RegExp(`${PATH_WORD}$`, "u");
const IN_WORD = /[\w/\\.-]/;

// These two say whether a text is worth the requests for a tree.
export function mayNameFiles(text: string): boolean {
  return mayCiteLines(text) || /\p{L}{2}[./\\]\p{L}/u.test(text);
}

export function mayCiteLines(text: string): boolean {
  return new RegExp(String.raw`\p{L}\d{0,9}${LINES_SUFFIX}`, "u").test(text);
}

/** The files of `tree` that `text` names, as it spells them. They may look like anything. */
export function heldPaths(text: string, tree: FileTree): string[] {
  const held = new Set<string>();
  const endings = new Set<string>();
  for (const { 1: lines, index } of [...text.matchAll(CANDIDATE)].slice(0, MAX_WORDS)) {
    const before = text.slice(Math.max(0, index - MAX_PATH), index);
    const whole = longestPathEnding(before, tree);
    if (whole) held.add(whole);
    else if (lines && endings.size < MAX_ENDINGS) endings.add(LAST_WORD.exec(before)?.[0] ?? "");
  }
  const isFile = (ending: string): boolean => "file" in (tree.resolve(withSlashes(ending)) ?? {});
  return [...held, ...[...endings].filter(isFile)];
}

function longestPathEnding(text: string, tree: FileTree): string | undefined {
  for (let start = 0; start < text.length; start += 1) {
    if (!IN_WORD.test(text[start - 1] ?? "") && tree.file(withSlashes(text.slice(start)))) return text.slice(start);
  }
  return undefined;
}
