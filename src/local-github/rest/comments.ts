import { Hono } from "hono";
import { z } from "zod";
import type { Comment } from "../data/rows.ts";
import { addComment, commentInput, deleteComment, editComment, getComment } from "../model/comments.ts";
import { getIssue } from "../model/issues.ts";
import { validate } from "../model/refusal.ts";
import { commentShape } from "../shapes/issues.ts";
import { actOf, bodyOf, direction, pageOf, type Rest, scopeOf, since, sorted } from "./request.ts";

const threadQuery = z.object({ since });
const repoQuery = threadQuery.extend({
  sort: z.enum(["created", "updated"]).optional(),
  direction: direction.default("asc"),
});

export const commentRoutes = new Hono<Rest>()
  .basePath("/repos/:owner/:repo/issues")
  .get("/comments", (c) => {
    const scope = scopeOf(c);
    const query = validate(repoQuery, c.req.query());
    const comments = updatedSince(scope.repo.data.comments, query.since);
    const key = (comment: Comment): string | number => (query.sort === "updated" ? comment.updatedAt : comment.id);
    // GitHub ignores a direction that comes without a sort.
    const ordered = query.sort ? sorted(comments, key, query.direction) : comments;
    return c.json(pageOf(c, ordered).map((comment) => commentShape(scope, comment)));
  })
  .get("/comments/:id", (c) => {
    const scope = scopeOf(c);
    return c.json(commentShape(scope, getComment(scope.repo, c.req.param("id"))));
  })
  .patch("/comments/:id", (c) => {
    const act = actOf(c);
    const comment = editComment(act, getComment(act.repo, c.req.param("id")), bodyOf(c, commentInput).body);
    return c.json(commentShape(act, comment));
  })
  .delete("/comments/:id", (c) => {
    const act = actOf(c);
    deleteComment(act, getComment(act.repo, c.req.param("id")));
    return c.body(null, 204);
  })
  .get("/:number/comments", (c) => {
    const scope = scopeOf(c);
    const thread = scope.repo.data.thread(getIssue(scope.repo, c.req.param("number")).number);
    const comments = updatedSince(thread.comments, validate(threadQuery, c.req.query()).since);
    return c.json(pageOf(c, comments).map((comment) => commentShape(scope, comment)));
  })
  .post("/:number/comments", (c) => {
    const act = actOf(c);
    const comment = addComment(act, getIssue(act.repo, c.req.param("number")), bodyOf(c, commentInput).body);
    return c.json(commentShape(act, comment), 201);
  });

function updatedSince(comments: Map<number, Comment>, time: string): Comment[] {
  return [...comments.values()].filter(({ updatedAt }) => updatedAt >= time);
}
