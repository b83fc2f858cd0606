import { Hono } from "hono";
import { z } from "zod";
import { unifiedDiff } from "../model/diff.ts";
import { stateOf } from "../model/issues.ts";
import { compareBranches, getPull, isPull, mergePull, newPull, openPull, pullChanges } from "../model/pulls.ts";
import { validate } from "../model/refusal.ts";
import type { Schema } from "../shapes/common.ts";
import { changeShape } from "../shapes/git.ts";
import { pullShape, pullSummaryShape } from "../shapes/pulls.ts";
import { accepts, actOf, bodyOf, pageOf, type Rest, scopeOf, stateFilter } from "./request.ts";

const listQuery = z.object({ state: stateFilter, head: z.string().default(""), base: z.string().optional() });

export const pullRoutes = new Hono<Rest>()
  .basePath("/repos/:owner/:repo/pulls")
  .get("/", (c) => {
    const scope = scopeOf(c);
    const { state, head, base } = validate(listQuery, c.req.query());
    // GitHub ignores a head that is not written as owner:branch.
    const [owner = "", branch] = head.split(":");
    const sameOwner = owner.toLowerCase() === scope.repo.owner.toLowerCase();
    const pulls = [...scope.repo.data.issues.values()]
      .filter(isPull)
      .filter((issue) => state === "all" || state === stateOf(issue))
      .filter(({ pull }) => (!branch || (sameOwner && pull.head === branch)) && (!base || pull.base === base));
    return c.json(pageOf(c, pulls.reverse()).map((pull) => pullSummaryShape(scope, pull)));
  })
  .post("/", (c) => {
    const act = actOf(c);
    return c.json(pullShape(act, openPull(act, bodyOf(c, newPull))), 201);
  })
  .get("/:number", (c) => {
    const scope = scopeOf(c);
    const pull = getPull(scope.repo, c.req.param("number"));
    if (!accepts(c, "diff")) return c.json(pullShape(scope, pull));
    const diff = unifiedDiff(pullChanges(scope.repo, pull));
    return c.body(diff, 200, { "content-type": "application/vnd.github.diff; charset=utf-8" });
  })
  .get("/:number/files", (c) => {
    const scope = scopeOf(c);
    const issue = getPull(scope.repo, c.req.param("number"));
    const { head } = compareBranches(scope.repo, issue.pull);
    return c.json(pageOf(c, pullChanges(scope.repo, issue)).map((change) => changeShape(scope, head, change)));
  })
  // Nothing here writes a review.
  .on("GET", ["/:number/reviews", "/:number/comments"], (c) => {
    getPull(scopeOf(c).repo, c.req.param("number"));
    return c.json([]);
  })
  .put("/:number/merge", (c) => {
    const act = actOf(c);
    const { sha } = mergePull(act, getPull(act.repo, c.req.param("number")));
    const reply: Schema["pull-request-merge-result"] = {
      sha,
      merged: true,
      message: "Pull Request successfully merged",
    };
    return c.json(reply);
  });
