import { blobUrl, Contents, type FolderEntry } from "../github/contents.ts";
import type { Repo } from "../github/repo.ts";
import { Conditional } from "../github/transport/conditional.ts";
import { decodeText } from "../text/decode.ts";
import { type ReadRecord, readRecord } from "./read-record.ts";

export interface FiledRecord extends ReadRecord {
  url: string;
}

const MAX_FILES = 2_000;
const MAX_FOLDERS = 20;
const AT_ONCE = 4;
const NOT_A_DECISION = /(?:^|\/)(?:readme|_?index|toc|contributing|(?:(?:m?adr|\d+)[-_])*template(?:-[a-z-]+)?)\.\w+$/i;

/** As the contents API spells it: no outer slashes, and empty for the root. */
export function folderPath(path: string): string {
  const parts = path.split("/");
  return parts.filter((part) => part !== "" && part !== ".").join("/");
}

/** Follows the Markdown files of the decision folder, and reports each one that changed or went. */
export class Folder {
  readonly #repo: Repo;
  readonly #contents: Contents;
  readonly #report: (path: string, record?: FiledRecord) => void;
  /** The blob that each file was last read from. */
  readonly #shas = new Map<string, string>();
  #listings = new Map<string, { read: Conditional; entries: FolderEntry[] }>();

  constructor(repo: Repo, report: (path: string, record?: FiledRecord) => void) {
    this.#repo = repo;
    this.#contents = new Contents(repo.github, repo.at);
    this.#report = report;
  }

  async sync(path: string | undefined, maxFetches: number, isWithheld: (path: string) => boolean): Promise<void> {
    const listed = path === undefined ? [] : await this.#list(folderPath(path));
    const files = listed.filter((file) => !isWithheld(file.path));
    const present = new Set(files.map((file) => file.path));
    for (const known of this.#shas.keys()) {
      if (present.has(known)) continue;
      this.#shas.delete(known);
      this.#report(known);
    }
    // The highest numbers are the newest decisions, so they are read first.
    const changed = files.filter((file) => this.#shas.get(file.path) !== file.sha).slice(-maxFetches);
    while (changed.length > 0) await Promise.all(changed.splice(-AT_ONCE).map((file) => this.#fetch(file)));
  }

  async #list(root: string): Promise<FolderEntry[]> {
    const { defaultBranch } = await this.#repo.info();
    const before = this.#listings;
    this.#listings = new Map();
    const folders = [root];
    for (const folder of folders) {
      const { read, entries: known } = before.get(folder) ?? { read: new Conditional(), entries: [] };
      const entries = (await this.#contents.listIfChanged(read, folder, defaultBranch)) ?? known;
      this.#listings.set(folder, { read, entries });
      const inner = entries.filter(({ type }) => type === "dir").map((entry) => entry.path);
      folders.push(...inner.slice(0, MAX_FOLDERS - folders.length));
    }
    return [...this.#listings.values()]
      .flatMap(({ entries }) => entries)
      .filter(({ type, path }) => type === "file" && /\.(?:mdx?|markdown)$/i.test(path) && !NOT_A_DECISION.test(path))
      .slice(-MAX_FILES);
  }

  async #fetch({ path, sha }: FolderEntry): Promise<void> {
    const { url, defaultBranch } = await this.#repo.info();
    const file = await this.#repo.readFile(path, defaultBranch);
    const record = typeof file === "object" ? readRecord(path, decodeText(file.bytes)) : undefined;
    this.#shas.set(path, sha);
    this.#report(path, record && { ...record, url: blobUrl(url, defaultBranch, path) });
  }
}
