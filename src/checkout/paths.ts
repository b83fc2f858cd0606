import { isAbsolute, relative, sep } from "node:path";

/** The way from `folder` down to `path`, with slashes. Undefined if `path` is not inside. */
export function wayDown(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  const parts = way.split(sep);
  return parts[0] === ".." || isAbsolute(way) ? undefined : parts.join("/");
}
