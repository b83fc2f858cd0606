import { z } from "zod";
import { RepoScope } from "./scope.ts";
import { Time } from "./shapes.ts";
import { tolerate } from "./transport/error.ts";

/** GitHub lists no more files of a commit on one page, or of a comparison at all. */
export const MAX_LISTED_FILES = 300;

const Dated = z.object({ date: Time }).nullish();
const File = z.object({
  filename: z.string(),
  status: z.string().optional(),
  previous_filename: z.string().nullish(),
  patch: z.string().nullish(),
});
const Commit = z
  .object({
    sha: z.string(),
    commit: z.object({ message: z.string(), author: Dated, committer: Dated }),
    parents: z.array(z.object({ sha: z.string() })).default([]),
    files: z.array(File).default([]),
  })
  .transform(({ sha, commit: { message, author, committer }, parents, files }) => ({
    sha,
    message,
    writtenAt: (author ?? committer)?.date ?? 0,
    madeAt: (committer ?? author)?.date ?? 0,
    isMerge: parents.length > 1,
    parent: parents[0]?.sha,
    files,
  }));
export type RepoCommit = z.infer<typeof Commit>;

const Comparison = z.object({ status: z.string().optional(), files: z.array(File).default([]) });
export type Comparison = z.infer<typeof Comparison>;

/** GitHub's REST API has no blame. */
export const BLAME_QUERY = `query ($owner: String!, $repo: String!, $commit: GitObjectID!, $path: String!) {
  repository(owner: $owner, name: $repo) {
    object(oid: $commit) {
      ... on Commit {
        blame(path: $path) {
          ranges { startingLine endingLine commit { oid authoredDate committedDate message } }
        }
      }
    }
  }
}`;

const Range = z
  .object({
    startingLine: z.int(),
    endingLine: z.int(),
    commit: z.object({ oid: z.string(), authoredDate: Time, committedDate: Time, message: z.string() }),
  })
  .transform(({ startingLine, endingLine, commit: { oid, authoredDate, committedDate, message } }) => ({
    lines: [startingLine, endingLine] satisfies [number, number],
    commit: { sha: oid, writtenAt: authoredDate, madeAt: committedDate, message },
  }));
const Blame = z.object({
  repository: z.object({ object: z.object({ blame: z.object({ ranges: z.array(Range) }) }).nullable() }).nullable(),
});

/** GraphQL reports a time-out or a refusal in a 200 answer, and Octokit throws this for it. */
export function isQueryError(error: unknown): boolean {
  return error instanceof Error && error.name === "GraphqlResponseError";
}

/** A repository's history. An empty repository answers 409 and an unknown commit 422: both are "invalid". */
export class Commits extends RepoScope {
  /** Newest first, and without their files. The list stops where the file was renamed. */
  async list(tip: string, path: string, count: number): Promise<RepoCommit[]> {
    const query = { ...this.at, sha: tip, per_page: count, ...(path && { path }) };
    return this.github.read(z.array(Commit), (rest) => rest.repos.listCommits(query));
  }

  /** Any commit that GitHub holds for the repository, which includes those of its forks. */
  find(ref: string): Promise<RepoCommit | undefined> {
    const asked = this.github.read(Commit, (rest) => rest.repos.getCommit({ ...this.at, ref }));
    return tolerate(asked, "not_found", "invalid");
  }

  /** Undefined for commits with no ancestor in common. */
  compare(base: string, head: string): Promise<Comparison | undefined> {
    const asked = this.github.read(Comparison, (rest) =>
      rest.repos.compareCommitsWithBasehead({ ...this.at, basehead: `${base}...${head}`, per_page: 1 }),
    );
    return tolerate(asked, "not_found", "invalid");
  }

  /** The blame of the whole file. Undefined if GitHub gives up, as it does after ten seconds. */
  async blame(commit: string, path: string): Promise<z.infer<typeof Range>[] | undefined> {
    const { repository } = await this.github.read(Blame, async (_, { graphql }) => {
      const asked = graphql(BLAME_QUERY, { ...this.at, commit, path });
      const data = await asked.catch((error) => (isQueryError(error) ? { repository: null } : Promise.reject(error)));
      return { data, headers: {} };
    });
    return repository?.object?.blame.ranges;
  }
}
