import { Hono } from "hono";
import { z } from "zod";
import type { Issue } from "../data/rows.ts";
import { canWrite } from "../model/access.ts";
import { getIssue, issueUpdate, newIssue, openIssue, setLock, stateOf, updateIssue } from "../model/issues.ts";
import { findLabel } from "../model/labels.ts";
import { validate } from "../model/refusal.ts";
import { eventShape, issueShape } from "../shapes/issues.ts";
import { actOf, bodyOf, direction, pageOf, type Rest, scopeOf, since, sorted, stateFilter } from "./request.ts";

const listQuery = z.object({
  state: stateFilter,
  labels: z.string().default(""),
  creator: z.string().toLowerCase().optional(),
  sort: z.enum(["created", "updated", "comments"]).default("created"),
  direction: direction.default("desc"),
  since,
});
const lockRequest = z.object({ lock_reason: z.enum(["off-topic", "too heated", "resolved", "spam"]).optional() });

export const issueRoutes = new Hono<Rest>()
  .basePath("/repos/:owner/:repo/issues")
  .get("/", (c) => {
    const scope = scopeOf(c);
    const { data } = scope.repo;
    const query = validate(listQuery, c.req.query());
    const labels = query.labels.split(",").flatMap((name) => (name ? [findLabel(scope.repo, name.trim())] : []));
    const issues = [...data.issues.values()].filter(
      (issue) =>
        (query.state === "all" || query.state === stateOf(issue)) &&
        issue.updatedAt >= query.since &&
        (!query.creator || query.creator === issue.author.login.toLowerCase()) &&
        labels.every((label) => label && issue.labels.includes(label.id)),
    );
    const key = {
      created: (issue: Issue): number => issue.number,
      updated: (issue: Issue): string => issue.updatedAt,
      comments: (issue: Issue): number => data.thread(issue.number).comments.size,
    }[query.sort];
    return c.json(pageOf(c, sorted(issues, key, query.direction)).map((issue) => issueShape(scope, issue)));
  })
  .post("/", (c) => {
    const act = actOf(c);
    const input = bodyOf(c, newIssue);
    // GitHub silently drops the labels of an author without write access.
    const labels = canWrite(act.actor, act.repo) ? input.labels : [];
    return c.json(issueShape(act, openIssue(act, { ...input, labels })), 201);
  })
  .get("/:number", (c) => {
    const scope = scopeOf(c);
    return c.json(issueShape(scope, getIssue(scope.repo, c.req.param("number"))));
  })
  .patch("/:number", (c) => {
    const act = actOf(c);
    return c.json(issueShape(act, updateIssue(act, getIssue(act.repo, c.req.param("number")), bodyOf(c, issueUpdate))));
  })
  .get("/:number/events", (c) => {
    const scope = scopeOf(c);
    const { events } = scope.repo.data.thread(getIssue(scope.repo, c.req.param("number")).number);
    return c.json(pageOf(c, events).map((event) => eventShape(scope, event)));
  })
  .put("/:number/lock", (c) => {
    const act = actOf(c);
    const reason = bodyOf(c, lockRequest.nullable())?.lock_reason ?? null;
    setLock(act, getIssue(act.repo, c.req.param("number")), true, reason);
    return c.body(null, 204);
  })
  .delete("/:number/lock", (c) => {
    const act = actOf(c);
    setLock(act, getIssue(act.repo, c.req.param("number")), false, null);
    return c.body(null, 204);
  });
