import { decodeText } from "../../text/decode.ts";
import { withoutSecrets } from "../../text/secrets/without-secrets.ts";
import { isBlob } from "../code/blob-sha.ts";
import type { TreeFile } from "../code/file-tree.ts";
import { MIB } from "../code/texts.ts";
import { TimeSlices } from "../code/time-slice.ts";
import type { ArchiveSource, BlobStream, CommitFiles } from "../ports.ts";
import type { Sources } from "../sources.ts";
import { NotRun, type RunCode, type RunFile } from "./runner.ts";

/** A larger file is left out of the copy. */
const MAX_RUN_FILE_BYTES = 16 * MIB;
const MAX_BYTES = 256 * MIB;
const ARCHIVE = { unpackedBytes: 1024 * MIB, ms: 60_000 };
/** Links, and what an archive leaves out or rewrites, cost a request each. */
const MAX_REQUESTS = 500;

type Read = [file: TreeFile, bytes: Uint8Array | undefined];

async function* fromStream(source: BlobStream, files: TreeFile[]): AsyncGenerator<Read[]> {
  if (files.length === 0) return;
  let next = 0;
  for await (const blobs of source.blobs(files.map(({ sha }) => sha))) {
    yield files.slice(next, next + blobs.length).map((file, index) => [file, blobs[index]]);
    next += blobs.length;
  }
}

async function* fromArchive(source: ArchiveSource, commit: CommitFiles, files: TreeFile[]): AsyncGenerator<Read[]> {
  const lacking = new Map(files.map((file) => [file.path, file]));
  const read: Read[] = [];
  const take = (path: string, bytes: Buffer): void => {
    const file = lacking.get(path);
    if (file && isBlob(bytes, file.sha) && lacking.delete(path)) read.push([file, bytes]);
  };
  const [{ readArchive }, packed] = await Promise.all([import("../code/archive.ts"), source.archive()]);
  if (packed) await readArchive(packed, ARCHIVE, (path) => lacking.get(path)?.size ?? -1, take);
  if (lacking.size > MAX_REQUESTS) throw new NotRun("The commit's files could not be fetched.");
  yield read;
  for (const file of lacking.values()) yield [[file, await commit.blob(file.sha)]];
}

/** Secrets are replaced in the copy, and not only in the output, since a command can encode what it prints. */
async function toRunFile([{ path, kind, executable }, bytes]: Read): Promise<RunFile> {
  if (!bytes) throw new NotRun(`${path} could not be read.`);
  const text = decodeText(bytes);
  const cleared = await withoutSecrets(text);
  return {
    path,
    kind: kind === "link" ? kind : executable ? "program" : "file",
    bytes: cleared === text ? bytes : Buffer.from(cleared),
  };
}

export async function runCodeAt(sources: Sources, commit: string): Promise<RunCode> {
  const { tree, isWithheld, isPartial, unfetched } = await sources.revision(commit);
  async function* files(): AsyncGenerator<RunFile[]> {
    const wanted = tree.filesUnder("").filter(({ kind, size }) => kind !== "submodule" && size <= MAX_RUN_FILE_BYTES);
    if (tree.count === 0 || isPartial || unfetched > 0) {
      throw new NotRun(`Not all the files of commit ${commit.slice(0, 7)} are here, so it cannot be copied.`);
    }
    if (wanted.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
      throw new NotRun(`The commit holds more than ${MAX_BYTES / MIB} MiB, which is too much to copy.`);
    }
    const source = await sources.code.at(commit);
    const { many } = source;
    const slices = new TimeSlices();
    for await (const batch of "blobs" in many ? fromStream(many, wanted) : fromArchive(many, source, wanted)) {
      const cleared: RunFile[] = [];
      for (const read of batch) {
        if (slices.isDue) await slices.giveWay();
        cleared.push(await toRunFile(read));
      }
      yield cleared;
    }
  }
  return { commit, isWithheld, files };
}
