import { existsSync } from "node:fs";
import { join } from "node:path";
import { Git, GitError } from "../checkout/git.ts";
import { GitCode } from "../checkout/git-code.ts";
import { cutCommits, gitHistory } from "../checkout/history/git-history.ts";
import { InstalledPackages } from "../checkout/packages/installed.ts";
import type { PlacePorts } from "../clerk/repo/ports.ts";
import type { Variables } from "../env/variables.ts";
import { overriding, type Ports } from "../evidence/ports.ts";

/** How much of the repository a job's checkout holds. A partial clone, as a sparse checkout is, lacks files of every commit. */
async function extentOf(git: Git): Promise<"nothing" | "files" | "history"> {
  try {
    if (!(await git.text(["rev-parse", "--git-dir"]))) return "nothing";
    if (await git.text(["config", "--get-regexp", String.raw`^remote\..*\.promisor$`])) return "nothing";
    return (await cutCommits(git)).size > 0 ? "files" : "history";
  } catch (error) {
    if (error instanceof GitError) return "nothing";
    throw error;
  }
}

/**
 * Reads a commit from the workspace if that has it, and otherwise from GitHub. Which commit is the head, and what the
 * config says, is always asked of GitHub, since the workspace may hold a stranger's pull request.
 */
function commitPorts(git: Git, github: Ports): Partial<Ports> {
  const [code, history] = [new GitCode(git, github.code), gitHistory(git, github.history)];
  let asked: ReturnType<typeof extentOf> | undefined;
  const extent = (): ReturnType<typeof extentOf> => {
    asked ??= extentOf(git);
    return asked;
  };
  return {
    code: overriding(github.code, {
      at: async (commit) => ((await extent()) === "nothing" ? github.code : code).at(commit),
    }),
    history: { at: async (commit) => ((await extent()) === "history" ? history : github.history).at(commit) },
  };
}

/** What the Action reads from its job's workspace. A package may be private, so packages are read only with `run: true`. */
export function workspacePorts(variables: Variables): PlacePorts {
  const { GITHUB_WORKSPACE: folder, INPUT_RUN: run } = variables;
  if (!folder || !existsSync(join(folder, ".git"))) return () => ({});
  const git = new Git(folder);
  const packages = run?.toLowerCase() === "true" ? new InstalledPackages(git, variables) : undefined;
  return (github) => ({ ...commitPorts(git, github), packages });
}
