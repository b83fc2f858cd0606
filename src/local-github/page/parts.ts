import { html } from "hono/html";
import type { Account, Issue, Label } from "../data/rows.ts";
import type { Repo } from "../model/hub.ts";
import { stateOf } from "../model/issues.ts";
import type { Form } from "./forms.ts";

export type Html = ReturnType<typeof html>;
export type View = { title: string; repo?: Repo; content: Html };
/** What a form shows: who is acting, what they typed, and why it was not taken. */
export type Draft = Form & { as: string; error?: string; question?: Form["confirmed"] };

/** With a `revision`, the page keeps its `data-live` regions up to date. */
export function layout({ title, repo, content }: View, revision?: string): Html {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Court</title>
<link rel="icon" href="/_page/avatars/court%5Bbot%5D">
<link rel="stylesheet" href="/_page/assets/page.css">
<link rel="stylesheet" href="/_page/assets/markdown.css">
<script type="module" src="/_page/assets/page.js"></script>
</head>
<body data-revision="${revision}">
<header class="site">
  <a href="/">⚖️ Court</a>
  ${repo && html`<a href="/${repo.fullName}/issues">${repo.fullName}</a>`}
  <span class="muted">a local stand-in for GitHub</span>
  <span id="offline" role="status" hidden>Reconnecting…</span>
</header>
<main>${content}</main>
</body>
</html>`;
}

export function labelChip({ name, color }: Pick<Label, "name" | "color">): Html {
  const [red = 0, green = 0, blue = 0] = Buffer.from(color, "hex");
  const ink = 0.299 * red + 0.587 * green + 0.114 * blue > 140 ? "000" : "fff";
  return html`<span class="label" style="background:#${color};color:#${ink}">${name}</span> `;
}

export function stateBadge(issue: Issue): Html {
  const state = issue.pull?.merge ? "merged" : stateOf(issue);
  return html`<span class="state ${state}">${state}</span>`;
}

export function byline({ login, type }: Account): Html {
  return html`<img class="avatar" alt="" src="/_page/avatars/${encodeURIComponent(login)}">
<strong class="author">${login.replace("[bot]", "")}</strong>${type === "Bot" && html` <span class="tag">bot</span>`}`;
}

export function time(timestamp: string): Html {
  return html`<time datetime="${timestamp}">${timestamp.slice(0, 16).replace("T", " ")} UTC</time>`;
}

export function titleField({ title }: Draft): Html {
  return html`<input name="title" value="${title}" aria-label="Title" placeholder="Title, or the question to debate" required>`;
}

export function bodyField({ body }: Draft, label: string): Html {
  // A parser drops the first line break of a textarea, so it must not be the draft's own.
  return html`<textarea name="body" rows="6" aria-label="${label}" placeholder="${label}. Markdown works.">\n${body}</textarea>`;
}

/** Why the form was not taken, or what it must ask first. */
export function notice({ error, question }: Draft): Html {
  const answers = html`<span class="answers">
  <button class="danger" name="confirmed" value="${question}">End the debate and ${question}</button>
  <a class="button" href="" data-dismiss>Keep debating</a>
</span>`;
  return html`<div id="notice" role="alert">${error && html`<p class="error">${error}${question && answers}</p>`}</div>`;
}

export function patchView(patch: string): Html {
  const kinds: Record<string, string> = { "+": "added", "-": "removed", "@": "muted" };
  const lines = patch.split("\n").map((line) => html`<span class="${kinds[line.charAt(0)]}">${line}\n</span>`);
  return html`<pre class="lines">${lines}</pre>`;
}
