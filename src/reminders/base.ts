import { type Anchor, distinctAnchors } from "../debate/anchors.ts";
import { recordFolder } from "../decisions/find-folder.ts";
import { Folder, recordsIn, type Tip } from "../decisions/folder.ts";
import { type Glance, glanceAt } from "../decisions/reading/read-record.ts";
import type { FileTree } from "../evidence/code/file-tree.ts";
import { TimeSlices } from "../evidence/code/time-slice.ts";
import type { HistorySource } from "../evidence/ports.ts";
import { NamedPaths } from "./named-paths.ts";
import { groundsOfRecord, type RecordGrounds } from "./record-grounds.ts";

/** Where the host has no archive, each record costs a request. The rest wait for the next check. */
const MAX_FETCHES = 100;

type Kept = Glance & RecordGrounds & { path: string; url: string };

export interface GroundedRecord extends Glance {
  path: string;
  url: string;
  anchors: Anchor[];
  /** The files and folders that it names. */
  paths: string[];
}

/** What a check needs of the branch that a change would go into, at one commit. */
export interface Base {
  commit: string;
  tree: FileTree;
  named: NamedPaths;
  records: GroundedRecord[];
  /** Records that could not be read. */
  unread: string[];
  /** False while some are yet to be fetched. */
  isWhole: boolean;
}

/** Follows one branch, and reads each record again only when it has changed. */
export class BaseReader {
  readonly #history: HistorySource;
  readonly #isHere: (home: string) => boolean;
  readonly #records = new Map<string, Kept | undefined>();
  readonly #folder = new Folder({
    keepRecord: (path, url, text) => this.#keep(path, url, text),
    forget: (path) => void this.#records.set(String(path), undefined),
  });

  /** `isHere` says whether an address is that of this repository. */
  constructor(history: HistorySource, isHere: (home: string) => boolean) {
    this.#history = history;
    this.#isHere = isHere;
  }

  /** `configured` is the config's `decisions.path`. */
  async read(tip: Tip, configured: string | undefined): Promise<Base> {
    const folder = await recordFolder(tip.revision, configured);
    const { commit, tree } = tip.revision;
    await this.#folder.sync(folder === undefined ? undefined : tip, folder ?? "", MAX_FETCHES);
    const paths = folder === undefined ? [] : (await recordsIn(tip.revision, folder)).map(({ path }) => path);
    const isRecord = new Set(paths);
    const named = new NamedPaths(tree, () => this.#history.at(commit));
    const records: GroundedRecord[] = [];
    const slices = new TimeSlices();
    for (const { links, names, ...record } of paths.flatMap((path) => this.#records.get(path) ?? [])) {
      if (slices.isDue) await slices.giveWay();
      // A fork or a former name has another address, and the same files.
      const anchors = links.filter(({ home, path }) => !home || this.#isHere(home) || tree.file(path));
      const found = new Set(names.flatMap((name) => named.resolve(name, record.path) ?? []));
      const others = [...found].filter((path) => !isRecord.has(path) && !record.path.startsWith(`${path}/`));
      records.push({ ...record, anchors: distinctAnchors(anchors), paths: others });
    }
    const unread = paths.filter((path) => !this.#records.get(path));
    return { commit, tree, named, records, unread, isWhole: unread.every((path) => this.#records.has(path)) };
  }

  #keep(path: string, url: string, text: string): void {
    const glance = glanceAt(path, text);
    const grounds = text.includes("\0") ? undefined : groundsOfRecord(path, glance.text, this.#isHere);
    this.#records.set(path, grounds && { ...glance, ...grounds, path, url });
  }
}
