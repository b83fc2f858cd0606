import { resolve } from "node:path";
import { SetupError } from "../env/failure.ts";
import { Git, GitError, GitRefusal, withoutLineEnd } from "./git.ts";
import { askForCommit } from "./git-output.ts";

/** git, at the top of the work tree that holds `folder`. Throws one line with the fix, unless that has a commit. */
export async function openCheckout(folder: string): Promise<Git> {
  const top = await new Git(folder).output(["rev-parse", "--show-toplevel"]).catch((error: unknown) => {
    throw error instanceof GitRefusal ? whyNoCheckout(resolve(folder), error) : error;
  });
  const git = new Git(resolve(withoutLineEnd(top)));
  if (!(await git.text(askForCommit("HEAD")))) {
    throw new GitError(`${git.folder} has no commit, and Court reads a checkout from its last one. Commit first.`);
  }
  return git;
}

function whyNoCheckout(folder: string, refusal: GitRefusal): GitError {
  if (refusal.message.includes("dubious ownership")) {
    return new GitError(
      `${folder} belongs to another user, so git will not read it. \`git status\` there shows the fix.`,
    );
  }
  if (!/not a git repository|work tree|cannot change to/.test(refusal.message)) return refusal;
  return new GitError(
    `${folder} is not in a git checkout. Go to the repository that you mean, or run \`git init\` and commit.`,
  );
}

/** The commit of a branch, tag or sha that the user typed. Throws one line with the fix. */
export async function commitNamed(git: Git, ref: string): Promise<string> {
  const commit = await git.text(askForCommit(ref));
  if (commit) return commit;
  throw new SetupError(
    `"${ref}" is no branch, tag or commit here. Fetch it, or name one that \`git log --all\` shows.`,
  );
}
