import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { Parser } from "tar/parse";

export interface ArchiveLimits {
  unpackedBytes: number;
  ms: number;
}

export type ArchiveFault = "too_large" | "too_slow" | "broken";

/**
 * Hands `take` each plain file that `sizeAllowed` gives room for, by its path below the archive's top folder.
 * Nothing is written to disk, and links are passed over. After a fault, what was handed over is not to be trusted.
 */
export async function readArchive(
  packed: AsyncIterable<Uint8Array>,
  limits: ArchiveLimits,
  sizeAllowed: (path: string) => number,
  take: (path: string, bytes: Buffer) => void,
): Promise<ArchiveFault | undefined> {
  let isBroken = false;
  let hasEnded = false;
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      const path = entry.path.slice(entry.path.indexOf("/") + 1);
      if (entry.type !== "File" || entry.size > sizeAllowed(path)) return void entry.resume();
      const chunks: Buffer[] = [];
      entry.on("data", (chunk) => chunks.push(chunk)).on("end", () => take(path, Buffer.concat(chunks)));
    },
  });
  parser.on("error", () => (isBroken = true)).on("eof", () => (hasEnded = true));

  let size = 0;
  const parse = async (unpacked: AsyncIterable<Buffer>): Promise<void> => {
    for await (const chunk of unpacked) {
      // The parser would unpack a gzip within the gzip, past this count.
      isBroken ||= size === 0 && !/^[ -~]{2}/.test(chunk.toString("latin1", 0, 2));
      size += chunk.length;
      if (isBroken || size > limits.unpackedBytes) throw new Error("the archive is refused");
      if (!hasEnded) parser.write(chunk);
    }
  };
  const signal = AbortSignal.timeout(limits.ms);
  try {
    await pipeline(packed, createGunzip({ chunkSize: 256 * 1024 }), parse, { signal });
    return isBroken || !hasEnded ? "broken" : undefined;
  } catch {
    if (size > limits.unpackedBytes) return "too_large";
    return signal.aborted ? "too_slow" : "broken";
  }
}
