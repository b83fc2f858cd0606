import type { FileChange, FileContent, IssueText, RepoFacts, RepoReader } from "../../evidence/repo-reader.ts";
import { blobUrl, Contents } from "../../github/contents.ts";
import type { Pull } from "../../github/pulls.ts";
import { Pulls } from "../../github/pulls.ts";
import type { Repo } from "../../github/repo.ts";
import { GitHubError, tolerate } from "../../github/transport/error.ts";

/** A repository's evidence, read through GitHub's API. */
export class GitHubReader implements RepoReader {
  readonly #repo: Repo;
  readonly #contents: Contents;
  readonly #pulls: Pulls;

  constructor(repo: Repo) {
    this.#repo = repo;
    this.#contents = new Contents(repo.github, repo.at);
    this.#pulls = new Pulls(repo.github, repo.at);
  }

  facts(age?: "fresh"): Promise<RepoFacts> {
    return age ? this.#repo.refreshInfo() : this.#repo.info();
  }

  isNamed(fullName: string): boolean {
    return this.#repo.isNamed(fullName);
  }

  tipOf(branch: string): Promise<string | undefined> {
    return this.#contents.tipOf(branch);
  }

  commitOf(ref: string): Promise<string | undefined> {
    return this.#contents.commitOf(ref);
  }

  file(path: string, commit: string): Promise<FileContent> {
    return this.#repo.readFile(path, commit);
  }

  async fileUrl(path: string, commit: string): Promise<string> {
    return blobUrl((await this.facts()).url, commit, path);
  }

  /** Undefined too for an issue that has moved to another repo. */
  async issue(number: number): Promise<IssueText | undefined> {
    const issue = await tolerate(this.#repo.issues.get(number), "not_found", "gone", "forbidden");
    return issue?.repo && !this.isNamed(issue.repo) ? undefined : issue;
  }

  pull(number: number): Promise<Pull | undefined> {
    return this.#pulls.find(number);
  }

  changes(number: number, base: string, head: string): Promise<FileChange[] | undefined> {
    return this.#pulls.changes(number, base, head);
  }

  isOutage(error: unknown): boolean {
    return error instanceof GitHubError;
  }
}
