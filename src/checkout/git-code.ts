import { MIB } from "../evidence/code/texts.ts";
import type { CodeSource, CommitFiles, FileChange, Listing, TreeEntry } from "../evidence/ports.ts";
import type { Git } from "./git.ts";
import { ASK_FOR_SIZES, askForCommit, askForTree, blobsIn, filesIn, type ListedFile, sizesIn } from "./git-output.ts";
import { AS_FILES, changesIn } from "./history/output.ts";

/** As much as GitHub sends of one file. */
const MAX_FILE_BYTES = MIB;
const KINDS: Record<string, TreeEntry["kind"]> = { "120000": "link", "160000": "submodule" };

export async function readFileAt(
  git: Git,
  commit: string,
  path: string,
): Promise<{ bytes: Uint8Array } | "too_large" | undefined> {
  const [file] = filesIn((await git.output([...askForTree(commit, "with sizes"), path])).toString());
  if (file?.path !== path) return undefined;
  if ((file.size ?? 0) > MAX_FILE_BYTES) return "too_large";
  return { bytes: await git.output(["cat-file", "blob", file.sha]) };
}

/** What changed from one commit to another, with nothing withheld. Undefined if git lacks either. */
export async function diffOf(git: Git, base: string, head: string): Promise<FileChange[] | undefined> {
  const settings = [`core.bigFileThreshold=${MAX_FILE_BYTES}`, "diff.suppressBlankEmpty=false"];
  const output = await git
    .with({ settings })
    .text(["diff-tree", ...AS_FILES, "--patch", "--end-of-options", base, head]);
  return output === undefined ? undefined : changesIn(output);
}

async function listFiles(git: Git, commit: string): Promise<ListedFile[]> {
  const sized = await git.text(askForTree(commit, "with sizes"));
  if (sized !== undefined) return filesIn(sized);
  const listing = await git.output(askForTree(commit, "without sizes"));
  return filesIn(listing.toString(), sizesIn((await git.output(ASK_FOR_SIZES)).toString()));
}

async function treeOf(git: Git, commit: string): Promise<Listing> {
  const files = await listFiles(git, commit);
  const entries = files.flatMap(({ path, mode, sha, size }) =>
    size === undefined
      ? []
      : { path, kind: KINDS[mode] ?? "file", sha, size, executable: mode === "100755" || undefined },
  );
  return { entries, truncated: false, unfetched: files.length - entries.length };
}

/** The files of a commit that git has. */
export function filesAt(git: Git, commit: string): CommitFiles {
  return {
    tree: () => treeOf(git, commit),
    blob: (sha) => git.output(["cat-file", "blob", sha]),
    many: { blobs: (shas) => blobsIn(git.stream(["cat-file", "--batch", "--buffer"], `${shas.join("\n")}\n`)) },
  };
}

/** The commit that a new debate is about, in place of `HEAD`. */
export interface Tip {
  commit: string;
  files: CommitFiles;
}

/** Begins to list the commit's files, which takes git a while. Whoever asks for them first is told of a failure. */
export function tipAt(git: Git, commit: string): Tip {
  const files = filesAt(git, commit);
  const begun = [files.tree()];
  void Promise.allSettled(begun);
  return { commit, files: { ...files, tree: () => begun.pop() ?? files.tree() } };
}

/**
 * What is committed in a git checkout. It reads git's objects and never the work tree, so no filter, attribute or link
 * has a say in what a file holds. `rest` answers for what only the host has: pull requests, and their commits.
 */
export class GitCode implements CodeSource {
  readonly #git: Git;
  readonly #rest: CodeSource;
  readonly #tip: Tip | undefined;

  constructor(git: Git, rest: CodeSource, tip?: Tip) {
    this.#git = git;
    this.#rest = rest;
    this.#tip = tip;
  }

  async head(): Promise<string | undefined> {
    return this.#tip?.commit ?? this.#git.text(askForCommit("HEAD"));
  }

  async commitOf(ref: string): Promise<string | undefined> {
    // Other branches and the stash are the owner's own, and a link in someone's comment must not open them by name.
    const isSha = /^[\da-f]{7,64}$/.test(ref);
    if (ref === "HEAD" || ref === "main") return this.head();
    return (isSha && (await this.#git.text(askForCommit(ref)))) || this.#rest.commitOf(ref);
  }

  readFile(path: string): Promise<{ bytes: Uint8Array } | "too_large" | undefined> {
    return readFileAt(this.#git, this.#tip?.commit ?? "HEAD", path);
  }

  async at(commit: string): Promise<CommitFiles> {
    if (commit === this.#tip?.commit) return this.#tip.files;
    return (await this.#git.text(askForCommit(commit))) ? filesAt(this.#git, commit) : this.#rest.at(commit);
  }

  diff(base: string, head: string, pull?: number): Promise<FileChange[] | undefined> {
    return pull === undefined ? diffOf(this.#git, base, head) : this.#rest.diff(base, head, pull);
  }
}
