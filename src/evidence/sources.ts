import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Citation, FileCitation } from "../debate/citation.ts";
import type { Exhibit } from "../debate/evidence.ts";
import { visibleText } from "../markdown/visible-text.ts";
import { cleanLine } from "../text/clean.ts";
import { decodeText } from "../text/decode.ts";
import { counted, numberLines } from "../text/fitting.ts";
import { withoutSecrets } from "../text/secrets/without-secrets.ts";
import type { PathTest } from "./code/glob.ts";
import { withheldBy } from "./code/paths.ts";
import { Revision } from "./code/revision.ts";
import type { FileText } from "./code/texts.ts";
import { type Diff, readDiff, withClearPatch } from "./diff.ts";
import { excerpt, withLines } from "./lines.ts";
import { listing, withheldNote } from "./lookups/result.ts";
import type { CodeSource, IssueText, Ports, RepoFacts, Tracker } from "./ports.ts";
import { fullSizeOf, RevisionCache } from "./revision-cache.ts";

export type Source = FileText & Partial<Omit<Diff, "text">>;

/** Slashes in a branch's name, which a link does not set apart from the path. */
const MAX_REF_PARTS = 3;
const FOLDER = { files: 12, characters: 20_000 };
const FACTS_TTL_MS = 60_000;

// Both are for the whole process, so that their bounds hold however many repos are served. Sizes are in characters.
const texts = new LRUCache<string, Source>({
  maxSize: 16_000_000,
  sizeCalculation: ({ text = "", open = [] }, key) =>
    open.reduce((size, { patch }) => size + (patch?.length ?? 0), key.length + text.length),
});
const revisions = new RevisionCache({ all: 300_000_000, leased: 250_000_000 });

/** Fetches what exhibits, citations and look-ups point at, once. Nothing withheld and no secret comes out of it. */
export class Sources {
  readonly code: CodeSource;
  readonly tracker: Tracker;
  readonly isOutage: Ports["isOutage"];
  readonly workInHand: Ports["workInHand"];
  readonly #ports: Ports;
  readonly #id = randomUUID();
  readonly #opening = new Map<string, Promise<Revision>>();
  #filter: { key: string; isWithheld: PathTest } | undefined;
  #factsUntil = 0;

  constructor(ports: Ports) {
    this.code = ports.code;
    this.tracker = ports.tracker;
    this.isOutage = ports.isOutage;
    this.workInHand = ports.workInHand;
    this.#ports = ports;
  }

