import { Hono } from "hono";
import { z } from "zod";
import { scopeFor } from "../model/access.ts";
import { DEFAULT_BRANCH, findCommit } from "../model/git.ts";
import { blame, commitsChanging, pullsWith } from "../model/history.ts";
import { found, Refusal } from "../model/refusal.ts";
import { commitSummaryShape } from "../shapes/git.ts";
import { pullSummaryShape } from "../shapes/pulls.ts";
import { firstComments } from "./first-comments.ts";
import { bodyOf, pageOf, type Rest, scopeOf } from "./request.ts";

// The two GraphQL queries that Court makes.
const commentsQuery = z.object({
  query: z.string().includes("issueOrPullRequest("),
  variables: z.object({ owner: z.string(), repo: z.string() }),
});
const blameQuery = z.object({
  query: z.string().includes("blame("),
  variables: z.object({ owner: z.string(), repo: z.string(), commit: z.string(), path: z.string() }),
});

export const historyRoutes = new Hono<Rest>()
  .get("/repos/:owner/:repo/commits", (c) => {
    const scope = scopeOf(c);
    const tip = found(findCommit(scope.repo, c.req.query("sha") || DEFAULT_BRANCH));
    const commits = commitsChanging(scope.repo, tip, c.req.query("path") ?? "");
    return c.json(pageOf(c, commits).map((commit) => commitSummaryShape(scope, commit)));
  })
  .get("/repos/:owner/:repo/commits/:sha/pulls", (c) => {
    const scope = scopeOf(c);
    const commit = findCommit(scope.repo, c.req.param("sha"));
    if (!commit) throw new Refusal(422, `No commit found for SHA: ${c.req.param("sha")}`);
    return c.json(pullsWith(scope.repo, commit).map((pull) => pullSummaryShape(scope, pull)));
  })
  .post("/graphql", (c) => {
    const { query, variables } = bodyOf(c, z.union([blameQuery, commentsQuery]));
    const { repo } = scopeFor(c.var.hub, c.var.caller, `${variables.owner}/${variables.repo}`);
    if (!("commit" in variables)) return c.json(firstComments(repo, query));
    const tip = findCommit(repo, variables.commit);
    const ranges = (tip ? blame(repo, tip, variables.path) : []).map(({ first, last, commit }) => ({
      startingLine: first,
      endingLine: last,
      commit: {
        oid: commit.sha,
        authoredDate: commit.createdAt,
        committedDate: commit.createdAt,
        message: commit.message,
      },
    }));
    return c.json({ data: { repository: { object: tip ? { blame: { ranges } } : null } } });
  });
