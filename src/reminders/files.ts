import { LRUCache } from "lru-cache";
import { plainLines } from "./patch.ts";

/** A file's text at a commit. Undefined if either is not there, or the file is too large. */
export type ReadFile = (commit: string, path: string) => Promise<string | undefined>;

/** For the whole process, so that its bound holds however many repositories are served. Sizes are in characters. */
const kept = new LRUCache<string, { lines?: string[] }>({
  maxSize: 16_000_000,
  sizeCalculation: ({ lines = [] }, key) => lines.reduce((size, line) => size + line.length + 16, key.length),
});
let readers = 0;

/** One repository's files at any commit, as `plain` lines. A commit never changes, so each is read once. */
export class Files {
  readonly #read: ReadFile;
  readonly #id = readers++;

  constructor(read: ReadFile) {
    this.#read = read;
  }

  isAtHand(commit: string, path: string): boolean {
    return kept.has(this.#key(commit, path));
  }

  async lines(commit: string, path: string): Promise<string[] | undefined> {
    const key = this.#key(commit, path);
    const known = kept.get(key);
    if (known) return known.lines;
    const text = await this.#read(commit, path);
    const lines = text === undefined ? undefined : plainLines(text);
    kept.set(key, { lines });
    return lines;
  }

  #key(commit: string, path: string): string {
    return `${this.#id} ${commit} ${path}`;
  }
}
