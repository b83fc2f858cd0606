const KEPT_BYTES = 64 * 1024;

/** The start and the end of what a command prints. */
export class Output {
  bytes = 0;
  #start = Buffer.alloc(0);
  #end = Buffer.alloc(0);

  add(chunk: Buffer): void {
    const room = KEPT_BYTES - this.#start.length;
    if (room > 0) this.#start = Buffer.concat([this.#start, chunk.subarray(0, room)]);
    this.#end = Buffer.concat([this.#end, chunk.subarray(room)]).subarray(-KEPT_BYTES);
    this.bytes += chunk.length;
  }

  get text(): string {
    const gap = this.bytes > 2 * KEPT_BYTES ? "\n…\n" : "";
    return Buffer.concat([this.#start, Buffer.from(gap), this.#end]).toString();
  }
}
