import type { BlobStream } from "../ports.ts";
import type { TreeFile } from "./file-tree.ts";
import { type BulkReader, type FileText, firstWithin, MIB, type Texts, textOf } from "./texts.ts";

/** Reading again costs little here, so memory holds only what makes a usual repository quick. */
const KEPT_CHARACTERS = 56 * MIB;

type Read = [TreeFile, FileText];

/** Reads files from a source that can stream any number of them, as often as it is asked. */
export class StreamReader implements BulkReader {
  readonly #source: BlobStream;
  readonly #texts: Texts;
  #lastInLine: Promise<void> = Promise.resolve();

  constructor(source: BlobStream, texts: Texts) {
    this.#source = source;
    this.#texts = texts;
  }

  async preload(files: TreeFile[]): Promise<void> {
    for await (const _ of this.#read(firstWithin(files, KEPT_CHARACTERS - this.#texts.characters)));
  }

  /** Searches that begin together take turns: the first fills the memory, and the others then have less to read. */
  async *each(files: TreeFile[]): AsyncGenerator<Read[]> {
    const ahead = this.#lastInLine;
    let leave = (): void => {};
    this.#lastInLine = new Promise((resolve) => (leave = resolve));
    try {
      await ahead;
      yield* this.#read(files);
    } finally {
      leave();
    }
  }

  async *#read(files: TreeFile[]): AsyncGenerator<Read[]> {
    const known = files.map((file) => this.#texts.atHand(file));
    const shas = files.filter((_, index) => !known[index]).map(({ sha }) => sha);
    let next = 0;
    const upToLastOf = (blobs: (Uint8Array | undefined)[]): Read[] => {
      const batch: Read[] = [];
      for (let file = files[next]; file && (known[next] || blobs.length > 0); file = files[next]) {
        batch.push([file, known[next] ?? textOf(file.path, blobs.shift())]);
        next += 1;
      }
      if (this.#texts.characters < KEPT_CHARACTERS) this.#texts.keep(batch.map(([{ path }, read]) => [path, read]));
      return batch;
    };
    yield upToLastOf([]);
    if (shas.length > 0) for await (const blobs of this.#source.blobs(shas)) yield upToLastOf(blobs);
  }
}
