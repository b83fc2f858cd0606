import type { ExhibitProblem } from "../../debate/evidence.ts";
import { decodeText } from "../../text/decode.ts";
import type { TreeFile } from "./file-tree.ts";
import { cellsOf, isNotebook } from "./notebook.ts";
import { looksBinary } from "./paths.ts";

export type FileText = { text: string; problem?: undefined } | { problem: ExhibitProblem; text?: undefined };

export const MIB = 1024 * 1024;
export const MAX_FILE_BYTES = MIB / 2;
const MAX_NOTEBOOK_BYTES = 10 * MIB;

/** A file's text, or why it was not fetched, in words. */
export type Fetched = [file: TreeFile, read: FileText | string];

/** A way to get many of a commit's files for less than a request each. */
export interface BulkReader {
  /** Reads ahead, so that these files are likely to be at hand. */
  preload(files: TreeFile[]): Promise<void>;
  /** Every one of the files, in order, some at a time. */
  each(files: TreeFile[]): AsyncIterable<Fetched[]>;
}

/** The largest that is fetched. */
export function maxBytesOf(path: string): number {
  return isNotebook(path) ? MAX_NOTEBOOK_BYTES : MAX_FILE_BYTES;
}

export function textOf(path: string, bytes: Uint8Array | undefined): FileText {
  if (!bytes) return { problem: "not_found" };
  if (bytes.length > maxBytesOf(path)) return { problem: "too_large" };
  const decoded = decodeText(bytes);
  if (decoded.includes("\0")) return { problem: "binary" };
  const text = (isNotebook(path) ? cellsOf(decoded) : undefined) ?? decoded;
  if (text.length > MAX_FILE_BYTES) return { problem: "too_large" };
  return { text: text.replaceAll("\r\n", "\n").replace(/\n$/, "") };
}

/** The leading files that fit in so many bytes. */
export function firstWithin(files: TreeFile[], bytes: number): TreeFile[] {
  let room = bytes;
  return files.filter(({ size }) => {
    room -= size;
    return room >= 0;
  });
}

/** What the tree alone says against reading a file. */
function obstacleIn({ kind, size, path }: TreeFile): ExhibitProblem | undefined {
  if (kind !== "file") return "link";
  if (size > maxBytesOf(path)) return "too_large";
  return looksBinary(path) ? "binary" : undefined;
}

/** The texts of one commit that are in memory. */
export class Texts {
  characters = 0;
  readonly #byPath = new Map<string, FileText>();
  readonly #onGrowth: () => void;

  constructor(onGrowth: () => void) {
    this.#onGrowth = onGrowth;
  }

  /** Undefined if the file would have to be fetched. */
  atHand(file: TreeFile): FileText | undefined {
    const known = this.#byPath.get(file.path);
    const problem = known ? undefined : obstacleIn(file);
    return problem ? { problem } : known;
  }

  keep(texts: Iterable<[path: string, read: FileText]>): void {
    for (const [path, read] of texts) {
      if (!this.#byPath.has(path)) this.characters += read.text?.length ?? 0;
      this.#byPath.set(path, read);
    }
    this.#onGrowth();
  }
}
