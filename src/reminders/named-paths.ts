import { posix } from "node:path";
import type { FileTree } from "../evidence/code/file-tree.ts";
import { fileKindOf } from "../evidence/code/paths.ts";
import type { CommitHistory } from "../evidence/ports.ts";

/** Files that change with every release or dependency, in any repository. */
const ROUTINE = new RegExp(
  `(?:^|/)(?:${[
    String.raw`(?:readme|changelog|changes|history|news|authors|contributing|version)(?:\.(?:mdx?|rst|adoc|txt))?`,
    String.raw`package\.json|composer\.json|(?:cargo|pyproject)\.toml|go\.mod|gemfile|pom\.xml|setup\.(?:py|cfg)`,
    String.raw`build\.gradle(?:\.kts)?|requirements[\w.-]*\.txt|\.gitignore`,
  ].join("|")})$`,
  "i",
);
/** A folder that holds most of a repository is a top folder in all but depth, as `src/main/java` is. */
const MOST = { share: 0.5, from: 20 };
/** A path is busy if this share of the latest commits changed it. Too few commits show nothing. */
const BUSY = { share: 0.4, latest: 30, from: 10, waitMs: 10_000 };

/** Which files and folders of one commit a record's words name, less those that would answer every change. */
export class NamedPaths {
  readonly #tree: FileTree;
  readonly #folders: Map<string, number>;
  readonly #byName = new Map<string, string[]>();
  readonly #history: () => Promise<CommitHistory>;
  readonly #busy = new Map<string, boolean>();
  #latest: string[] | undefined;

  constructor(tree: FileTree, history: () => Promise<CommitHistory>) {
    this.#tree = tree;
    this.#folders = new Map(tree.folders());
    this.#history = history;
    for (const { path } of tree.filesUnder("")) {
      const name = posix.basename(path);
      const namesakes = this.#byName.get(name) ?? [];
      this.#byName.set(name, namesakes);
      namesakes.push(path);
    }
  }

  /** A path from the root or from the record, or the end of the path of exactly one file. */
  resolve(word: string, record: string): string | undefined {
    const beside = posix.join(posix.dirname(record), word);
    const whole = word.startsWith("../") ? [beside] : [word.replace(/^\.?\//, ""), beside];
    const path = whole.find((each) => this.#tree.file(each) || this.#folders.has(each)) ?? this.#onlyEndingIn(word);
    return path && !this.#isTooBroad(path) ? path : undefined;
  }

  async isBusy(path: string): Promise<boolean> {
    this.#latest ??= await this.#commitsChanging("");
    const latest = this.#latest;
    if (latest.length < BUSY.from) return false;
    if (!this.#busy.has(path)) {
      const own = (await this.#commitsChanging(path)).filter((sha) => latest.includes(sha));
      this.#busy.set(path, own.length >= latest.length * BUSY.share);
    }
    return this.#busy.get(path) === true;
  }

  #onlyEndingIn(word: string): string | undefined {
    const [only, another] = this.#byName.get(posix.basename(word))?.filter((path) => path.endsWith(`/${word}`)) ?? [];
    // With no ending and no folder, as `build`, it is more likely a word than a file.
    return another || !/[./]/.test(word) ? undefined : only;
  }

  #isTooBroad(path: string): boolean {
    const files = this.#folders.get(path);
    if (files === undefined) return isRoutine(path);
    return !path.includes("/") || (files >= MOST.from && files > this.#tree.count * MOST.share);
  }

  async #commitsChanging(path: string): Promise<string[]> {
    // As a folder, a file is not followed through renames, which would cost requests and say nothing of today.
    const query = { path, isFolder: true, limit: BUSY.latest };
    const shas: string[] = [];
    for await (const commit of (await this.#history()).log(query, AbortSignal.timeout(BUSY.waitMs))) {
      if (commit === "lacking" || shas.length === BUSY.latest) break;
      if (!commit.isMerge) shas.push(commit.sha);
    }
    return shas;
  }
}

export function isRoutine(path: string): boolean {
  return ROUTINE.test(path) || fileKindOf(path) === "generated";
}
