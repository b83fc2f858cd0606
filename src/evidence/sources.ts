import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Exhibit } from "../debate/evidence.ts";
import { cleanLine } from "../debate/text.ts";
import { blobUrl, Contents } from "../github/contents.ts";
import { tolerate } from "../github/error.ts";
import { type Change, Pulls } from "../github/pulls.ts";
import type { Repo } from "../github/repo.ts";
import type { Issue } from "../github/shapes.ts";
import { visibleText } from "../record/visible-text.ts";
import { diffText } from "./diff.ts";
import type { FileReference, Lines, Reference } from "./references.ts";

export type Source =
  | { text: string; changes?: Change[]; problem?: undefined }
  | { problem: NonNullable<Exhibit["problem"]>; text?: undefined; changes?: undefined };

const MAX_BYTES = 512 * 1024;
/** Slashes in a branch's name, which a link does not set apart from the path. */
const MAX_REF_PARTS = 3;

/** One for the process, so that its bound holds however many repos are served. Sizes are in characters. */
const cache = new LRUCache<string, Source>({
  maxSize: 16_000_000,
  sizeCalculation: ({ text = "", changes }, key) => key.length + text.length * (changes ? 2 : 1),
});

/** Fetches what exhibits and citations point at, once. */
export class Sources {
  readonly repo: Repo;
  readonly contents: Contents;
  readonly pulls: Pulls;
  readonly #id = randomUUID();

  constructor(repo: Repo) {
    this.repo = repo;
    this.contents = new Contents(repo.github, repo.at);
    this.pulls = new Pulls(repo.github, repo.at);
  }

  async of({ kind, name, commit = "", base = "", problem }: Exhibit): Promise<Source> {
    if (problem) return { problem };
    const key = this.#key(name, commit, base);
    const source = cache.get(key) ?? (await this.#fetch(kind, name, commit, base));
    cache.set(key, source);
    return source;
  }

  /** Undefined too for an issue that has moved to another repo. */
  async issue(number: number): Promise<Issue | undefined> {
    const issue = await tolerate(this.repo.issues.get(number), "not_found", "gone", "forbidden");
    if (!issue || (issue.repo && !this.repo.isNamed(issue.repo))) return undefined;
    cache.set(this.#key(`#${number}`, "", ""), issueSource(issue));
    return issue;
  }

  async isHere({ home }: Reference): Promise<boolean> {
    if (!home || this.repo.isNamed(home)) return true;
    return home.replace("://www.", "://").toLowerCase() === (await this.repo.info()).url.toLowerCase();
  }

  /** Pins a file to the commit that its link names, or else to `head`. */
  async pinFile({ home, path, lines }: FileReference, head: () => Promise<string | undefined>): Promise<Exhibit> {
    const { name, commit } = home ? await this.#locate(path) : { name: path, commit: await head() };
    const file = { kind: "file", name, lines } as const;
    if (!commit) return { ...file, problem: "not_found" };
    const { text, problem } = await this.of({ ...file, commit });
    if (problem === "not_found") return { ...file, problem };
    const url = blobUrl((await this.repo.info()).url, commit, name);
    if (text === undefined || excerpt(text, lines) === undefined) {
      return { ...file, url, commit, problem: problem ?? "bad_lines" };
    }
    return { ...file, url: withLines(url, lines), commit };
  }

  #key(name: string, commit: string, base: string): string {
    return `${this.#id} ${base} ${commit} ${name}`;
  }

  async #locate(location: string): Promise<{ name: string; commit?: string }> {
    const parts = location.split("/").filter((part) => part !== "" && part !== ".");
    for (let cut = 1; cut <= Math.min(MAX_REF_PARTS, parts.length - 1); cut += 1) {
      const commit = await this.contents.commitOf(parts.slice(0, cut).join("/"));
      if (commit) return { name: parts.slice(cut).join("/"), commit };
    }
    return { name: parts.slice(1).join("/") || location };
  }

  async #fetch(kind: Exhibit["kind"], name: string, commit: string, base: string): Promise<Source> {
    if (kind === "file") return fileSource(await this.repo.readFile(name, commit));
    const number = Number(name.slice(1));
    if (kind === "issue") {
      const issue = await this.issue(number);
      return issue ? issueSource(issue) : { problem: "not_found" };
    }
    const changes = await this.pulls.changes(number, base, commit);
    if (!changes) return { problem: "not_found" };
    const text = diffText(changes);
    return text.length > MAX_BYTES ? { problem: "too_large" } : { text, changes };
  }
}

function issueSource({ title, body }: Issue): Source {
  return { text: `${cleanLine(title)}\n\n${visibleText(body)}`.trim() };
}

function fileSource(file: Awaited<ReturnType<Repo["readFile"]>>): Source {
  if (!file) return { problem: "not_found" };
  if (file === "too_large" || file.bytes.length > MAX_BYTES) return { problem: "too_large" };
  if (file.bytes.includes(0) || !isUtf8(file.bytes)) return { problem: "binary" };
  return { text: new TextDecoder().decode(file.bytes).replaceAll("\r\n", "\n").replace(/\n$/, "") };
}

/** Undefined when the text has no such lines. */
export function excerpt(text: string, lines: Lines | undefined): string | undefined {
  if (!lines) return text;
  const [first, last] = lines;
  const upToLast = text.split("\n", last);
  return first >= 1 && first <= last && upToLast.length === last ? upToLast.slice(first - 1).join("\n") : undefined;
}

export function withLines(url: string, lines: Lines | undefined): string {
  const page = url.replace(/#.*/, "");
  if (!lines) return page;
  return lines[0] === lines[1] ? `${page}#L${lines[0]}` : `${page}#L${lines[0]}-L${lines[1]}`;
}
