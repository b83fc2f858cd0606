import { html, raw } from "hono/html";
import type { Comment, Issue, IssueEvent, Pull } from "../data/rows.ts";
import type { Repo, Scope } from "../model/hub.ts";
import { labelsOf } from "../model/labels.ts";
import { compareBranches, isPull, pullChanges } from "../model/pulls.ts";
import { encodePath, issuePath } from "../shapes/common.ts";
import { renderMarkdown } from "./markdown.ts";
import { actingAs, bodyField, byline, type Draft, type Html, labelChip, stateBadge, time, type View } from "./parts.ts";

export function issueView({ hub, repo }: Scope, issue: Issue, draft: Draft): View {
  const { comments, events } = repo.data.thread(issue.number);
  // Labels change with every turn, and the heading shows where they stand.
  const timeline = [...comments.values(), ...events.filter(({ label }) => !label)].sort((a, b) => a.id - b.id);
  const content = html`<article id="thread" data-live>
  <header id="summary">
    <h1>${issue.title} <span class="muted">#${issue.number}</span></h1>
    <p>${stateBadge(issue)} ${issue.locked && html`<span class="tag">locked</span>`}
      ${labelsOf(repo, issue).map(labelChip)}</p>
  </header>
  ${post(repo, issue)}
  ${isPull(issue) && changedFiles(repo, issue)}
  ${timeline.map((item) => (item.kind === "comment" ? post(repo, item) : happening(item)))}
</article>
<form method="post" action="/${repo.fullName}${issuePath(issue)}" id="reply">
  ${bodyField(draft, "Add a comment")}
  <footer>
    ${actingAs(hub, draft)}
    <span id="state-actions" data-live>${stateButtons(issue)}</span>
    <button class="primary" name="intent" value="comment">Comment</button>
  </footer>
</form>`;
  return { title: issue.title, repo, content };
}

export function newIssueView({ hub, repo }: Scope, draft: Draft): View {
  const content = html`<h1>New issue</h1>
<form method="post" action="/${repo.fullName}/issues/new">
  <input name="title" value="${draft.title}" aria-label="Title" placeholder="Title, or the question to debate" required>
  ${bodyField(draft, "Add a description")}
  <label><input type="checkbox" name="debate" ${draft.debate && "checked"}>
    Hold a debate (adds the <code>court</code> label)</label>
  <footer>${actingAs(hub, draft)}<button class="primary">Create</button></footer>
</form>`;
  return { title: "New issue", repo, content };
}

function post(repo: Repo, { kind, id, author, body, createdAt, updatedAt }: Issue | Comment): Html {
  const anchor = `${kind === "issue" ? "issue" : "issuecomment"}-${id}`;
  const edited = kind === "comment" && updatedAt !== createdAt;
  return html`<article class="comment" id="${anchor}">
  <header>${byline(author)} <a class="muted" href="#${anchor}">${time(createdAt)}</a>
    ${edited && html`<span class="muted">· edited</span>`}</header>
  <div class="markdown">${raw(renderMarkdown(body ?? "_No description provided._", repo.fullName))}</div>
</article>`;
}

function happening({ id, actor, event, createdAt }: IssueEvent): Html {
  return html`<p class="event muted" id="event-${id}">${byline(actor)} ${event} this ${time(createdAt)}</p>`;
}

function changedFiles(repo: Repo, issue: Pull): Html {
  const { head } = compareBranches(repo, issue.pull);
  const kinds: Record<string, string> = { "+": "added", "-": "removed", "@": "muted" };
  const files = pullChanges(repo, issue).map(({ path, patch = "Binary file", additions, deletions }) => {
    const lines = patch.split("\n").map((line) => html`<span class="${kinds[line.charAt(0)]}">${line}\n</span>`);
    return html`<details class="box" open>
  <summary><a href="/${repo.fullName}/blob/${head.sha}/${encodePath(path)}">${path}</a>
    <span class="muted">+${additions} −${deletions}</span></summary>
  <pre class="lines">${lines}</pre>
</details>`;
  });
  return html`<section id="files">
  <p class="muted">Changes from <code>${issue.pull.head}</code> into <code>${issue.pull.base}</code></p>${files}
</section>`;
}

function stateButtons({ pull, closed }: Issue): Html[] {
  const noun = pull ? "pull request" : "issue";
  const button = (intent: string, verb: string): Html =>
    html`<button id="${intent}" name="intent" value="${intent}">${verb} ${noun}</button>`;
  if (closed) return pull?.merge ? [] : [button("reopen", "Reopen")];
  return [button("close", "Close"), ...(pull ? [button("merge", "Merge")] : [])];
}
