import type { CommitFiles, Ports } from "../ports.ts";
import { ArchiveReader, MAX_KEPT_CHARACTERS } from "./archive-reader.ts";
import type { Resolved, TreeFile } from "./file-tree.ts";
import { FileTree, folderOf } from "./file-tree.ts";
import type { PathTest } from "./glob.ts";
import { StreamReader } from "./stream-reader.ts";
import { type BulkReader, type FileText, Texts, textOf } from "./texts.ts";

const BYTES_PER_PATH = 300;
/** Folders that are asked for by themselves, when GitHub has cut the tree short. */
const MAX_EXTRA_FOLDERS = 50;

interface RevisionOptions extends Pick<Ports, "isOutage"> {
  isWithheld: PathTest;
  onGrowth(): void;
}

/** One commit's files, less those that are withheld. The tree says what exists. */
export class Revision {
  readonly commit: string;
  readonly tree: FileTree;
  readonly isWithheld: PathTest;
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
            fetchOne: (file) => this.text(file),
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

  /** Undefined if the file would have to be fetched. */
  atHand(file: TreeFile): FileText | undefined {
    return this.#texts.atHand(file);
  }

  async text(file: TreeFile): Promise<FileText> {
    const known = this.atHand(file);
    if (known) return known;
    const text = textOf(file.path, await this.bytes(file));
    if (this.#texts.characters < MAX_KEPT_CHARACTERS) this.#texts.keep([[file.path, text]]);
    return text;
  }

  /** One request, for a reader that can use what is no text to look-ups. */
  bytes(file: TreeFile): Promise<Uint8Array | undefined> {
    return this.#files.blob(file.sha);
  }

  async #complete(folder: string): Promise<void> {
    if (!this.isPartial || this.#extraFolders.has(folder) || this.#extraFolders.size >= MAX_EXTRA_FOLDERS) return;
    await this.tree.add((await this.#files.tree(folder))?.entries ?? []);
    this.#extraFolders.add(folder);
  }
}
