import { posix } from "node:path";
import { Hono } from "hono";
import { z } from "zod";
import {
  createRef,
  DEFAULT_BRANCH,
  deleteFile,
  findCommit,
  findRef,
  putFile,
  readDirectory,
  readFile,
} from "../model/git.ts";
import { notePush } from "../model/pulls.ts";
import { found, Refusal } from "../model/refusal.ts";
import type { Schema } from "../shapes/common.ts";
import { commitShape, entryShape, fileShape, gitCommitShape, refShape } from "../shapes/git.ts";
import { accepts, actOf, bodyOf, type Rest, type RestContext, scopeOf } from "./request.ts";

const MAX_LISTING = 1000;

const fileUpdate = z.object({
  message: z.string().min(1),
  content: z
    .string()
    .overwrite((text) => text.replaceAll("\n", ""))
    .pipe(z.base64())
    .transform((base64) => Buffer.from(base64, "base64")),
  branch: z.string().default(DEFAULT_BRANCH),
  sha: z.string().optional(),
});
const fileRemoval = fileUpdate.omit({ content: true }).required({ sha: true });
const newRef = z.object({
  ref: z.string().regex(/^(?!.*(\.\.|\/\.|\.lock$|\.$))refs(\/[^\s\p{C}~^:?*[\\/]+){2,}$/u, "is not a valid ref name"),
  sha: z.string(),
});

export const gitRoutes = new Hono<Rest>()
  .basePath("/repos/:owner/:repo")
  .on("GET", ["/contents", "/contents/", "/contents/:path{.+}"], getContents)
  .put("/contents/:path{.+}", (c) => {
    const act = actOf(c);
    const path = c.req.param("path");
    const input = bodyOf(c, fileUpdate);
    const { commit, created } = putFile(act, path, input);
    notePush(act, input.branch);
    const { _links, ...entry } = entryShape(act, { commit, ref: input.branch, path });
    const content = { ...entry, download_url: undefined, git_url: _links.git ?? "", html_url: _links.html ?? "" };
    const reply: Schema["file-commit"] = { content, commit: gitCommitShape(act, commit) };
    return c.json(reply, created ? 201 : 200);
  })
  .delete("/contents/:path{.+}", (c) => {
    const act = actOf(c);
    const input = bodyOf(c, fileRemoval);
    const commit = deleteFile(act, c.req.param("path"), input);
    notePush(act, input.branch);
    const reply: Schema["file-commit"] = { content: null, commit: gitCommitShape(act, commit) };
    return c.json(reply);
  })
  .get("/git/ref/:name{.+}", (c) => {
    const scope = scopeOf(c);
    return c.json(refShape(scope, found(findRef(scope.repo, c.req.param("name")))));
  })
  .post("/git/refs", (c) => {
    const act = actOf(c);
    const { ref, sha } = bodyOf(c, newRef);
    return c.json(refShape(act, createRef(act, ref.slice("refs/".length), sha)), 201);
  })
  .get("/commits/:ref{.+}", (c) => {
    const scope = scopeOf(c);
    const commit = findCommit(scope.repo, c.req.param("ref"));
    if (!commit) throw new Refusal(422, `No commit found for SHA: ${c.req.param("ref")}`);
    return accepts(c, "sha") ? c.text(commit.sha) : c.json(commitShape(scope, commit));
  });

function getContents(c: RestContext): Response {
  const scope = scopeOf(c);
  const path = (c.req.param("path") ?? "").replace(/\/$/, "");
  const ref = c.req.query("ref") || DEFAULT_BRANCH;
  const commit = findCommit(scope.repo, ref);
  if (!commit) throw new Refusal(404, `No commit found for the ref ${ref}`);
  const file = readFile(scope.repo, commit, path);
  if (file && accepts(c, "raw")) {
    return c.body(new Uint8Array(file.content), 200, { "content-type": "application/vnd.github.raw; charset=utf-8" });
  }
  if (file) return c.json(fileShape(scope, { commit, ref, path }, file.content));
  const names = readDirectory(commit, path).slice(0, MAX_LISTING);
  if (path && names.length === 0) throw new Refusal(404, "Not Found");
  return c.json(names.map((name) => entryShape(scope, { commit, ref, path: posix.join(path, name) })));
}
