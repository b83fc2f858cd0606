import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { prepareObjectsFolder } from "../data-folder.ts";
import { type Git, gitPath, withoutLineEnd } from "../git.ts";

/** Writing an index must start no hook or monitor, and leave no shared index in `.git`. */
const SETTINGS = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false", "core.safecrlf=false"];
const NEW_OBJECT = /^:\d+ (?!160000)\d+ \w+ (\w+) [AMT]\t/gm;

/** Writes git objects under `.court/`, and never among the user's own. */
export class OwnObjects {
  readonly #git: Git;
  readonly #folder: string;

  private constructor(git: Git, folder: string) {
    this.#git = git;
    this.#folder = folder;
  }

  static async open(git: Git): Promise<OwnObjects> {
    const users = await gitPath(git, "objects");
    const folder = prepareObjectsFolder(git.folder);
    const variables = { GIT_OBJECT_DIRECTORY: folder };
    return new OwnObjects(git.with({ variables, settings: SETTINGS, alternate: users }), folder);
  }

  /** The tree of a scratch index, which `fill` is given with a git that works on it. */
  async tree(fill: (git: Git, indexFile: string) => Promise<unknown>): Promise<string> {
    const scratch = mkdtempSync(join(tmpdir(), "court-index-"));
    try {
      const indexFile = join(scratch, "index");
      const git = this.#git.with({ variables: { GIT_INDEX_FILE: indexFile } });
      await fill(git, indexFile);
      // A partial clone lacks the files that it has not fetched.
      return withoutLineEnd(await git.output(["write-tree", "--missing-ok"]));
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  blob(text: string): Promise<string> {
    return this.#write("blob", text);
  }

  /** Written by hand, so that it needs no name in git's config and nothing signs it. */
  commit(tree: string, message: string, parent?: string): Promise<string> {
    const made = `Court <> ${Math.floor(Date.now() / 1000)} +0000`;
    const headers = [`tree ${tree}`, ...(parent ? [`parent ${parent}`] : []), `author ${made}`, `committer ${made}`];
    return this.#write("commit", `${headers.join("\n")}\n\n${message}\n`);
  }

  /**
   * Copies what `commit` holds and `since` does not. git writes no object that the user's store has already, and may
   * prune that one once it is unstaged, amended or rebased away.
   */
  async keep(commit: string, since?: string): Promise<void> {
    const git = this.#git;
    const ends = since ? [since, commit] : ["--root", "--no-commit-id", commit];
    const [root, changed] = await Promise.all([
      git.output(["rev-parse", `${commit}^{tree}`]),
      git.output(["diff-tree", "-r", "-t", "--raw", "--no-renames", ...ends]),
    ]);
    const added = Array.from(changed.toString().matchAll(NEW_OBJECT), ([, sha]) => sha);
    const list = [commit, withoutLineEnd(root), ...added, ""].join("\n");
    await git.output(["pack-objects", "--quiet", "--window=0", join(this.#folder, "pack", "pack")], list);
  }

  async #write(type: "blob" | "commit", content: string): Promise<string> {
    return withoutLineEnd(await this.#git.output(["hash-object", "-w", "-t", type, "--stdin"], content));
  }
}
