import { posix } from "node:path";

export type Syntax = "markdown" | "restructuredtext" | "asciidoc";

const EXTENSIONS: [RegExp, Syntax][] = [
  [/\.(?:mdx?|markdown)$/i, "markdown"],
  [/\.re?st$/i, "restructuredtext"],
  [/\.(?:adoc|asciidoc)$/i, "asciidoc"],
];
const FRONT_PAGE = /^(?:readme|_?index)$/i;
const HOUSEKEEPING = /^(?:toc|summary|contributing|changelog|license)$/i;
const TEMPLATE =
  /^(?:(?:m?adr|rfc|decision|record|\d*|x+|n+|y+m+d+)[-_. ])*templates?(?:[-_](?:bare|minimal|short|long|full))*$/i;

/** As the contents API spells it: no outer slashes, and empty for the root. */
export function folderPath(path: string): string {
  const parts = path.split("/");
  return parts.filter((part) => part !== "" && part !== ".").join("/");
}

export function syntaxOf(path: string): Syntax | undefined {
  return EXTENSIONS.find(([extension]) => extension.test(path))?.[1];
}

/** The file's name less its extension. A record with a folder of its own, `0007-cache/README.md`, has the folder's. */
export function stemOf(path: string): string {
  const { dir, name } = posix.parse(path);
  const folder = posix.basename(dir);
  return FRONT_PAGE.test(name) && /\d{3}[-_]\p{L}/u.test(folder) ? folder : name;
}

export function isTemplate(stem: string): boolean {
  return TEMPLATE.test(stem);
}

export function isRecordPath(path: string): boolean {
  if (syntaxOf(path) === undefined) return false;
  const stem = stemOf(path);
  const isAbout = FRONT_PAGE.test(stem) || HOUSEKEEPING.test(stem);
  return !isAbout && !isTemplate(stem) && !isTemplate(posix.basename(posix.dirname(path)));
}
