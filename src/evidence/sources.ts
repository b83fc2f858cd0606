import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Exhibit } from "../debate/evidence.ts";
import { visibleText } from "../markdown/visible-text.ts";
import { cleanLine } from "../text/clean.ts";
import { decodeText } from "../text/decode.ts";
import { diffText } from "./diff.ts";
import type { FileReference, Lines, Reference } from "./references.ts";
import type { FileChange, FileContent, IssueText, RepoReader } from "./repo-reader.ts";

export type Source =
  | { text: string; changes?: FileChange[]; problem?: undefined }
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
  readonly reader: RepoReader;
  readonly #id = randomUUID();

  constructor(reader: RepoReader) {
    this.reader = reader;
  }

  async of({ kind, name, commit = "", base = "", problem }: Exhibit): Promise<Source> {
    if (problem) return { problem };
    const key = this.#key(name, commit, base);
    const source = cache.get(key) ?? (await this.#fetch(kind, name, commit, base));
    cache.set(key, source);
    return source;
  }

  async issue(number: number): Promise<IssueText | undefined> {
    const issue = await this.reader.issue(number);
    if (!issue) return undefined;
    cache.set(this.#key(`#${number}`, "", ""), issueSource(issue));
    return issue;
  }

  async isHere({ home }: Reference): Promise<boolean> {
    if (!home || this.reader.isNamed(home)) return true;
    return home.replace("://www.", "://").toLowerCase() === (await this.reader.facts()).url.toLowerCase();
  }

  /** Pins a file to the commit that its link names, or else to `head`. */
  async pinFile({ home, path, lines }: FileReference, head: () => Promise<string | undefined>): Promise<Exhibit> {
    const { name, commit } = home ? await this.#locate(path) : { name: path, commit: await head() };
    const file = { kind: "file", name, lines } as const;
    if (!commit) return { ...file, problem: "not_found" };
    const { text, problem } = await this.of({ ...file, commit });
    if (problem === "not_found") return { ...file, problem };
    const url = await this.reader.fileUrl(name, commit);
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
      const commit = await this.reader.commitOf(parts.slice(0, cut).join("/"));
      if (commit) return { name: parts.slice(cut).join("/"), commit };
    }
    return { name: parts.slice(1).join("/") || location };
  }

  async #fetch(kind: Exhibit["kind"], name: string, commit: string, base: string): Promise<Source> {
    if (kind === "file") return fileSource(await this.reader.file(name, commit));
    const number = Number(name.slice(1));
    if (kind === "issue") {
      const issue = await this.issue(number);
      return issue ? issueSource(issue) : { problem: "not_found" };
    }
    const changes = await this.reader.changes(number, base, commit);
    if (!changes) return { problem: "not_found" };
    const text = diffText(changes);
    return text.length > MAX_BYTES ? { problem: "too_large" } : { text, changes };
  }
}

function issueSource({ title, body }: IssueText): Source {
  return { text: `${cleanLine(title)}\n\n${visibleText(body)}`.trim() };
}

function fileSource(file: FileContent): Source {
  if (!file) return { problem: "not_found" };
  if (file === "too_large" || file.bytes.length > MAX_BYTES) return { problem: "too_large" };
  const text = decodeText(file.bytes);
  if (text.includes("\0") || (text.includes("\ufffd") && !isUtf8(file.bytes))) return { problem: "binary" };
  return { text: text.replaceAll("\r\n", "\n").replace(/\n$/, "") };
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
