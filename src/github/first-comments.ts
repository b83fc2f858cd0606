import { z } from "zod";
import { isQueryError } from "./commits.ts";
import { RepoScope } from "./scope.ts";
import { Body, type Comment } from "./shapes.ts";

const COUNT = 8;

/** REST takes a request for each issue. Here each gets a field of its own, named after its number. */
export function firstCommentsQuery(numbers: number[]): string {
  const fields = numbers.map((number) => `n${number}: issueOrPullRequest(number: ${number}) { ...Issue ...Pull }`);
  return `query ($owner: String!, $repo: String!) {
  repository(owner: $owner, name: $repo) { ${fields.join(" ")} }
}
fragment Issue on Issue { comments(first: ${COUNT}) { ...Comments } }
fragment Pull on PullRequest { comments(first: ${COUNT}) { ...Comments } }
fragment Comments on IssueCommentConnection {
  nodes { body author { __typename login ... on User { databaseId } ... on Bot { databaseId } } }
}`;
}

/** GraphQL leaves the ending off a bot's login. */
const Author = z
  .object({ __typename: z.string(), login: z.string(), databaseId: z.number() })
  .transform(({ __typename, login, databaseId: id }) => ({ id, login: __typename === "Bot" ? `${login}[bot]` : login }))
  .optional()
  .catch(undefined);
const Thread = z.object({ comments: z.object({ nodes: z.array(z.object({ body: Body, author: Author })) }) });
const Threads = z.object({ repository: z.record(z.string(), Thread.nullable()).nullish() });

export type Written = Pick<Comment, "body"> & Partial<Pick<Comment, "author">>;

export class FirstComments extends RepoScope {
  /** The first few comments of each issue, in one request. An issue that GitHub does not give is left out. */
  async of(numbers: number[]): Promise<Map<number, Written[]>> {
    const { repository } = await this.github.read(Threads, async (_, { graphql }) => {
      const asked = graphql(firstCommentsQuery(numbers), { ...this.at });
      // One issue that is gone is an error, which comes with the others.
      const data = await asked.catch((error) => (isQueryError(error) ? (error.data ?? {}) : Promise.reject(error)));
      return { data, headers: {} };
    });
    return new Map(
      numbers.flatMap((number) => {
        const thread = repository?.[`n${number}`];
        return thread ? [[number, thread.comments.nodes]] : [];
      }),
    );
  }
}
