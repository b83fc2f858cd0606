import { isUtf8 } from "node:buffer";
import PQueue from "p-queue";
import type { ExhibitProblem } from "../../debate/evidence.ts";
import { decodeText } from "../../text/decode.ts";
import { type Ports, unlessOutage } from "../ports.ts";
import type { ArchiveFault } from "./archive.ts";
import { readArchive } from "./archive.ts";
import type { Resolved, TreeFile } from "./file-tree.ts";
import { FileTree, folderOf } from "./file-tree.ts";
import type { PathTest } from "./glob.ts";
import { looksBinary } from "./paths.ts";

export type FileText = { text: string; problem?: undefined } | { problem: ExhibitProblem; text?: undefined };

const MIB = 1024 * 1024;
export const MAX_FILE_BYTES = MIB / 2;
const ARCHIVE = { unpackedBytes: 1024 * MIB, ms: 60_000, bytesPerEntry: 4_096, retryMs: 60_000 };
/** Of one commit, source first. What lies beyond is still read, file by file. */
const KEPT_BYTES = 128 * MIB;
const BYTES_PER_PATH = 300;
/** Files that the archive lacks are fetched one by one: so many for a search, and so many for all of a commit's. */
const BLOBS = { perSearch: 40, perCommit: 200, atOnce: 8 };
/** Folders that are asked for by themselves, when GitHub has cut the tree short. */
const MAX_EXTRA_FOLDERS = 50;

const ARCHIVE_FAULTS: Record<ArchiveFault | "none", string> = {
  none: "the host has no archive",
  too_large: "the archive is too large",
  too_slow: "the archive took too long",
  broken: "the archive was cut off or damaged",
};

const downloads = new PQueue({ concurrency: 2 });

function textOf(bytes: Uint8Array | undefined): FileText {
  if (!bytes) return { problem: "not_found" };
  if (bytes.length > MAX_FILE_BYTES) return { problem: "too_large" };
  const text = decodeText(bytes);
  if (text.includes("\0") || (text.includes("\ufffd") && !isUtf8(bytes))) return { problem: "binary" };
  return { text: text.replaceAll("\r\n", "\n").replace(/\n$/, "") };
}

/** What the tree alone says against reading a file. */
function obstacleIn({ kind, size, path }: TreeFile): ExhibitProblem | undefined {
  if (kind !== "file") return "link";
  if (size > MAX_FILE_BYTES) return "too_large";
  return looksBinary(path) ? "binary" : undefined;
}

/** One commit's files, in memory. The tree says what exists, and the archive only saves requests. */
export class Revision {
  readonly commit: string;
  readonly tree: FileTree;
  readonly isWithheld: PathTest;
  /** GitHub lists no more than 100,000 paths. */
  isPartial = false;
  readonly #ports: Ports;
  readonly #onGrowth: () => void;
  readonly #texts = new Map<string, FileText>();
  readonly #extraFolders = new Set<string>();
  #textBytes = 0;
  #searchBlobs = 0;
  #archive: Promise<keyof typeof ARCHIVE_FAULTS | undefined> | undefined;
  #archiveRetryAt = Number.POSITIVE_INFINITY;

  constructor(ports: Ports, commit: string, isWithheld: PathTest, onGrowth: () => void) {
    this.#ports = ports;
    this.#onGrowth = onGrowth;
    this.commit = commit;
    this.isWithheld = isWithheld;
    this.tree = new FileTree(isWithheld);
  }

  get size(): number {
    return 1 + this.tree.count * BYTES_PER_PATH + this.#textBytes;
  }

  async readTree(): Promise<void> {
    const listed = await this.#ports.code.tree(this.commit);
    this.isPartial = listed?.truncated ?? false;
    await this.tree.add(listed?.entries ?? []);
  }

  async resolve(path: string): Promise<Resolved> {
    if (!this.tree.file(path)) await this.#complete(folderOf(path));
    return this.tree.resolve(path);
  }

  async filesUnder(folder: string): Promise<TreeFile[]> {
    await this.#complete(folder);
    return this.tree.filesUnder(folder);
  }

