import { SetupError } from "../../env/failure.ts";
import type { Git } from "../git.ts";
import { askForCommit } from "../git-output.ts";

/** `origin/HEAD` is missing where the remote was added by hand. */
const CANDIDATES = [
  "refs/remotes/origin/HEAD",
  "refs/remotes/origin/main",
  "refs/remotes/origin/master",
  "refs/heads/main",
  "refs/heads/master",
];

/** Where a change starts: the merge base, and the name of the branch that it is shared with. */
export interface Base {
  name: string;
  commit: string;
}

/** `origin`'s, as it was last fetched, or else `main` or `master`. */
export async function defaultBranch(git: Git): Promise<{ name: string; tip: string } | undefined> {
  const listed = await git.output(["for-each-ref", "--format=%(refname) %(objectname) %(symref)", ...CANDIDATES]);
  const refs = listed
    .toString()
    .split("\n")
    .map((line) => line.split(" "));
  const [name, tip, target] = CANDIDATES.map((ref) => refs.find(([name]) => name === ref)).find(Boolean) ?? [];
  return name && tip ? { name: (target || name).replace(/^refs\/\w+\//, ""), tip } : undefined;
}

/** The merge base of `commit` with `named`, or else with the default branch. Throws one line with the fix. */
export async function findBase(git: Git, commit: string, named?: string): Promise<Base> {
  const { name, tip } =
    named === undefined
      ? ((await defaultBranch(git)) ?? {})
      : { name: named, tip: await git.text(askForCommit(named)) };
  if (name === undefined) {
    throw new SetupError(
      "This checkout has no default branch: origin names none, and there is no main or master. Name the base, or HEAD for uncommitted work only.",
    );
  }
  if (!tip) {
    throw new SetupError(
      `The base "${name}" is no branch or commit here. Fetch it, or name one that \`git branch --all\` lists.`,
    );
  }
  const shared = await git.text(["merge-base", tip, commit]);
  if (!shared) {
    throw new SetupError(
      `${name} shares no history with this work. Name another base or, in a shallow clone, run \`git fetch --unshallow\`.`,
    );
  }
  return { name, commit: shared };
}
