import { withoutSecrets } from "../../text/secrets/without-secrets.ts";
import type { CommitFiles, Ports } from "../ports.ts";
import { ArchiveReader, MAX_KEPT_CHARACTERS } from "./archive-reader.ts";
import type { Resolved, TreeFile } from "./file-tree.ts";
import { FileTree, folderOf } from "./file-tree.ts";
import type { PathTest } from "./glob.ts";
import { StreamReader } from "./stream-reader.ts";
import { type BulkReader, type FileText, Texts, textOf } from "./texts.ts";

const BYTES_PER_PATH = 300;
/** How many folders may be listed one by one, when GitHub has cut the whole listing short. */
const MAX_EXTRA_FOLDERS = 50;

interface RevisionOptions extends Pick<Ports, "isOutage"> {
  isWithheld: PathTest;
  onGrowth(): void;
}

const clearedTexts = new WeakMap<FileText, FileText>();

/** A file without its secrets. It is done when a file is first shown, since most files never are. */
export async function cleared(read: FileText): Promise<FileText> {
  if (read.problem) return read;
  const clear = clearedTexts.get(read) ?? { ...read, text: await withoutSecrets(read.text) };
  clearedTexts.set(read, clear);
  return clear;
}

/** One commit's files, less those that are withheld. The tree says what exists. */
export class Revision {
  readonly commit: string;
  readonly tree: FileTree;
  readonly isWithheld: PathTest;
  /** Its texts still hold their secrets: see `cleared`. */
  readonly many: BulkReader;
  /** GitHub lists no more than 100,000 paths. */
  isPartial = false;
  /** How many files are left out of the tree, because a partial clone has not fetched them. */
  unfetched = 0;
  readonly #files: CommitFiles;
  readonly #texts: Texts;
  readonly #extraFolders = new Set<string>();

  constructor(commit: string, files: CommitFiles, { isWithheld, isOutage, onGrowth }: RevisionOptions) {
    this.commit = commit;
    this.isWithheld = isWithheld;
    this.tree = new FileTree(isWithheld);
    this.#files = files;
    this.#texts = new Texts(onGrowth);
    this.many =
      "blobs" in files.many
        ? new StreamReader(files.many, this.#texts)
        : new ArchiveReader(files.many, this.#texts, {
            tree: this.tree,
            isPartial: () => this.isPartial,
            fetchOne: (file) => this.#rawText(file),
            isOutage,
          });
  }

  get size(): number {
    return 1 + this.tree.count * BYTES_PER_PATH + this.#texts.characters;
  }

  async readTree(): Promise<void> {
    const listed = await this.#files.tree();
    this.isPartial = listed?.truncated ?? false;
    this.unfetched = listed?.unfetched ?? 0;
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

  /** Whether its text can be had with no request. */
  isAtHand(file: TreeFile): boolean {
    return this.#texts.atHand(file)?.text !== undefined;
  }

  async text(file: TreeFile): Promise<FileText> {
    return cleared(await this.#rawText(file));
  }

  async #rawText(file: TreeFile): Promise<FileText> {
    const known = this.#texts.atHand(file);
    if (known) return known;
    const text = textOf(file.path, await this.bytes(file));
    if (this.#texts.characters < MAX_KEPT_CHARACTERS) this.#texts.keep([[file.path, text]]);
    return text;
  }

  /** One request, for a reader that can use what is no text to look-ups. Secrets are still in it. */
  bytes(file: TreeFile): Promise<Uint8Array | undefined> {
    return this.#files.blob(file.sha);
  }

  async #complete(folder: string): Promise<void> {
    if (!this.isPartial || this.#extraFolders.has(folder) || this.#extraFolders.size >= MAX_EXTRA_FOLDERS) return;
    await this.tree.add((await this.#files.tree(folder))?.entries ?? []);
    this.#extraFolders.add(folder);
  }
}
