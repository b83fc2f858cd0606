import { posix } from "node:path";
import { NO_STATUS } from "../debate/precedent.ts";
import { folderOf } from "../evidence/code/file-tree.ts";
import type { Revision } from "../evidence/code/revision.ts";
import { markOf } from "./naming.ts";
import { outlineOf } from "./reading/outline.ts";
import { glanceAt, readRecord } from "./reading/read-record.ts";
import { folderPath, isRecordPath, stemOf } from "./record-paths.ts";

/** A commit's files, or a work tree's. */
export interface Files {
  paths: string[];
  read(path: string): Promise<string | undefined>;
}

/** Where adr-tools notes its folder. */
export const ADR_DIR = ".adr-dir";
const NAMED_FOR_RECORDS = /(?:^|[-_. /])(?:m?adrs?|decisions?|decision[-_ ]?(?:records?|logs?))(?:$|\/)/i;
const NOT_ITS_OWN =
  /(?:^|\/)(?:node_modules|vendor|third[-_]party|tests?|__tests__|testdata|fixtures?|examples?|samples?|templates?)\//i;
/** Each file that is opened may cost a request. */
const OPENED = { folders: 3, files: 2 };

/** Undefined for a file that names nothing, or a place outside the repository. */
function namedIn(adrDir: string): string | undefined {
  const line = adrDir.split(/[\r\n]/).find((each) => /^\s*[^\s#]/.test(each));
  if (!line) return undefined;
  const path = posix.normalize(line.replace(/^[\s"']+|[\s"']+$/g, "").replaceAll("\\", "/"));
  return /^(?:[/~]|[a-z]:|\.\.(?:\/|$))|(?:^|\/)\.git(?:\/|$)/i.test(path) ? undefined : folderPath(path);
}

/** Numbered or dated files by their folder, the largest series first. */
function seriesIn(paths: string[]): [folder: string, paths: string[]][] {
  const series = new Map<string, string[]>();
  for (const path of paths) {
    if (!isRecordPath(path) || !markOf(path) || NOT_ITS_OWN.test(path)) continue;
    const hasOwnFolder = stemOf(path) !== posix.parse(path).name;
    const folder = folderOf(hasOwnFolder ? folderOf(path) : path);
    const members = series.get(folder) ?? [];
    members.push(path);
    series.set(folder, members);
  }
  return [...series].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || a.localeCompare(b));
}

/** The chapters of a guide and the posts of a blog are numbered and dated too. */
function readsAsRecord(path: string, text: string): boolean {
  const topics = outlineOf(path, glanceAt(path, text).text).sections.map(({ topic }) => topic);
  if (topics.includes("decision")) return true;
  return readRecord(path, text).state !== NO_STATUS && (topics.includes("context") || topics.includes("proposal"));
}

/** The folder that `.adr-dir` names, or else one that holds a series of records. The root is "". */
export async function findFolder({ paths, read }: Files): Promise<string | undefined> {
  const named = paths.includes(ADR_DIR) ? namedIn((await read(ADR_DIR)) ?? "") : undefined;
  if (named !== undefined) return named;

  const series = seriesIn(paths);
  const [plain] = series.find(([folder]) => NAMED_FOR_RECORDS.test(folder)) ?? [];
  // As in `docs/adr/accepted`, or `docs/adr/2025`.
  if (plain)
    return plain.split("/", plain.split("/").findLastIndex((name) => NAMED_FOR_RECORDS.test(name)) + 1).join("/");
  for (const [folder, members] of series.filter(([, { length }]) => length > 1).slice(0, OPENED.folders)) {
    for (const path of members.toSorted().slice(-OPENED.files)) {
      if (readsAsRecord(path, (await read(path)) ?? "")) return folder;
    }
  }
  return undefined;
}

const found = new WeakMap<Revision, string | undefined>();

/** The folder that records are read from at a commit: `decisions.path`, or else the repository's own, if it has one. */
export async function recordFolder(revision: Revision, configured: string | undefined): Promise<string | undefined> {
  if (configured !== undefined) return configured;
  if (found.has(revision)) return found.get(revision);
  const files = (await revision.filesUnder("")).filter(({ kind }) => kind === "file");
  const folder = await findFolder({
    paths: files.map(({ path }) => path),
    read: async (path) => {
      const file = revision.tree.file(path);
      return file && (await revision.text(file)).text;
    },
  });
  found.set(revision, folder);
  return folder;
}
