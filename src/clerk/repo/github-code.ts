import type { CodeSource, CommitFiles, FileChange } from "../../evidence/ports.ts";
import { Contents } from "../../github/contents.ts";
import { GitObjects } from "../../github/git-objects.ts";
import { Pulls } from "../../github/pulls.ts";
import type { Repo } from "../../github/repo.ts";

/** A repository's code, read through GitHub's API. */
export class GitHubCode implements CodeSource {
  readonly #repo: Repo;
  readonly #contents: Contents;
  readonly #objects: GitObjects;
  readonly #pulls: Pulls;

  constructor(repo: Repo) {
    this.#repo = repo;
    this.#objects = new GitObjects(repo.github, repo.at);
    this.#contents = new Contents(repo.github, repo.at);
    this.#pulls = new Pulls(repo.github, repo.at);
  }

  async head(): Promise<string | undefined> {
    return this.#contents.tipOf((await this.#repo.info()).defaultBranch);
  }

  commitOf(ref: string): Promise<string | undefined> {
    return this.#contents.commitOf(ref);
  }

  readFile(path: string): Promise<{ bytes: Uint8Array } | "too_large" | "forbidden" | undefined> {
    return this.#repo.readFile(path);
  }

  async at(commit: string): Promise<CommitFiles> {
    const objects = this.#objects;
    return {
      tree: (folder) => objects.tree(commit, folder),
      blob: (sha) => objects.blob(sha),
      many: { archive: () => objects.archive(commit) },
    };
  }

  async diff(base: string, head: string, pull?: number): Promise<FileChange[] | undefined> {
    return pull === undefined ? undefined : this.#pulls.changes(pull, base, head);
  }
}
