import * as fs from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import { lockDataFile } from "./lock.ts";
import { type Row, rowSchema } from "./rows.ts";

const FORMAT = 1;
const HEADER_BYTES = 64;

/**
 * The data file: a header line, then one line of rows per write, so a write costs the same however much is stored.
 * The header counts the acknowledged bytes. That tells a write cut short by a crash (bytes past the count, dropped)
 * from a file that lost its end (bytes missing, refused).
 */
export class Journal {
  readonly #descriptor: number;
  readonly #unlock: () => void;
  #bytes: number;

  /** Hands every stored row to `load`, then rewrites the file without the rows that were replaced. */
  constructor(path: string, load: (row: Row) => void) {
    fs.mkdirSync(dirname(path), { recursive: true });
    this.#unlock = lockDataFile(path);
    try {
      this.#bytes = rewrite(path, fs.existsSync(path) ? read(path, load) : []);
      this.#descriptor = fs.openSync(path, "r+");
    } catch (error) {
      this.#unlock();
      throw error;
    }
  }

  /** Stores all of the rows or none. */
  append(rows: Row[]): void {
    const line = Buffer.from(toLine(rows));
    this.#write(line, this.#bytes);
    // The count must never reach the disk before the bytes it counts.
    fs.fdatasyncSync(this.#descriptor);
    this.#write(header(this.#bytes + line.length), 0);
    this.#bytes += line.length;
  }

  close(): void {
    fs.closeSync(this.#descriptor);
    this.#unlock();
  }

  #write(bytes: Buffer, position: number): void {
    for (let done = 0; done < bytes.length; ) {
      done += fs.writeSync(this.#descriptor, bytes, done, bytes.length - done, position + done);
    }
  }
}

/** Reads a file that another process may be writing, and leaves it as it is. */
export function peek(path: string, load: (row: Row) => void): void {
  if (!fs.existsSync(path)) return;
  try {
    read(path, load);
  } catch {
    // A write that lands during the read can make the header count bytes that were not read.
    read(path, load);
  }
}

function header(bytes: number): Buffer {
  return Buffer.from(`${JSON.stringify({ format: FORMAT, bytes }).padEnd(HEADER_BYTES - 1)}\n`);
}

function toLine(rows: Row[]): string {
  return `${JSON.stringify(rows)}\n`;
}

function rewrite(path: string, rows: Row[]): number {
  const body = Buffer.from(rows.map((row) => toLine([row])).join(""));
  const bytes = HEADER_BYTES + body.length;
  fs.writeFileSync(`${path}.tmp`, Buffer.concat([header(bytes), body]), { mode: 0o600, flush: true });
  fs.renameSync(`${path}.tmp`, path);
  return bytes;
}

function read(path: string, load: (row: Row) => void): Row[] {
  const file = fs.readFileSync(path);
  const damaged = (why: string): Error =>
    new Error(`${path} is damaged: ${why}. It was left as it is. Restore a copy, or move it away to start afresh.`);

  const head = z
    .object({ format: z.int().positive(), bytes: z.int().min(HEADER_BYTES).optional() })
    .safeParse(parseJson(file.toString("utf8", 0, 4096).split("\n", 1).join(""))).data;
  if (head && head.format > FORMAT) {
    throw new Error(
      `${path} has format ${head.format}, from a newer Court; this one reads format ${FORMAT}. Upgrade Court to use it.`,
    );
  }
  if (!head?.bytes) throw damaged("its first line is not a header");
  if (file.length < head.bytes) throw damaged(`its last ${head.bytes - file.length} bytes are missing`);
  if (!/^(\[[^\n]*\n?)?$/.test(file.toString("utf8", head.bytes))) throw damaged("it has stray text at its end");

  const latest = new Map<number, Row>();
  const lines = file.toString("utf8", HEADER_BYTES, head.bytes).split("\n");
  const write = z.array(rowSchema);
  for (const [index, line] of lines.entries()) {
    if (line === "") continue;
    const rows = write.safeParse(parseJson(line)).data;
    if (!rows) throw damaged(`line ${index + 2} cannot be read`);
    for (const row of rows) {
      if (row.kind !== "repo" && latest.get(row.repo)?.kind !== "repo") {
        throw damaged(`line ${index + 2} belongs to no repository`);
      }
      latest.set(row.id, row);
    }
  }
  const rows = [...latest.values()];
  for (const row of rows) load(row);
  return rows;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
