import PQueue from "p-queue";
import { type ArchiveSource, type Ports, unlessOutage } from "../ports.ts";
import type { ArchiveFault } from "./archive.ts";
import { isBlob } from "./blob-sha.ts";
import type { FileTree, TreeFile } from "./file-tree.ts";
import {
  type BulkReader,
  type Fetched,
  type FileText,
  firstWithin,
  MAX_FILE_BYTES,
  MIB,
  maxBytesOf,
  type Texts,
  textOf,
} from "./texts.ts";

const ARCHIVE = { unpackedBytes: 1024 * MIB, ms: 60_000, bytesPerEntry: 4_096, retryMs: 60_000 };
/** How much of one commit's archive is kept, source files first. The other files are fetched one by one. */
const KEPT_BYTES = 128 * MIB;
/** Files that the archive lacks are fetched one by one: so many for a search, and so many for all of a commit's. */
const BLOBS = { perSearch: 40, perCommit: 200, atOnce: 8 };

/** The most of one commit that is ever held. */
export const MAX_KEPT_CHARACTERS = KEPT_BYTES + BLOBS.perCommit * MAX_FILE_BYTES;

type Fault = ArchiveFault | "none";

const FAULTS: Record<Fault, string> = {
  none: "the host has no archive",
  too_large: "the archive is too large",
  too_slow: "the archive took too long",
  broken: "the archive was cut off or damaged",
};

const downloads = new PQueue({ concurrency: 2 });

/** The commit that an archive is read for. */
interface Commit extends Pick<Ports, "isOutage"> {
  tree: FileTree;
  isPartial(): boolean;
  fetchOne(file: TreeFile): Promise<FileText>;
}

/** Reads files from a host that charges a request for each, but gives a whole commit for one. */
export class ArchiveReader implements BulkReader {
  readonly #source: ArchiveSource;
  readonly #texts: Texts;
  readonly #commit: Commit;
  #fetchedForSearches = 0;
  #download: Promise<Fault | undefined> | undefined;
  #retryAt = Number.POSITIVE_INFINITY;

  constructor(source: ArchiveSource, texts: Texts, commit: Commit) {
    this.#source = source;
    this.#texts = texts;
    this.#commit = commit;
  }

  async preload(): Promise<void> {
    await this.#unpackOnce();
  }

  async *each(files: TreeFile[]): AsyncGenerator<Fetched[]> {
    const fault = await this.#unpackOnce();
    await this.#fetchSome(files);
    const unfetched = `not fetched, as ${fault ? FAULTS[fault] : "the archive lacks them or was too large to keep"}`;
    yield files.map((file) => [file, this.#texts.atHand(file) ?? unfetched]);
  }

  #unpackOnce(): Promise<Fault | undefined> {
    if (!this.#download || Date.now() >= this.#retryAt) {
      this.#retryAt = Number.POSITIVE_INFINITY;
      this.#download = downloads.add(() => this.#unpack());
    }
    return this.#download;
  }

  async #fetchSome(files: TreeFile[]): Promise<void> {
    const count = Math.min(BLOBS.perSearch, BLOBS.perCommit - this.#fetchedForSearches);
    const wanted = files.filter((file) => !this.#texts.atHand(file)).slice(0, count);
    this.#fetchedForSearches += wanted.length;
    const fetches = wanted.map((file) => () => unlessOutage(this.#commit, this.#commit.fetchOne(file)));
    await new PQueue({ concurrency: BLOBS.atOnce }).addAll(fetches);
  }

  async #unpack(): Promise<Fault | undefined> {
    const { tree, isPartial } = this.#commit;
    const expected = 2 * tree.bytes + (tree.count + 256) * ARCHIVE.bytesPerEntry;
    if (isPartial() || tree.bytes > ARCHIVE.unpackedBytes) return "too_large";
    // Loaded here, since a hearing in a checkout never unpacks anything and should not wait for the library.
    const { readArchive } = await import("./archive.ts");
    const asked = this.#source.archive().then((packed) => ({ packed }));
    const answer = await unlessOutage(this.#commit, asked);
    if (answer && !answer.packed) return "none";

    const wanted = await this.#worthKeeping();
    const texts = new Map<string, FileText>();
    const fault = answer?.packed
      ? await readArchive(
          answer.packed,
          { unpackedBytes: Math.min(expected, ARCHIVE.unpackedBytes), ms: ARCHIVE.ms },
          (path) => (wanted.has(path) ? maxBytesOf(path) : -1),
          (path, bytes) => isBlob(bytes, tree.file(path)?.sha) && texts.set(path, textOf(path, bytes)),
        )
      : "broken";
    if (!fault) this.#texts.keep(texts);
    if (fault === "broken") this.#retryAt = Date.now() + ARCHIVE.retryMs;
    return fault;
  }

  async #worthKeeping(): Promise<Set<string>> {
    await this.#commit.tree.rankAll();
    const files = this.#commit.tree.filesUnder("").filter((file) => !this.#texts.atHand(file));
    const byRank = files.sort((a, b) => a.rank - b.rank);
    return new Set(firstWithin(byRank, KEPT_BYTES).map(({ path }) => path));
  }
}
