import type { Exhibit, PinnedCode } from "../../debate/evidence.ts";
import { withheldBy } from "../../evidence/code/paths.ts";
import { commitNamed } from "../checkout.ts";
import type { Git } from "../git.ts";
import { askForCommit } from "../git-output.ts";
import { type Base, defaultBranch, findBase } from "./default-branch.ts";
import { type GivenFile, pinGivenFiles } from "./given-files.ts";
import { OwnObjects } from "./own-objects.ts";
import { readWithholding, type Withholding } from "./withholding.ts";
import { pinWorkTree } from "./work-tree.ts";

export interface WorkRequest {
  /** Read this commit, and nothing uncommitted. */
  rev?: string;
  /** The work is the change since the merge base with this, or with the default branch. New files then count. */
  diff?: { base?: string };
  files?: GivenFile[];
}

/** What a question is about, pinned. */
export interface Work {
  code: PinnedCode;
  base?: Base;
  /** The diff, and then the files that were given. */
  exhibits: Exhibit[];
  withholding: Withholding;
  /** New files that are too large to be read. */
  leftOut: string[];
  /** Copies under `.court/` what `git gc` could otherwise take from a citation. */
  keep(): Promise<void>;
}

/** The nearest commit that is unlikely to be amended or rebased away. */
async function settledBefore(git: Git, commit: string): Promise<string> {
  const branch = await defaultBranch(git);
  const shared = (branch && (await git.text(["merge-base", branch.tip, commit]))) ?? commit;
  const isPushed = branch?.name.startsWith("origin/");
  return (!isPushed && (await git.text(askForCommit(`${shared}^`)))) || shared;
}

/** Pins the work in hand, and leaves the index, the refs and the user's objects alone. Throws one line with the fix. */
export async function pinWork(git: Git, { rev, diff, files = [] }: WorkRequest = {}): Promise<Work> {
  const [start, objects] = await Promise.all([commitNamed(git, rev ?? "HEAD"), OwnObjects.open(git)]);
  const base = diff && (await findBase(git, start, diff.base));
  const [{ commit, leftOut }, withholding] = await Promise.all([
    rev === undefined ? pinWorkTree(git, objects, start, { withNewFiles: !!diff }) : { commit: start, leftOut: [] },
    readWithholding(git, rev && start),
  ]);
  const isWithheld = withheldBy(withholding.excluded);
  const given = files.length > 0 ? await pinGivenFiles(git, objects, files, { commit, isWithheld }) : undefined;
  const change: Exhibit[] = base ? [{ kind: "diff", name: "diff", commit, base: base.commit }] : [];
  return {
    code: commit === start ? { commit } : { commit, uncommittedOn: start },
    base,
    exhibits: [...change, ...(given?.exhibits ?? [])],
    withholding,
    leftOut,
    async keep() {
      const settled = await settledBefore(git, start);
      if (settled !== commit) await objects.keep(commit, settled);
      if (given) await objects.keep(given.commit);
    },
  };
}

/** The paths that differ between two commits, a renamed file's under both names. */
export async function changedPaths(git: Git, from: string, to: string): Promise<string[]> {
  const listed = await git.output(["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to]);
  return listed.toString().split("\0").slice(0, -1);
}
