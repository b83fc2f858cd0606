import { html } from "hono/html";
import type { Issue } from "../data/rows.ts";
import type { Hub, Repo } from "../model/hub.ts";
import { stateOf } from "../model/issues.ts";
import { labelsOf } from "../model/labels.ts";
import { issuePath } from "../shapes/common.ts";
import { answerOf } from "./debates.ts";
import { type Html, labelChip, stateBadge, time, type View } from "./parts.ts";

const PAGE_SIZE = 50;
const STATES = ["all", "open", "closed"] as const;

type Filter = { state: (typeof STATES)[number]; page: number; q: string };

/** The issues of one repository, or of all of them. */
export function listView(hub: Hub, only: Repo | undefined, { state, page, q }: Filter): View {
  const repos = only ? [only] : [...hub.repos.values()];
  const all = repos
    .flatMap((repo) => [...repo.data.issues.values()].map((issue) => ({ repo, issue })))
    .filter(({ repo, issue }) => !q || holdsAll(repo, issue, q))
    .sort((a, b) => b.issue.id - a.issue.id);
  const inState = (wanted: Filter["state"]): typeof all =>
    all.filter(({ issue }) => wanted === "all" || wanted === stateOf(issue));
  const matching = inState(state);
  const rows = matching.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(({ repo, issue }) => row(repo, issue));
  const search = q && `&${new URLSearchParams({ q })}`;
  const tabs = STATES.map(
    (tab) =>
      html`<a href="?state=${tab}${search}" aria-current="${String(tab === state)}">${inState(tab).length} ${tab}</a>`,
  );
  const [home] = repos;
  const content = html`<header class="heading">
  <h1>Issues</h1>
  ${
    home &&
    html`<a class="button" href="/${home.fullName}/issues/new">New issue</a>
  <a class="button primary" href="/${home.fullName}/issues/new?labels=court">New debate</a>`
  }
</header>
<search><form>
  <input type="hidden" name="state" value="${state}">
  <input name="q" value="${q}" aria-label="Search" placeholder="Search questions and answers" enterkeyhint="search">
  <button>Search</button>
</form></search>
<div class="box" id="issues" data-live>
  <nav id="tabs">${tabs}</nav>
  ${rows.length > 0 ? rows : html`<p id="empty" class="muted">${q ? "No issue here has all of those words." : "No issues here yet."}</p>`}
  <nav id="pages">${page > 1 && html`<a href="?state=${state}&amp;page=${page - 1}${search}">Newer</a>`}${
    matching.length > page * PAGE_SIZE && html`<a href="?state=${state}&amp;page=${page + 1}${search}">Older</a>`
  }</nav>
</div>`;
  return { title: "Issues", repo: only, content };
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** A bot's issue is mostly the same words each time, so only a person's text is searched. */
function holdsAll(repo: Repo, issue: Issue, words: string): boolean {
  const body = issue.author.type === "Bot" ? "" : issue.body;
  const text = folded([`#${issue.number}`, issue.title, body, answerOf(repo, issue)?.text].join("\n"));
  return folded(words)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function row(repo: Repo, issue: Issue): Html {
  const comments = repo.data.thread(issue.number).comments.size;
  const answer = answerOf(repo, issue);
  return html`<article class="issue" id="issue-${issue.id}">
  ${stateBadge(issue)}
  <div>
    <a class="title" href="/${repo.fullName}${issuePath(issue)}">${issue.title}</a>
    ${labelsOf(repo, issue).map(labelChip)}
    ${answer && html`<p class="answer"><strong>${answer.state}${answer.text && ":"}</strong> ${answer.text}</p>`}
    <p class="muted">${issue.pull && "Pull request "}${repo.fullName}#${issue.number} · ${issue.author.login} ·
      ${time(issue.createdAt)} · ${comments} ${comments === 1 ? "comment" : "comments"}</p>
  </div>
</article>`;
}
