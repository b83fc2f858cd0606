import PQueue from "p-queue";
import type { TreeFile } from "../evidence/code/file-tree.ts";
import type { Revision } from "../evidence/code/revision.ts";
import { TimeSlices } from "../evidence/code/time-slice.ts";
import { decodeText } from "../text/decode.ts";
import { withoutSecrets } from "../text/secrets/without-secrets.ts";
import type { Archive } from "./archive.ts";
import { markOf } from "./naming.ts";
import { folderPath, isRecordPath } from "./record-paths.ts";

/** The default branch as it is now. */
export interface Tip {
  revision: Revision;
  urlOf(path: string): string;
}

type Keeper = Pick<Archive, "keepRecord" | "forget">;

const MAX_FILES = 5_000;
const MAX_BYTES = 1024 * 1024;
const AT_ONCE = 4;
/** The repository's archive is fetched for more than a few files, if it costs no more than so many bytes for each. */
const WORTH_ARCHIVE = { files: 3, bytesPerFile: MAX_BYTES };

/** The records in a folder, in the order of their names: as a rule, oldest first. */
export async function recordsIn(revision: Revision, folder: string): Promise<TreeFile[]> {
  const under = await revision.filesUnder(folderPath(folder));
  // At the root, records lie among all the repository's other documents.
  const files = folderPath(folder) ? under : under.filter(({ path }) => !path.includes("/") && markOf(path));
  const byName = new Intl.Collator("en", { numeric: true });
  return files
    .filter(({ kind, path, size }) => kind === "file" && size <= MAX_BYTES && isRecordPath(path))
    .sort((a, b) => byName.compare(a.path, b.path));
}

/** Keeps an archive's records the same as the files of the decision folder. */
export class Folder {
  readonly #archive: Keeper;
  /** The blob that each file was last read from. */
  readonly #shas = new Map<string, string>();

  constructor(archive: Keeper) {
    this.#archive = archive;
  }

  /**
   * Reads what changed, newest first, and gives way to other work as it goes. What was read before a failure is kept.
   * Files that take a request each are read up to `maxFetches`, and the rest wait for the next call.
   */
  async sync(tip: Tip | undefined, folder: string, maxFetches: number): Promise<void> {
    const files = tip ? (await recordsIn(tip.revision, folder)).slice(-MAX_FILES) : [];
    const present = new Set(files.map(({ path }) => path));
    const slices = new TimeSlices();
    for (const path of [...this.#shas.keys()].filter((known) => !present.has(known))) {
      if (slices.isDue) await slices.giveWay();
      this.#shas.delete(path);
      this.#archive.forget(path);
    }
    if (!tip) return;

    const { revision } = tip;
    const changed = files.filter(({ path, sha }) => this.#shas.get(path) !== sha).reverse();
    const isAtHand = (file: TreeFile): boolean => revision.isAtHand(file);
    const lacking = (): TreeFile[] => changed.filter((file) => !isAtHand(file));
    const { length } = lacking();
    if (length > WORTH_ARCHIVE.files && revision.tree.bytes <= length * WORTH_ARCHIVE.bytesPerFile)
      await revision.many.preload(lacking());

    const fetches = lacking().slice(0, maxFetches);
    for (const file of changed.filter(isAtHand)) {
      if (slices.isDue) await slices.giveWay();
      await this.read(tip, file);
    }
    const queue = new PQueue({ concurrency: AT_ONCE });
    await queue.addAll(fetches.map((file) => () => this.read(tip, file))).finally(() => queue.clear());
  }

  async read({ revision, urlOf }: Tip, file: TreeFile): Promise<void> {
    if (this.#shas.get(file.path) === file.sha) return;
    // A record that is not UTF-8, or has pictures pasted in, is still a record.
    const text = revision.isAtHand(file)
      ? (await revision.text(file)).text
      : await withoutSecrets(decodeText((await revision.bytes(file)) ?? new Uint8Array()));
    this.#shas.set(file.path, file.sha);
    if (text) this.#archive.keepRecord(file.path, urlOf(file.path), text);
    else this.#archive.forget(file.path);
  }
}
