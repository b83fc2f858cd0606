// The questions that Court puts to git about objects, and how to read the answers.

export interface ListedFile {
  path: string;
  mode: string;
  sha: string;
  /** Undefined for a file that a partial clone has not fetched. */
  size: number | undefined;
}

const TREE_LINE = /^(\d+) (\w+) (\w+)(?: +(\S+))?\t(.*)$/s;

/** A name can never pass for an option here, and git prints nothing if it is no commit. */
export function askForCommit(name: string): string[] {
  return ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
}

/** With sizes, git refuses the listing if a partial clone lacks one file. The sizes then come from `ASK_FOR_SIZES`. */
export function askForTree(commit: string, sizes: "with sizes" | "without sizes"): string[] {
  return ["ls-tree", "-r", "-z", ...(sizes === "with sizes" ? ["-l"] : []), "--end-of-options", commit];
}

export const ASK_FOR_SIZES = ["cat-file", "--batch-check", "--batch-all-objects", "--unordered"];

export function sizesIn(output: string): Map<string, string> {
  return new Map(Array.from(output.matchAll(/^(\w+) blob (\d+)$/gm), ([, sha = "", size = ""]) => [sha, size]));
}

export function filesIn(listing: string, sizes?: Map<string, string>): ListedFile[] {
  return listing.split("\0").flatMap((line) => {
    const [, mode = "", type, sha = "", size = sizes?.get(sha), path] = TREE_LINE.exec(line) ?? [];
    const bytes = type === "blob" ? Number(size) : 0;
    return path ? { path, mode, sha, size: Number.isInteger(bytes) ? bytes : undefined } : [];
  });
}

/** Cuts the output of `git cat-file --batch` into one answer for each object asked for, undefined where there is no such blob. */
export async function* blobsIn(output: AsyncIterable<Buffer>): AsyncGenerator<(Buffer | undefined)[]> {
  let pending: Buffer[] = [];
  let lacking = 0;
  for await (const chunk of output) {
    pending.push(chunk);
    lacking -= chunk.length;
    if (lacking > 0) continue;
    const bytes = Buffer.concat(pending);
    const blobs: (Buffer | undefined)[] = [];
    let at = 0;
    for (let start = bytes.indexOf("\n") + 1; start > 0; start = bytes.indexOf("\n", at) + 1) {
      const [, type, size] = bytes.toString("latin1", at, start - 1).split(" ");
      const end = size === undefined ? start : start + Number(size) + 1;
      lacking = end - bytes.length;
      if (lacking > 0) break;
      blobs.push(type === "blob" ? bytes.subarray(start, end - 1) : undefined);
      at = end;
    }
    pending = [bytes.subarray(at)];
    yield blobs;
  }
}
