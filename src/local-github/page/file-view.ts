import { posix } from "node:path";
import { html, raw } from "hono/html";
import type { Commit } from "../data/rows.ts";
import { findCommit, readDirectory, readFile } from "../model/git.ts";
import type { Repo } from "../model/hub.ts";
import { found } from "../model/refusal.ts";
import { encodePath } from "../shapes/common.ts";
import { renderMarkdown } from "./markdown.ts";
import type { Html, View } from "./parts.ts";

/** A file or a directory. `location` is a ref and a path joined by a slash, and either may hold more slashes. */
export function fileView(repo: Repo, location: string, plain: boolean): View {
  const parts = location.split("/");
  const readings = parts.flatMap((_, index) => {
    const ref = parts.slice(0, index + 1).join("/");
    const commit = findCommit(repo, ref);
    return commit ? [{ ref, commit, path: parts.slice(index + 1).join("/") }] : [];
  });
  const { ref, commit, path } = found(readings.at(-1));
  const file = readFile(repo, commit, path);
  const isMarkdown = file && /\.(md|markdown)$/i.test(path);
  const tabs = html`<nav><a href="?" aria-current="${String(!plain)}">Preview</a>
  <a href="?plain=1" id="source" aria-current="${String(plain)}">Source</a></nav>`;
  const body = file
    ? html`${isMarkdown && tabs}${contents(file.content, Boolean(isMarkdown) && !plain)}`
    : listing(`/${repo.fullName}/blob/${encodePath(ref)}`, commit, path);
  const content = html`<h1>${path || repo.name} <span class="tag">${ref}</span></h1><div class="box">${body}</div>`;
  return { title: path || repo.name, repo, content };
}

function contents(bytes: Buffer, isMarkdown: boolean): Html {
  if (bytes.includes(0)) return html`<p class="muted">A binary file of ${bytes.length} bytes.</p>`;
  const text = bytes.toString();
  if (isMarkdown) {
    const [matter = "", fields] = /^---\r?\n(.*?)\r?\n---\r?\n/s.exec(text) ?? [];
    const markdown = raw(renderMarkdown(text.slice(matter.length)));
    return html`<div class="markdown">${fields && html`<pre>${fields}</pre>`}${markdown}</div>`;
  }
  const lines = text.split(/(?<=\n)/).map((line, index) => html`<span id="L${index + 1}">${line}</span>`);
  return html`<pre class="lines numbered">${lines}</pre>`;
}

function listing(root: string, commit: Commit, path: string): Html {
  const names = readDirectory(commit, path);
  if (path) found(names[0]);
  const items = names.map((name) => html`<li><a href="${root}/${encodePath(posix.join(path, name))}">${name}</a></li>`);
  return html`<ul>${items}</ul>`;
}
