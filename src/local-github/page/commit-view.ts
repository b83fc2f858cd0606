import { html } from "hono/html";
import { changesBetween, unifiedDiff } from "../model/diff.ts";
import type { Repo } from "../model/hub.ts";
import { commitAt, isFromCheckout } from "../model/objects.ts";
import { found } from "../model/refusal.ts";
import { patchView, type View } from "./parts.ts";

/** A browser is slow to lay out more. */
const MAX_DIFF = 500_000;

/** A commit's message, and what it changed against its first parent. */
export function commitView(repo: Repo, sha: string): View {
  const commit = found(commitAt(repo, sha));
  const [subject = "", ...body] = commit.message.trim().split("\n");
  const diff = isFromCheckout(commit)
    ? (repo.checkout?.diff(commit.sha) ?? "")
    : unifiedDiff(changesBetween(repo, commitAt(repo, commit.parents[0] ?? ""), commit));
  const files = diff
    .slice(0, MAX_DIFF)
    .split(/^(?=diff --git )/m)
    .filter(Boolean);
  const content = html`<h1>${subject} <span class="tag">${commit.sha.slice(0, 10)}</span></h1>
<p class="muted">${commit.createdAt.slice(0, 10)} · <a href="/${repo.fullName}/tree/${commit.sha}">Browse its files</a></p>
${body.length > 0 && html`<div class="box"><pre class="lines"><span>${body.join("\n").trim()}</span></pre></div>`}
${files.map((patch) => html`<div class="box">${patchView(patch.trimEnd())}</div>`)}
${diff.length > MAX_DIFF && html`<p class="muted">The diff goes on. <code>git show ${commit.sha}</code> prints all of it.</p>`}`;
  return { title: subject, repo, content };
}
