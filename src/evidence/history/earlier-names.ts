import { posix } from "node:path";
import { folderOf } from "../code/file-tree.ts";
import type { PathTest } from "../code/glob.ts";
import type { FileChange } from "../ports.ts";

/** The names that withheld files and folders once had. */
export interface EarlierNames {
  isFile: PathTest;
  isInFolder: PathTest;
}

/**
 * Where each file of one commit may have come from. Git sees no rename in a file that changed much as it moved, so a
 * removed file of the same base name counts too.
 */
export function originsIn(files: FileChange[]): (file: FileChange) => string[] {
  const removed = new Map<string, string[]>();
  for (const { filename } of files.filter(({ status }) => status === "removed")) {
    const namesakes = removed.get(posix.basename(filename)) ?? [];
    namesakes.push(filename);
    removed.set(posix.basename(filename), namesakes);
  }
  return ({ filename, previous_filename, status }) => {
    const namesakes = removed.get(posix.basename(filename)) ?? [];
    if (previous_filename) return [previous_filename, ...namesakes];
    return status === "added" ? namesakes : [];
  };
}

function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder ? [folder, ...foldersAbove(folder)] : [];
}

/**
 * `commits` are newest first, and `openFiles` are those that may be read after them. A folder is an earlier name if a
 * file moved from it into a withheld folder, and nothing that stayed behind has become one of `openFiles`.
 */
export function earlierNames(commits: FileChange[][], openFiles: string[], isWithheld: PathTest): EarlierNames {
  const files = new Set<string>();
  const folders = new Set<string>();
  const isInFolder: PathTest = (path) => folders.size > 0 && foldersAbove(path).some((folder) => folders.has(folder));
  const isHidden: PathTest = (path) => files.has(path) || isInFolder(path) || isWithheld(path);

  const readCommit = (changes: FileChange[], survivors: Set<string>): void => {
    const originsOf = originsIn(changes);
    let living: Set<string> | undefined;
    for (const change of changes) {
      const origins = originsOf(change);
      if (origins.length === 0 || !isHidden(change.filename)) continue;
      for (const origin of origins) files.add(origin);
      const into = folderOf(change.filename);
      if (!into || !isHidden(`${into}/`)) continue;
      living ??= new Set([...survivors].flatMap(foldersAbove));
      for (const folder of origins.flatMap(foldersAbove)) if (!living.has(folder)) folders.add(folder);
    }
    for (const { filename, previous_filename, status } of changes) {
      const wasSurvivor = (previous_filename || status === "added") && survivors.delete(filename);
      if (wasSurvivor && previous_filename) survivors.add(previous_filename);
    }
  };
  // Commits are ordered by their clocks, which may put a move before the one that it followed.
  for (let known = -1; known < files.size + folders.size; ) {
    known = files.size + folders.size;
    const survivors = new Set(openFiles);
    for (const changes of commits) readCommit(changes, survivors);
  }
  return { isFile: (path) => files.has(path), isInFolder };
}
