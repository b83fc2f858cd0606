import { html, raw } from "hono/html";
import type { Comment, Issue, IssueEvent, Pull } from "../data/rows.ts";
import type { Repo, Scope } from "../model/hub.ts";
import { labelsOf } from "../model/labels.ts";
import { compareBranches, isPull, pullChanges } from "../model/pulls.ts";
import { encodePath, issuePath } from "../shapes/common.ts";
import { renderMarkdown } from "./markdown.ts";
import {
  bodyField,
  byline,
  type Draft,
  type Html,
  labelChip,
  notice,
  patchView,
  stateBadge,
  time,
  type View,
} from "./parts.ts";
import { actingAs } from "./people.ts";

export function issueView({ hub, repo }: Scope, issue: Issue, draft: Draft): View {
  const { comments, events } = repo.data.thread(issue.number);
  // Labels change with every turn, and the heading shows where they stand.
  const timeline = [...comments.values(), ...events.filter(({ label }) => !label)].sort((a, b) => a.id - b.id);
  const show = (post: Issue | Comment): Html => postView(repo, post, ownControls(repo, post));
  const content = html`<article id="thread" data-live>
  <header id="summary">
    <h1>${issue.title} <span class="muted">#${issue.number}</span></h1>
    <p>${stateBadge(issue)} ${issue.locked && html`<span class="tag">locked</span>`}
      ${labelsOf(repo, issue).map(labelChip)}</p>
  </header>
  ${show(issue)}
  ${isPull(issue) && changedFiles(repo, issue)}
  ${timeline.map((item) => (item.kind === "comment" ? show(item) : happening(item)))}
</article>
<form method="post" action="/${repo.fullName}${issuePath(issue)}" id="reply">
  ${notice(draft)}
  ${bodyField(draft, "Add a comment")}
  <footer>
    ${actingAs(hub, draft)}
    <span id="state-actions" data-live>${stateButtons(repo, issue)}</span>
    <button class="primary" name="intent" value="comment">Comment</button>
  </footer>
</form>`;
  return { title: issue.title, repo, content };
}

export function anchorOf({ kind, id }: Issue | Comment): string {
  return `${kind === "issue" ? "issue" : "issuecomment"}-${id}`;
}

export function postView(repo: Repo, post: Issue | Comment, controls?: Html): Html {
  const { kind, author, body, createdAt, updatedAt } = post;
  const edited = kind === "comment" && updatedAt !== createdAt;
  return html`<article class="comment" id="${anchorOf(post)}">
  <header>${byline(author)} <a class="muted" href="#${anchorOf(post)}">${time(createdAt)}</a>
    ${edited && html`<span class="muted">· edited</span>`}${controls}</header>
  <div class="markdown">${raw(renderMarkdown(body ?? "_No description provided._", repo.fullName))}</div>
</article>`;
}

/** The page's script shows them while their author is the one acting. */
function ownControls(repo: Repo, post: Issue | Comment): Html | undefined {
  const { login, type } = post.author;
  if (type === "Bot") return undefined;
  const path = `/${repo.fullName}/issues/${post.kind === "issue" ? post.number : `comments/${post.id}`}`;
  return html`<span class="own" data-author="${login}" hidden><a href="${path}/edit">Edit</a>
    ${post.kind === "comment" && html`<a href="${path}/delete">Delete</a>`}</span>`;
}

function happening({ id, actor, event, createdAt }: IssueEvent): Html {
  return html`<p class="event muted" id="event-${id}">${byline(actor)} ${event} this ${time(createdAt)}</p>`;
}

function changedFiles(repo: Repo, issue: Pull): Html {
  const { head } = compareBranches(repo, issue.pull);
  const files = pullChanges(repo, issue).map(({ path, patch = "Binary file", additions, deletions }) => {
    const address = `/${repo.fullName}/raw/${head.sha}/${encodePath(path)}`;
    return html`<details class="box" open>
  <summary><a href="/${repo.fullName}/blob/${head.sha}/${encodePath(path)}">${path}</a>
    <span class="muted">+${additions} −${deletions}</span> ${repo.checkout && html`<a href="${address}" download>Download</a>`}</summary>
  ${patchView(patch)}
</details>`;
  });
  return html`<section id="files">
  <p class="muted">Changes from <code>${issue.pull.head}</code> into <code>${issue.pull.base}</code></p>
  ${repo.checkout && html`<p>Court only reads your checkout, so nothing is merged here. Download each file to its path there, and commit it.</p>`}${files}
</section>`;
}

function stateButtons(repo: Repo, { pull, closed }: Issue): Html[] {
  const noun = pull ? "pull request" : "issue";
  const button = (intent: string, verb: string): Html =>
    html`<button id="${intent}" name="intent" value="${intent}">${verb} ${noun}</button>`;
  if (closed) return pull?.merge ? [] : [button("reopen", "Reopen")];
  return [button("close", "Close"), ...(pull && !repo.checkout ? [button("merge", "Merge")] : [])];
}
