import { posix } from "node:path";
import { counted } from "../../text/fitting.ts";
import type { TreeEntry } from "../ports.ts";
import type { PathTest } from "./glob.ts";
import { rankOf } from "./paths.ts";
import { TimeSlices } from "./time-slice.ts";

export class TreeFile implements TreeEntry {
  readonly path: string;
  readonly kind: TreeEntry["kind"];
  readonly sha: string;
  readonly size: number;
  readonly executable: TreeEntry["executable"];
  #rank: number | undefined;

  constructor({ kind, sha, size, executable }: TreeEntry, path: string) {
    this.path = path;
    this.kind = kind;
    this.sha = sha;
    this.size = size;
    this.executable = executable;
  }

  /** Worked out when it is first needed, since a large tree would otherwise delay the start of every hearing. */
  get rank(): number {
    this.#rank ??= rankOf(this.path);
    return this.#rank;
  }
}

export type Resolved = { file: TreeFile } | { folder: string } | { candidates: string[] } | undefined;

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Names that are not UTF-8 may differ only in the bytes that were replaced, so each gets the start of its file's sha. */
function distinctPath({ path, sha }: TreeEntry): string {
  return path.includes("\ufffd") ? path.replace(/(?=(?:\.\w+)?$)/, `~${sha.slice(0, 7)}`) : path;
}

/** What exists at one commit, less what is withheld. The root is the folder "". */
export class FileTree {
  readonly #isWithheld: PathTest;
  readonly #files = new Map<string, TreeFile>();
  /** How many files each folder holds, at any depth. */
  readonly #folders = new Map<string, number>([["", 0]]);
  readonly #withheld = new Set<string>();
  /** Of every file, withheld or not: what an honest archive unpacks to, headers aside. */
  bytes = 0;

  constructor(isWithheld: PathTest) {
    this.#isWithheld = isWithheld;
  }

  get count(): number {
    return this.#files.size + this.#withheld.size;
  }

  async add(entries: TreeEntry[]): Promise<void> {
    const slices = new TimeSlices();
    const added = new Map<string, number>();
    for (const entry of entries) {
      if (slices.isDue) await slices.giveWay();
      const path = distinctPath(entry);
      if (this.#files.has(path) || this.#withheld.has(path)) continue;
      this.bytes += entry.size;
      if (this.#isWithheld(entry.path)) {
        this.#withheld.add(path);
        continue;
      }
      this.#files.set(path, new TreeFile(entry, path));
      const folder = folderOf(path);
      added.set(folder, (added.get(folder) ?? 0) + 1);
    }
    for (const [folder, count] of added) this.#count(folder, count);
  }

  #count(folder: string, files: number): void {
    for (let above = folder; ; above = folderOf(above)) {
      this.#folders.set(above, (this.#folders.get(above) ?? 0) + files);
      if (!above) return;
    }
  }

  /** Ranks the files in slices, which a sort of them all would otherwise do in one long pause. */
  async rankAll(): Promise<void> {
    const slices = new TimeSlices();
    for (const file of this.#files.values()) {
      if (slices.isDue) await slices.giveWay();
      void file.rank;
    }
  }

  file(path: string): TreeFile | undefined {
    return this.#files.get(path);
  }

  /** A whole path, or else the name or the end of the path of a file. */
  resolve(path: string): Resolved {
    const file = this.file(path) ?? this.file(path.normalize("NFC")) ?? this.file(path.normalize("NFD"));
    if (file) return { file };
    if (this.#folders.has(path)) return { folder: path };
    const [first, ...others] = this.filesUnder("").filter((each) => each.path.endsWith(`/${path}`));
    if (!first) return undefined;
    return others.length === 0 ? { file: first } : { candidates: [first, ...others].map((each) => each.path) };
  }

  filesUnder(folder: string): TreeFile[] {
    const files = [...this.#files.values()];
    return folder ? files.filter(({ path }) => path.startsWith(`${folder}/`)) : files;
  }

  /** Each folder but the root, with its number of files. */
  folders(): [path: string, files: number][] {
    return [...this.#folders].slice(1);
  }

  withheldUnder(folder: string, isInScope: PathTest = () => true): number {
    return [...this.#withheld].filter((path) => (!folder || path.startsWith(`${folder}/`)) && isInScope(path)).length;
  }

  /** The names directly in a folder, folders first. */
  list(folder: string): string[] {
    const folders = this.folders().filter(([path]) => folderOf(path) === folder);
    const files = this.filesUnder(folder).filter(({ path }) => folderOf(path) === folder);
    return [
      ...folders.map(([path, count]) => `${posix.basename(path)}/ (${counted(count, "file")})`),
      ...files.map(
        ({ path, kind, size }) =>
          `${posix.basename(path)} (${kind === "file" ? `${Math.ceil(size / 1000)} kB` : kind})`,
      ),
    ];
  }
}
