import { z } from "zod";
import { RepoScope } from "./scope.ts";
import { tolerate } from "./transport/error.ts";

const listed = { number: z.int(), title: z.string(), state: z.string(), html_url: z.string() };
const Merged = z.object({ merged_at: z.string().nullish() });
const Item = z.object({ ...listed, repository_url: z.string(), pull_request: Merged.nullish() });
const Results = z.object({ items: z.array(Item), incomplete_results: z.boolean().default(false) });
const Pull = Merged.extend({ ...listed, base: z.object({ repo: z.object({ full_name: z.string() }) }) });

export interface FoundIssue {
  number: number;
  title: string;
  state: string;
  url: string;
  isPull: boolean;
}

/** Finds a repository's issues and pull requests by something other than their number. */
export class IssueSearch extends RepoScope {
  /** The best of each kind, in turn. Undefined if GitHub refuses the query. */
  async search(words: string, count: number): Promise<{ issues: FoundIssue[]; isPartial: boolean } | undefined> {
    const { owner, repo } = this.at;
    // GitHub may refuse a search for both kinds at once.
    const asked = ["issue", "pull-request"].map((kind) => {
      const query = { q: `repo:${owner}/${repo} is:${kind} ${words}`, per_page: count };
      const results = this.github.read(Results, (_, { request }) => request("GET /search/issues", query));
      return tolerate(results, "invalid", "forbidden", "not_found");
    });
    const answers = (await Promise.all(asked)).filter((answer) => answer !== undefined);
    if (answers.length === 0) return undefined;
    const issues = answers
      .flatMap(({ items }) => items.map((item, rank) => ({ ...item, rank })))
      .filter(({ repository_url }) => this.isNamed(repository_url.split("/").slice(-2).join("/")))
      .sort((a, b) => a.rank - b.rank)
      .map(({ number, title, state, html_url: url, pull_request: pull }) => {
        return { number, title, state: pull?.merged_at ? "merged" : state, url, isPull: Boolean(pull) };
      });
    return { issues, isPartial: answers.some(({ incomplete_results }) => incomplete_results) };
  }

  /** The pull request that merged a commit, or else an open one that holds it. */
  async pullOf(sha: string): Promise<FoundIssue | undefined> {
    const asked = this.github.read(z.array(Pull), (rest) =>
      rest.repos.listPullRequestsAssociatedWithCommit({ ...this.at, commit_sha: sha }),
    );
    const all = (await tolerate(asked, "not_found", "forbidden", "invalid")) ?? [];
    const pulls = all.filter(({ base }) => this.isNamed(base.repo.full_name));
    const pull = pulls.find(({ merged_at }) => merged_at) ?? pulls[0];
    if (!pull) return undefined;
    const { number, title, state, html_url: url, merged_at } = pull;
    return { number, title, state: merged_at ? "merged" : state, url, isPull: true };
  }

  isNamed(fullName: string): boolean {
    return fullName.toLowerCase() === `${this.at.owner}/${this.at.repo}`.toLowerCase();
  }
}