  /** Undefined if it would take a request. */
  atHand(file: TreeFile): FileText | undefined {
    const known = this.#texts.get(file.path);
    const problem = known ? undefined : obstacleIn(file);
    return problem ? { problem } : known;
  }

  async text(file: TreeFile): Promise<FileText> {
    const known = this.atHand(file);
    if (known) return known;
    const text = textOf(await this.#ports.code.blob(file.sha));
    if (this.#textBytes < KEPT_BYTES + BLOBS.perCommit * MAX_FILE_BYTES) this.#keep([[file.path, text]]);
    return text;
  }

  /** One request, for a reader that can use what is no text to look-ups. */
  bytes(file: TreeFile): Promise<Uint8Array | undefined> {
    return this.#ports.code.blob(file.sha);
  }

  /** Fetches the archive, once. Returns why there is none, in words. */
  async unpack(): Promise<string | undefined> {
    if (!this.#archive || Date.now() >= this.#archiveRetryAt) {
      this.#archiveRetryAt = Number.POSITIVE_INFINITY;
      this.#archive = downloads.add(() => this.#download());
    }
    const fault = await this.#archive;
    return fault && ARCHIVE_FAULTS[fault];
  }

  /** Fetches the first of the files that are not at hand, as far as a search's requests go. */
  async fetchSome(files: TreeFile[]): Promise<void> {
    const count = Math.min(BLOBS.perSearch, BLOBS.perCommit - this.#searchBlobs);
    const wanted = files.filter((file) => !this.atHand(file)).slice(0, count);
    this.#searchBlobs += wanted.length;
    const fetches = wanted.map((file) => () => unlessOutage(this.#ports, this.text(file)));
    await new PQueue({ concurrency: BLOBS.atOnce }).addAll(fetches);
  }

  async #complete(folder: string): Promise<void> {
    if (!this.isPartial || this.#extraFolders.has(folder) || this.#extraFolders.size >= MAX_EXTRA_FOLDERS) return;
    await this.tree.add((await this.#ports.code.tree(this.commit, folder))?.entries ?? []);
    this.#extraFolders.add(folder);
  }

  async #download(): Promise<keyof typeof ARCHIVE_FAULTS | undefined> {
    const { tree } = this;
    const expected = 2 * tree.bytes + (tree.count + 256) * ARCHIVE.bytesPerEntry;
    if (this.isPartial || tree.bytes > ARCHIVE.unpackedBytes) return "too_large";
    const asked = this.#ports.code.archive(this.commit).then((packed) => ({ packed }));
    const answer = await unlessOutage(this.#ports, asked);
    if (answer && !answer.packed) return "none";

    const wanted = this.#worthKeeping();
    const texts = new Map<string, FileText>();
    const fault = answer?.packed
      ? await readArchive(
          answer.packed,
          { unpackedBytes: Math.min(expected, ARCHIVE.unpackedBytes), ms: ARCHIVE.ms },
          (path) => (wanted.has(path) ? MAX_FILE_BYTES : -1),
          (path, bytes) => texts.set(path, textOf(bytes)),
        )
      : "broken";
    if (!fault) this.#keep(texts);
    if (fault === "broken") this.#archiveRetryAt = Date.now() + ARCHIVE.retryMs;
    return fault;
  }

  #worthKeeping(): Set<string> {
    const files = this.tree.filesUnder("").filter((file) => !this.atHand(file));
    let room = KEPT_BYTES;
    const fits = ({ size }: TreeFile): boolean => {
      room -= size;
      return room >= 0;
    };
    const byRank = files.sort((a, b) => a.rank - b.rank);
    return new Set(byRank.filter(fits).map(({ path }) => path));
  }

  #keep(texts: Iterable<[string, FileText]>): void {
    for (const [path, read] of texts) {
      if (!this.#texts.has(path)) this.#textBytes += read.text?.length ?? 0;
      this.#texts.set(path, read);
    }
    this.#onGrowth();
  }
}
