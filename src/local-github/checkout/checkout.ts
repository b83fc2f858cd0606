import { resolve } from "node:path";
import { LRUCache } from "lru-cache";
import { gitLine, runGit } from "./git.ts";

export interface CheckoutCommit {
  sha: string;
  message: string;
  /** Epoch milliseconds. */
  committedAt: number;
  /** Every file as a pair of path and blob sha. */
  tree: [string, string][];
  /** How many files are left out of `tree`, because a partial clone has not fetched them. */
  unfetched: number;
}

export interface FileFacts {
  mode: string;
  size: number;
}

const SHA = /^[\da-f]{7,64}$/;
const TREE_LINE = /^(\d+) (\w+) (\w+)(?: +(\S+))?\t(.*)$/s;
const COMMITS_KEPT = 8;

/**
 * What is committed in a git checkout. It reads git's objects and never the work tree, so no filter, attribute or link
 * has a say in what a file holds.
 */
export class GitCheckout {
  /** The top of the work tree. */
  readonly root: string;
  readonly #commits = new LRUCache<string, CheckoutCommit>({ max: COMMITS_KEPT });
  /** By sha and path, for every commit that has been read. */
  readonly #facts = new Map<string, FileFacts>();

  /** Throws one line that names the fix, unless `folder` is in a checkout that has a commit. */
  constructor(folder: string) {
    const { output, complaint } = runGit(folder, ["rev-parse", "--show-toplevel"]);
    if (!output) {
      throw new Error(
        complaint.includes("dubious ownership")
          ? `${resolve(folder)} belongs to another user, so git will not read it. \`git status\` there shows the fix.`
          : `${resolve(folder)} is not in a git checkout. Go to the repository that you mean, or run \`git init\` and commit.`,
      );
    }
    this.root = resolve(output.toString().replace(/\r?\n$/, ""));
    if (!this.commit(this.head ?? ""))
      throw new Error(`${this.root} has no commit, and Court reads only committed files. Commit first.`);
  }

  /** Asked afresh each time, since its owner may commit or switch branches while it is served. */
  get head(): string | undefined {
    return this.#resolve("HEAD");
  }

  /** By its full or abbreviated sha. */
  commit(name: string): CheckoutCommit | undefined {
    const sha = this.#commits.has(name) ? name : SHA.test(name) && this.#resolve(name);
    if (!sha) return undefined;
    const commit = this.#commits.get(sha) ?? this.#read(sha);
    this.#commits.set(sha, commit);
    return commit;
  }

  factsOf(path: string, sha: string): FileFacts | undefined {
    return this.#facts.get(`${sha} ${path}`);
  }

  /** In one call of git. What it lacks is left out. */
  blobs(shas: string[]): Map<string, Buffer> {
    const wanted = shas.filter((sha) => SHA.test(sha)).map((sha) => `${sha}\n`);
    const { output = Buffer.alloc(0) } = runGit(this.root, ["cat-file", "--batch"], wanted.join(""));
    const blobs = new Map<string, Buffer>();
    for (let at = 0; at < output.length; ) {
      const start = output.indexOf("\n", at) + 1 || output.length;
      const [sha = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
      if (type === "blob") blobs.set(sha, output.subarray(start, start + Number(size)));
      at = size ? start + Number(size) + 1 : start;
    }
    return blobs;
  }

  /** How many paths differ from `HEAD`, new ones included. */
  countUncommitted(): number {
    const status = gitLine(this.root, ["status", "--porcelain", "--untracked-files=normal"]);
    return status ? status.split("\n").length : 0;
  }

  #resolve(name: string): string | undefined {
    return gitLine(this.root, ["rev-parse", "--verify", "--quiet", `${name}^{commit}`]);
  }

  #read(sha: string): CheckoutCommit {
    // With sizes, the listing fails if a blob is missing.
    const sized = gitLine(this.root, ["ls-tree", "-r", "-l", "-z", sha]);
    const listing = sized ?? gitLine(this.root, ["ls-tree", "-r", "-z", sha]);
    if (listing === undefined)
      throw new Error(`git cannot list the files of ${sha}. \`git fsck\` says what is missing.`);
    const sizes = sized === undefined ? this.#sizesAtHand() : undefined;
    const lines = listing.split("\0").filter(Boolean);
    const tree: CheckoutCommit["tree"] = [];
    for (const line of lines) {
      const [, mode = "", type, blob = "", size = sizes?.get(blob), path = ""] = TREE_LINE.exec(line) ?? [];
      if (type === "blob" && !Number.isInteger(Number(size))) continue;
      tree.push([path, blob]);
      this.#facts.set(`${blob} ${path}`, { mode, size: Number(size) || 0 });
    }
    const object = gitLine(this.root, ["cat-file", "commit", sha]) ?? "";
    const seconds = Number(/^committer .* (\d+) [+-]\d+$/m.exec(object)?.[1] ?? 0);
    const message = object.slice(object.indexOf("\n\n") + 2);
    return { sha, tree, message, committedAt: seconds * 1000, unfetched: lines.length - tree.length };
  }

  #sizesAtHand(): Map<string | undefined, string | undefined> {
    const all = gitLine(this.root, ["cat-file", "--batch-check", "--batch-all-objects", "--unordered"]) ?? "";
    return new Map([...all.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, sha, size]) => [sha, size]));
  }
}
