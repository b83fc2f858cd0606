import { LRUCache } from "lru-cache";
import type { CheckoutCommit, CheckoutFiles, FileFacts } from "../local-github/options.ts";
import { type Git, withoutLineEnd } from "./git.ts";
import { ASK_FOR_SIZES, askForCommit, askForTree, filesIn, sizesIn } from "./git-output.ts";

const SHA = /^[\da-f]{7,64}$/;
const COMMITS_KEPT = 8;

/** A checkout as the local page shows it. It blocks on git, because the embedded GitHub's handlers never wait. */
export class PageFiles implements CheckoutFiles {
  readonly #git: Git;
  readonly #commits = new LRUCache<string, CheckoutCommit>({ max: COMMITS_KEPT });
  /** By sha and path, for every commit that has been read. */
  readonly #facts = new Map<string, FileFacts>();

  constructor(git: Git) {
    this.#git = git;
  }

  head(): string | undefined {
    return this.#text(askForCommit("HEAD"));
  }

  commit(name: string): CheckoutCommit | undefined {
    const sha = this.#commits.has(name) ? name : SHA.test(name) && this.#text(askForCommit(name));
    if (!sha) return undefined;
    const commit = this.#commits.get(sha) ?? this.#read(sha);
    this.#commits.set(sha, commit);
    return commit;
  }

  factsOf(path: string, sha: string): FileFacts | undefined {
    return this.#facts.get(`${sha} ${path}`);
  }

  blob(sha: string): Buffer | undefined {
    return SHA.test(sha) ? this.#git.outputNow(["cat-file", "blob", sha]) : undefined;
  }

  diff(commit: string): string | undefined {
    const options = ["--patch", "-M", "--root", "--no-commit-id", "--diff-merges=first-parent", "--no-ext-diff"];
    return SHA.test(commit) ? this.#text(["diff-tree", ...options, commit]) : undefined;
  }

  #text(args: string[]): string | undefined {
    const output = this.#git.outputNow(args);
    return output && withoutLineEnd(output);
  }

  #read(commit: string): CheckoutCommit {
    const sized = this.#text(askForTree(commit, "with sizes"));
    const listing = sized ?? this.#text(askForTree(commit, "without sizes"));
    if (listing === undefined)
      throw new Error(`git cannot list the files of ${commit}. \`git fsck\` says what is missing.`);
    const sizes = sized === undefined ? sizesIn(this.#text(ASK_FOR_SIZES) ?? "") : undefined;
    const tree: CheckoutCommit["tree"] = [];
    for (const { path, sha, mode, size } of filesIn(listing, sizes)) {
      if (size === undefined) continue;
      tree.push([path, sha]);
      this.#facts.set(`${sha} ${path}`, { mode, size });
    }
    const object = this.#text(["cat-file", "commit", commit]) ?? "";
    const seconds = Number(/^committer .* (\d+) [+-]\d+$/m.exec(object)?.[1] ?? 0);
    return { sha: commit, tree, message: object.slice(object.indexOf("\n\n") + 2), committedAt: seconds * 1000 };
  }
}
