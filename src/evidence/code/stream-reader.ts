import type { BlobStream } from "../ports.ts";
import type { TreeFile } from "./file-tree.ts";
import { type BulkReader, type Fetched, type FileText, firstWithin, MIB, type Texts, textOf } from "./texts.ts";

/** Reading again costs little here, so memory holds only what makes a usual repository quick. */
const KEPT_CHARACTERS = 64 * MIB;

/** Reads files from a source that can stream any number of them, as often as it is asked. */
export class StreamReader implements BulkReader {
  readonly #source: BlobStream;
  readonly #texts: Texts;
  /** Seats search at the same time. The first fills the memory, and the others then have less to read. */
  #loading: Promise<unknown> = Promise.resolve();

  constructor(source: BlobStream, texts: Texts) {
    this.#source = source;
    this.#texts = texts;
  }

  preload(files: TreeFile[]): Promise<void> {
    const loading = this.#loading.then(() => this.#load(files));
    this.#loading = loading.catch(() => {});
    return loading;
  }

  async *each(files: TreeFile[]): AsyncGenerator<Fetched[]> {
    await this.preload(files);
    yield* this.#read(files);
  }

  async #load(files: TreeFile[]): Promise<void> {
    const lacking = files.filter((file) => !this.#texts.atHand(file));
    for await (const batch of this.#read(firstWithin(lacking, KEPT_CHARACTERS - this.#texts.characters))) {
      this.#texts.keep(batch.map(([{ path }, read]) => [path, read]));
    }
  }

  async *#read(files: TreeFile[]): AsyncGenerator<[TreeFile, FileText][]> {
    const known = files.map((file) => this.#texts.atHand(file));
    const shas = files.filter((_, index) => !known[index]).map(({ sha }) => sha);
    let next = 0;
    const inOrder = (blobs: (Uint8Array | undefined)[]): [TreeFile, FileText][] => {
      const batch: [TreeFile, FileText][] = [];
      for (let file = files[next]; file && (known[next] || blobs.length > 0); file = files[next]) {
        batch.push([file, known[next] ?? textOf(blobs.shift())]);
        next += 1;
      }
      return batch;
    };
    yield inOrder([]);
    if (shas.length > 0) for await (const blobs of this.#source.blobs(shas)) yield inOrder(blobs);
  }
}