  /** A minute old at most, since a repo can be made private while Court runs. */
  async facts(age?: "fresh"): Promise<RepoFacts> {
    if (!age && Date.now() < this.#factsUntil) return this.tracker.facts();
    const facts = await this.tracker.facts("fresh");
    this.#factsUntil = Date.now() + FACTS_TTL_MS;
    return facts;
  }

  async withheld(): Promise<PathTest> {
    return (await this.#currentFilter()).isWithheld;
  }

  async revision(commit: string): Promise<Revision> {
    const filter = await this.#currentFilter();
    const key = `${filter.key} ${commit}`;
    const known = revisions.get(key) ?? this.#opening.get(key);
    if (known) return known;
    const opening = this.#open(commit, key, filter.isWithheld);
    this.#opening.set(key, opening);
    return opening.finally(() => this.#opening.delete(key));
  }

  /** Waits for room in memory for all of a commit, and keeps that room until `signal` aborts. */
  async lease(commit: string, signal: AbortSignal): Promise<void> {
    const { key } = await this.#currentFilter();
    // No reference to the revision is kept through the wait, in which it may have to be evicted.
    return revisions.lease(`${key} ${commit}`, await this.revision(commit).then(fullSizeOf), signal);
  }

  async of({ kind, name, commit = "", base = "", given, listOnly, problem }: Exhibit): Promise<Source> {
    if (problem) return { problem };
    if (given) return this.#given(name, commit);
    if (kind === "file" || kind === "folder") return this.#inRevision(name, await this.revision(commit), listOnly);
    const key = await this.#textKey(name, base, commit);
    const source = texts.get(key) ?? (await this.#fetch(kind, name, commit, base));
    texts.set(key, source);
    return source;
  }

  async issue(number: number): Promise<IssueText | undefined> {
    const found = await this.tracker.issue(number);
    if (!found) return undefined;
    const issue = { ...found, title: await withoutSecrets(found.title), body: await withoutSecrets(found.body) };
    texts.set(await this.#textKey(`#${number}`), { text: issueText(issue) });
    return issue;
  }

  async isHere({ kind, home }: Citation): Promise<boolean> {
    if (!home || this.tracker.isNamed(home)) return true;
    if (kind !== "issue" && this.tracker.sharesCodeWith?.(home)) return true;
    return home.replace("://www.", "://").toLowerCase() === (await this.tracker.facts()).url.toLowerCase();
  }

  /** Pins a file or a folder to the commit that its link names, or else to `head`. */
  async pinPath({ home, path, lines }: FileCitation, head: string | undefined): Promise<Exhibit> {
    const { name, commit } = home ? await this.#locate(path) : { name: path, commit: head };
    const named = { kind: "file", name, lines } as const;
    if ((await this.withheld())(name)) return { ...named, problem: "withheld" };
    const found = commit && (await (await this.revision(commit)).resolve(name));
    if (!commit || !found) return { ...named, problem: "not_found" };
    if ("candidates" in found) return { ...named, problem: "ambiguous" };
    if ("folder" in found) {
      const url = (await this.tracker.fileUrl(name, commit)).replace(`/blob/${commit}`, `/tree/${commit}`);
      return { kind: "folder", name, url, commit };
    }
    const file = { ...named, name: found.file.path, commit };
    const { text, problem } = await this.of(file);
    const url = await this.tracker.fileUrl(file.name, commit);
    if (text === undefined || excerpt(text, lines) === undefined)
      return { ...file, url, problem: problem ?? "bad_lines" };
    return { ...file, url: withLines(url, lines) };
  }

  async #open(commit: string, key: string, isWithheld: PathTest): Promise<Revision> {
    const weigh = (): void => revisions.set(key, revision);
    const options = { isWithheld, isOutage: this.isOutage, onGrowth: weigh };
    const revision = new Revision(commit, await this.code.at(commit), options);
    await revision.readTree();
    // An empty tree may be a permission that is yet to be granted.
    if (revision.tree.count > 0) weigh();
    return revision;
  }

  async #currentFilter(): Promise<{ key: string; isWithheld: PathTest }> {
    const globs = await this.#ports.excluded();
    const key = `${this.#id} ${JSON.stringify(globs)}`;
    if (this.#filter?.key !== key) this.#filter = { key, isWithheld: withheldBy(globs) };
    return this.#filter;
  }

  async #textKey(name: string, base = "", commit = ""): Promise<string> {
    return `${(await this.#currentFilter()).key} ${base} ${commit} ${name}`;
  }

  async #locate(location: string): Promise<{ name: string; commit?: string }> {
    const parts = location.split("/").filter((part) => part !== "" && part !== ".");
    for (let cut = 1; cut <= Math.min(MAX_REF_PARTS, parts.length - 1); cut += 1) {
      const commit = await this.code.commitOf(parts.slice(0, cut).join("/"));
      if (commit) return { name: parts.slice(cut).join("/"), commit };
    }
    return { name: parts.slice(1).join("/") || location };
  }

  async #inRevision(path: string, revision: Revision, listOnly = false): Promise<Source> {
    if (revision.isWithheld(path)) return { problem: "withheld" };
    const found = await revision.resolve(path);
    if (found && "folder" in found) return { text: await folderText(revision, path, listOnly) };
    return found && "file" in found && found.file.path === path ? revision.text(found.file) : { problem: "not_found" };
  }

  /** A file that was given with the question. It may be larger than a file of the code, since someone chose it. */
  async #given(name: string, commit: string): Promise<Source> {
    const key = await this.#textKey(name, "", commit);
    const known = texts.get(key);
    if (known) return known;
    const revision = await this.revision(commit);
    const file = revision.tree.file(name);
    const bytes = file && (await revision.bytes(file));
    if (!bytes) return { problem: revision.isWithheld(name) ? "withheld" : "not_found" };
    const source = { text: await withoutSecrets(decodeText(bytes).replaceAll("\r\n", "\n").replace(/\n$/, "")) };
    texts.set(key, source);
    return source;
  }

  async #fetch(kind: "issue" | "pull" | "diff", name: string, commit: string, base: string): Promise<Source> {
    const number = Number(name.slice(1));
    if (kind === "issue") {
      const issue = await this.issue(number);
      return issue ? { text: issueText(issue) } : { problem: "not_found" };
    }
    const changes = await this.code.diff(base, commit, kind === "pull" ? number : undefined);
    return changes
      ? readDiff(await Promise.all(changes.map(withClearPatch)), await this.withheld())
      : { problem: "not_found" };
  }
}

export function issueText({ title, body }: IssueText): string {
  return `${cleanLine(title)}\n\n${visibleText(body)}`.trim();
}

/** Names every file and, unless that is all, shows whole those that fit, source first. */
async function folderText(revision: Revision, folder: string, listOnly: boolean): Promise<string> {
  const files = revision.tree.filesUnder(folder).sort((a, b) => a.rank - b.rank);
  const heading = `${counted(files.length, "file")}.${listOnly ? "" : " Those that fit are shown below."}${withheldNote(revision.tree.withheldUnder(folder))}`;
  const parts = [
    listing(
      heading,
      files.map(({ path }) => path),
      FOLDER.characters / 4,
      "",
    ),
  ];
  for (const file of listOnly ? [] : files.slice(0, FOLDER.files)) {
    const room = FOLDER.characters - parts.join("\n\n").length;
    const { text } = file.size < room ? await revision.text(file) : {};
    const shown = text && [`--- ${file.path}`, ...numberLines(text)].join("\n");
    if (shown && shown.length + 2 <= room) parts.push(shown);
  }
  return parts.join("\n\n");
}
