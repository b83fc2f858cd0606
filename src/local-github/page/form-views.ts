import { html } from "hono/html";
import type { Comment, Issue } from "../data/rows.ts";
import type { Repo, Scope } from "../model/hub.ts";
import { debateFields } from "./debates.ts";
import { anchorOf, postView } from "./issue-view.ts";
import { bodyField, type Draft, type Html, notice, titleField, type View } from "./parts.ts";
import { actingAs } from "./people.ts";

export function newIssueView({ hub, repo }: Scope, draft: Draft): View {
  const title = draft.debate ? "New debate" : "New issue";
  const content = html`<h1>${title}</h1>
<form method="post" action="/${repo.fullName}/issues/new">
  ${notice(draft)}
  ${titleField(draft)}
  ${bodyField(draft, "Add a description")}
  ${debateFields(draft)}
  <footer>${actingAs(hub, draft)}<button class="primary">Create</button></footer>
</form>`;
  return { title, repo, content };
}

export function editView({ repo }: Scope, post: Issue | Comment, draft: Draft): View {
  const fields = html`${post.kind === "issue" && titleField(draft)}
  ${bodyField(draft, post.kind === "issue" ? "Description" : "Comment")}
  <p class="hint muted">Court runs no command from an edit of what it has answered. Post a new comment for that.</p>`;
  return changeView(repo, post, draft, `Edit ${post.kind}`, fields, html`<button class="primary">Save</button>`);
}

export function deleteView({ repo }: Scope, post: Issue | Comment, draft: Draft): View {
  const button = html`<button class="danger" name="intent" value="delete">Delete comment</button>`;
  return changeView(repo, post, draft, "Delete this comment?", postView(repo, post), button);
}

export function addressOf(repo: Repo, post: Issue | Comment): string {
  return `/${repo.fullName}/issues/${post.kind === "issue" ? post.number : post.issue}#${anchorOf(post)}`;
}

function changeView(repo: Repo, post: Issue | Comment, draft: Draft, title: string, fields: Html, button: Html): View {
  const content = html`<h1>${title}</h1>
<form method="post" data-anchor="${anchorOf(post)}">
  <input type="hidden" name="as" value="${post.author.login}">
  ${notice(draft)}
  ${fields}
  <footer><a class="button" href="${addressOf(repo, post)}" data-discard>Cancel</a>${button}</footer>
</form>`;
  return { title, repo, content };
}
