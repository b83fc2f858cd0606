import type { Lines } from "../text/place.ts";
import { isNotebook } from "./code/notebook.ts";

/** Undefined when the text has no such lines. */
export function excerpt(text: string, lines: Lines | undefined): string | undefined {
  if (!lines) return text;
  const [first, last] = lines;
  const upToLast = text.split("\n", last);
  return first >= 1 && first <= last && upToLast.length === last ? upToLast.slice(first - 1).join("\n") : undefined;
}

/** The address of these lines in a file's page. */
export function withLines(url: string, lines: Lines | undefined): string {
  const file = url.replace(/[?#].*/, "");
  // A notebook is read as its cells, whose lines are not those of its file.
  if (!lines || isNotebook(file)) return file;
  // GitHub renders these, and has lines only in their source.
  const page = /\.(md|mdx|markdown|rst|adoc)$/i.test(file) ? `${file}?plain=1` : file;
  return lines[0] === lines[1] ? `${page}#L${lines[0]}` : `${page}#L${lines[0]}-L${lines[1]}`;
}
