import { posix } from "node:path";
import { Header, type HeaderData } from "tar/header";
import { Pax } from "tar/pax";
import { JobRefusal } from "./failure.ts";
import { MIB } from "./limits.ts";

/** A path from the top of the copy. A link's bytes are its target. */
export interface CopyEntry {
  path: string;
  kind: "file" | "program" | "link";
  bytes: Uint8Array;
}

const MAX_COPY_BYTES = 256 * MIB;
const BLOCK = 512;
const PAGE = 4_096;
const MAX_NAME_BYTES = 255;

function archived({ path, kind, bytes }: CopyEntry, mtime: Date): Uint8Array[] {
  const body = kind === "link" ? new Uint8Array() : bytes;
  const data: HeaderData = {
    path,
    mtime,
    size: body.length,
    mode: kind === "file" ? 0o644 : 0o755,
    type: kind === "link" ? "SymbolicLink" : "File",
    linkpath: kind === "link" ? Buffer.from(bytes).toString() : undefined,
  };
  const header = Buffer.alloc(BLOCK);
  const isLong = new Header(data).encode(header);
  return [...(isLong ? [new Pax(data).encode()] : []), header, body, Buffer.alloc(-body.length & (BLOCK - 1))];
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** The files that each command starts with. It is a tar archive in memory, so no way of ending leaves it on a disk. */
export class Copy {
  /** The room that it takes once it is unpacked. */
  bytes = 0;
  readonly #kinds = new Map<string, CopyEntry["kind"] | "folder" | "mount">();
  readonly #blocks: Buffer[] = [];
  readonly #mtime = new Date();

  /** `mounts` are the paths in it that hold something else, such as packages. */
  constructor(mounts: string[]) {
    for (const path of mounts) this.#note(path, "mount");
  }

  get count(): number {
    return this.#kinds.size;
  }

  /** An entry whose place is taken is left out. */
  add(entries: CopyEntry[]): void {
    const parts = entries.flatMap((entry) => {
      if (this.#kinds.has(entry.path) || this.#obstacleTo(entry.path)) return [];
      this.#note(entry.path, entry.kind);
      this.bytes += Math.ceil(entry.bytes.length / PAGE) * PAGE;
      return archived(entry, this.#mtime);
    });
    if (this.bytes > MAX_COPY_BYTES) {
      throw new JobRefusal(`The files come to more than ${MAX_COPY_BYTES / MIB} MiB, which is too much to copy.`);
    }
    this.#blocks.push(Buffer.concat(parts));
  }

  /** The archive with `files` added, and which of its own files they replace. */
  with(files: Record<string, string>): { archive: Uint8Array[]; replaced: string[] } {
    const paths = Object.keys(files).map((name) => posix.normalize(name));
    const added = Object.entries(files).map(([name, text], index): CopyEntry => {
      const path = posix.normalize(name);
      const clashes = paths.indexOf(path) !== index || foldersOf(path).some((folder) => paths.includes(folder));
      const fault = clashes ? "clashes with another of the files" : this.#faultOf(path);
      if (fault) throw new JobRefusal(`The file name ${JSON.stringify(name)} ${fault}.`);
      const isProgram = text.startsWith("#!") || this.#kinds.get(path) === "program";
      return { path, kind: isProgram ? "program" : "file", bytes: Buffer.from(text) };
    });
    return {
      archive: [...this.#blocks, ...added.flatMap((entry) => archived(entry, this.#mtime)), Buffer.alloc(2 * BLOCK)],
      replaced: paths.filter((path) => this.#kinds.has(path)),
    };
  }

  #faultOf(path: string): string | undefined {
    const names = path.split("/");
    if (path.startsWith("/") || names[0] === "..") return "leaves the copy. Give a path from the top of the repository";
    if (/\p{C}/u.test(path) || names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)) {
      return "is too long, or holds a character that cannot be seen";
    }
    const kind = this.#obstacleTo(path) ?? this.#kinds.get(path);
    if (kind === "link") return "passes through a link";
    if (kind === "mount") return "is in an installed package, which cannot be changed";
    if (kind === "folder" || path === "." || path.endsWith("/")) return "names a folder";
    return this.#obstacleTo(path) && "passes through a file";
  }

  #obstacleTo(path: string): string | undefined {
    return foldersOf(path)
      .map((folder) => this.#kinds.get(folder))
      .find((kind) => kind && kind !== "folder");
  }

  #note(path: string, kind: CopyEntry["kind"] | "mount"): void {
    for (const folder of foldersOf(path)) if (!this.#kinds.has(folder)) this.#kinds.set(folder, "folder");
    this.#kinds.set(path, kind);
  }
}
