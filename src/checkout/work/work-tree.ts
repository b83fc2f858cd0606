import { copyFileSync, existsSync, lstatSync, statSync, utimesSync } from "node:fs";
import { Readable } from "node:stream";
import { SetupError } from "../../env/failure.ts";
import { MIB } from "../../evidence/code/texts.ts";
import { type Git, GitRefusal, gitPath, withoutLineEnd } from "../git.ts";
import type { OwnObjects } from "./own-objects.ts";

/** As many as GitHub lists of a pull request. */
const MAX_NEW_FILES = 3_000;
const MESSAGE = "Uncommitted work";

export interface PinnedTree {
  /** `head` itself, if nothing on disk differs from it. */
  commit: string;
  /** New files that are too large to be read. */
  leftOut: string[];
}

async function refuseMerge(git: Git): Promise<void> {
  const [mergeHead, unmerged] = await Promise.all([gitPath(git, "MERGE_HEAD"), git.output(["ls-files", "--unmerged"])]);
  if (unmerged.length === 0 && !existsSync(mergeHead)) return;
  throw new SetupError(
    "A merge is in progress, or a conflict is unresolved. Finish or abort it, or add --rev HEAD to read the last commit.",
  );
}

/** Names are kept as bytes, one to a character, since they need not be UTF-8. */
async function newFiles(git: Git): Promise<{ taken: string[]; leftOut: string[] }> {
  const listed = await git.output(["ls-files", "-z", "--others", "--exclude-standard"]);
  // A repository inside this one is listed as a folder.
  const names = listed
    .toString("latin1")
    .split("\0")
    .filter((name) => name && !name.endsWith("/"));
  if (names.length > MAX_NEW_FILES) {
    throw new SetupError(
      `There are ${names.length} untracked files, and Court takes ${MAX_NEW_FILES}. List those that are not your work in .gitignore.`,
    );
  }
  const [taken, leftOut]: [string[], string[]] = [[], []];
  for (const name of names) {
    const bytes = Buffer.from(name, "latin1");
    const found = lstatSync(Buffer.concat([Buffer.from(`${git.folder}/`), bytes]), { throwIfNoEntry: false });
    if (found && found.size > MIB) leftOut.push(bytes.toString());
    else if (found) taken.push(name);
  }
  return { taken, leftOut };
}

/** git tells a file that was edited just after it was staged by the index's own time, so the copy keeps that. */
function copyIndex(from: string, to: string): void {
  const seconds = Math.floor(statSync(from).mtimeMs / 1000);
  copyFileSync(from, to);
  utimesSync(to, seconds, seconds);
}

function whyUnread(error: unknown): never {
  if (!(error instanceof GitRefusal)) throw error;
  const cause = error.message.replace(/ `git fsck`.*/, "");
  throw new SetupError(`The files on disk could not be read: ${cause} Mend that, or add --rev HEAD.`);
}

/**
 * The tracked files as they are on disk, as a commit whose parent is `head`. It starts from a copy of the index, so a
 * file marked `skip-worktree` or `assume-unchanged` keeps the text that git has: people hide local passwords that way.
 */
export async function pinWorkTree(
  git: Git,
  objects: OwnObjects,
  head: string,
  { withNewFiles }: { withNewFiles: boolean },
): Promise<PinnedTree> {
  const [index, headTree, { taken, leftOut }] = await Promise.all([
    gitPath(git, "index"),
    git.output(["rev-parse", `${head}^{tree}`]),
    withNewFiles ? newFiles(git) : { taken: [], leftOut: [] },
    refuseMerge(git),
  ]);
  // A clone that was never checked out has no index, and no files on disk.
  if (!existsSync(index)) return { commit: head, leftOut: [] };
  const tree = await objects
    .tree(async (scratch, indexFile) => {
      copyIndex(index, indexFile);
      await scratch.output(["add", "--update"]);
      if (taken.length === 0) return;
      const names = Readable.from([Buffer.from(`${taken.join("\0")}\0`, "latin1")]);
      await scratch.output(["update-index", "--add", "--replace", "--remove", "-z", "--stdin"], names);
    })
    .catch(whyUnread);
  return { commit: tree === withoutLineEnd(headTree) ? head : await objects.commit(tree, MESSAGE, head), leftOut };
}
