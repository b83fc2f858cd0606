import { lstat, readdir, readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import type { CommitFiles, TreeEntry } from "../../evidence/ports.ts";

const MAX_FILES = 20_000;
const READ_AT_ONCE = 32;
/** Other packages, and what is no source. */
const SKIPPED = new Set(["node_modules", ".git", "__pycache__"]);

/** A link is listed and never followed. A file's path stands in for its sha. */
async function entriesUnder(root: string, names: string[]): Promise<TreeEntry[]> {
  const entries: TreeEntry[] = [];
  const waiting = [...names];
  while (waiting.length > 0 && entries.length < MAX_FILES) {
    const visits = waiting.splice(0, READ_AT_ONCE).map(async (path) => {
      const facts = await lstat(join(root, path)).catch(() => undefined);
      if (facts?.isDirectory()) {
        const inside = await readdir(join(root, path)).catch(() => []);
        waiting.push(...inside.filter((name) => !SKIPPED.has(name)).map((name) => posix.join(path, name)));
      } else if (facts) entries.push({ path, kind: facts.isFile() ? "file" : "link", sha: path, size: facts.size });
    });
    await Promise.all(visits);
  }
  return entries.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The files in a folder on disk, or just the one called `only`. */
export function packageFiles(folder: string, only = "."): CommitFiles {
  const blob = (path: string): Promise<Uint8Array | undefined> => readFile(join(folder, path)).catch(() => undefined);
  return {
    async tree() {
      const entries = await entriesUnder(folder, [only]);
      return { entries, truncated: entries.length >= MAX_FILES };
    },
    blob,
    many: {
      async *blobs(paths) {
        for (let at = 0; at < paths.length; at += READ_AT_ONCE) {
          yield await Promise.all(paths.slice(at, at + READ_AT_ONCE).map(blob));
        }
      },
    },
  };
}
