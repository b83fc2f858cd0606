import ignore from "ignore";
import { RE2JS } from "re2js";

export type PathTest = (path: string) => boolean;

/** No file system takes a longer path. */
const MAX_PATH = 4_096;

const TOKEN = /\*\*\/|\*+|\[[!^]?[\w.-]+\]|\{[^{}]*\}|./gsu;

function translate(glob: string): string {
  return glob.replace(TOKEN, (token) => {
    if (token === "**/") return "(?:.*/)?";
    if (token.startsWith("*")) return token === "*" ? "[^/]*" : ".*";
    if (token === "?") return "[^/]";
    if (token.length > 1 && token.startsWith("{")) {
      const choices = token.slice(1, -1).split(",");
      return `(?:${choices.map((choice) => translate(choice.trim())).join("|")})`;
    }
    // Brackets are a set in `*.[ch]`, and part of the name in `app/[id]/page.tsx`.
    const set = token.length > 2 && token.replace("[!", "[^");
    return set && parses(set) ? `(?:${set}|${RE2JS.quote(token)})` : RE2JS.quote(token);
  });
}

function parses(pattern: string): boolean {
  try {
    return Boolean(RE2JS.compile(pattern));
  } catch {
    return false;
  }
}

/**
 * As in .gitignore, a glob with no inner slash matches at any depth, and a folder matches all that is in it.
 * Glob libraries build a backtracking regular expression, which a model's `*a*a*a*…` could stall.
 */
export function matchGlobs(globs: readonly string[]): PathTest {
  if (globs.length === 0) return () => false;
  const patterns = globs.map((glob) => {
    const path = glob.trim().replaceAll("\\", "/").replace(/\/+$/, "");
    return `${path.includes("/") ? "" : "(?:.*/)?"}${translate(path.replace(/^\.?\/+/, ""))}`;
  });
  const pattern = RE2JS.compile(`(?:${patterns.join("|")})(?:/.*)?`, RE2JS.CASE_INSENSITIVE | RE2JS.DOTALL);
  return (path) => pattern.testExact(path);
}

/**
 * Whatever a line of `evidence.exclude` can be taken to mean: what it means in .gitignore, what it means as a search's
 * glob, with `{a,b}` and Windows's slashes, and each of its parts if it is a list with commas.
 */
export function matchExclusions(lines: readonly string[]): PathTest {
  if (lines.length === 0) return () => false;
  const parts = lines.flatMap((line) => [line, ...line.split(/[,;](?![^{]*\})/)]);
  const globs = [...new Set(parts.map((glob) => glob.trim().normalize()))].filter((glob) => /^[^!]/.test(glob));
  const asGit = ignore({ allowRelativePaths: true }).add(globs);
  const asSearch = matchGlobs(globs);
  return (path) => path.length > MAX_PATH || asSearch(path.normalize()) || asGit.ignores(path.normalize());
}
