import { Hono } from "hono";
import { isLinkToken, linkToken } from "../credentials.ts";
import { getRepo } from "../model/access.ts";
import { archiveOf } from "../model/archive.ts";
import { changesBetween } from "../model/diff.ts";
import { DEFAULT_BRANCH, findCommit } from "../model/git.ts";
import { standing } from "../model/history.ts";
import { blobAt, commitAt } from "../model/objects.ts";
import { forkOf } from "../model/pulls.ts";
import { found } from "../model/refusal.ts";
import type { Schema } from "../shapes/common.ts";
import { changeShape, treeShape } from "../shapes/git.ts";
import { type Rest, scopeOf } from "./request.ts";

const MAX_COMPARED = 300;

export const objectRoutes = new Hono<Rest>()
  .get("/repos/:owner/:repo/git/trees/:name{.+}", (c) => {
    const scope = scopeOf(c);
    const [ref = "", folder = ""] = c.req.param("name").split(":");
    const tree = treeShape(scope, found(findCommit(scope.repo, ref)), folder, c.req.query("recursive") !== undefined);
    return c.json(found(folder && tree.tree.length === 0 ? undefined : tree));
  })
  .get("/repos/:owner/:repo/git/blobs/:sha", (c) => {
    const sha = c.req.param("sha");
    const blob = found(blobAt(scopeOf(c).repo, sha));
    const content = blob.toString("base64").replace(/.{60}/g, "$&\n");
    const reply: Schema["blob"] = { sha, node_id: sha, url: c.req.url, size: blob.length, encoding: "base64", content };
    return c.json(reply);
  })
  .get("/repos/:owner/:repo/compare/:range{.+}", (c) => {
    const scope = scopeOf(c);
    const [base, head] = c.req
      .param("range")
      .split("...")
      .map((name) => findCommit(scope.repo, name));
    const changes = changesBetween(scope.repo, forkOf(scope.repo, found(base), found(head)).fork, found(head));
    const files = changes.slice(0, MAX_COMPARED).map((change) => changeShape(scope, found(head), change));
    return c.json({ status: standing(scope.repo, found(base), found(head)), files });
  })
  .on("GET", ["/repos/:owner/:repo/tarball", "/repos/:owner/:repo/tarball/:ref{.*}"], (c) => {
    const { hub, repo } = scopeOf(c);
    // Court reads a checkout through git itself, and packing one here would stop the server for each file.
    const commit = found(repo.checkout ? undefined : findCommit(repo, c.req.param("ref") || DEFAULT_BRANCH));
    const path = `/codeload/${repo.fullName}/legacy.tar.gz/${commit.sha}`;
    return c.redirect(`${hub.apiUrl}${path}${repo.private ? `?token=${linkToken(path)}` : ""}`, 302);
  })
  // GitHub's other host, which knows no sign-in.
  .get("/codeload/:owner/:repo/legacy.tar.gz/:sha", async (c) => {
    const repo = getRepo(c.var.hub, `${c.req.param("owner")}/${c.req.param("repo")}`);
    const mayRead = !repo.checkout && (!repo.private || isLinkToken(c.req.path, c.req.query("token") ?? ""));
    const commit = found(mayRead ? commitAt(repo, c.req.param("sha")) : undefined);
    return c.body(new Uint8Array(await archiveOf(repo, commit)), 200, { "content-type": "application/x-gzip" });
  });
