import type { Lines } from "../../text/place.ts";
import { withoutSecrets } from "../../text/secrets/without-secrets.ts";
import type { PathTest } from "../code/glob.ts";
import { rankOf } from "../code/paths.ts";
import type { Revision } from "../code/revision.ts";
import { readDiff, withClearPatch } from "../diff.ts";
import type { Commit, CommitHistory, FileChange, LogQuery, Stretch } from "../ports.ts";
import { type EarlierNames, earlierNames } from "./earlier-names.ts";
import { messageText } from "./message.ts";

export const MAX_LOGGED = 30;
export const LOG_SECONDS = 10;
/** The patches of more files than this would not fit in one result. */
const MAX_PATCHED = 60;
const SHA = /^[\da-f]{4,64}$/;

export interface Log {
  commits: Commit[];
  /** Why it ended: it had enough, time ran out, the source lacks what came next, or nothing was left. */
  end: "full" | "slow" | "lacking" | "whole";
  /** The oldest commit that it is known to have looked at. */
  reached?: Commit;
}

export type NoCommit = "malformed" | "unknown" | "ambiguous" | "no_ancestor";

/** What a commit changed, less what is withheld. */
export interface CommitDiff {
  /** Of all its files, in scope or not. */
  count: number;
  /** The source lists no more than `count`, and there may be others. */
  isPartial: boolean;
  withheld: number;
  /** Files that are gone, and may have been given a name that is withheld. */
  untraced: number;
  /** The files in scope that may be shown. */
  paths: string[];
  /** Those of them that have a patch to show. */
  changes: FileChange[];
}

/** The pinned commit and its ancestors, as models may read them. Every rule on that is here, whatever the source. */
export class History {
  readonly findsText: boolean;
  readonly isShallow: boolean;
  readonly #source: CommitHistory;
  readonly #revision: Revision;
  /** A search for text asks once for each commit that matches. */
  readonly #earlier = new WeakMap<FileChange[][], EarlierNames>();

  constructor(source: CommitHistory, revision: Revision) {
    this.findsText = source.findsText;
    this.isShallow = source.isShallow;
    this.#source = source;
    this.#revision = revision;
  }

  async log(query: Omit<LogQuery, "limit">): Promise<Log | "withheld"> {
    const { path, isFolder, text } = query;
    if (!isFolder && (await this.#isWithheldName(path))) return "withheld";
    const signal = AbortSignal.timeout(LOG_SECONDS * 1000);
    const commits: Commit[] = [];
    let reached: Commit | undefined;
    for await (const found of this.#source.log({ ...query, limit: MAX_LOGGED }, signal)) {
      if (found === "lacking") return { commits, end: "lacking", reached };
      reached = found;
      const { changes = [] } = found;
      if (text === undefined || (changes.length > 0 && (await this.#changesText(changes, text))))
        commits.push(await cleared(found));
      if (commits.length === MAX_LOGGED) return { commits, end: "full", reached };
    }
    return { commits, end: signal.aborted ? "slow" : "whole", reached };
  }

  /** `path` is a file of the pinned commit. Undefined if the source cannot say. */
  async blame(path: string, [first, last]: Lines): Promise<Stretch[] | undefined> {
    const stretches = await this.#source.blame(path, [first, last]);
    const joined: Stretch[] = [];
    for (const { commit, lines } of stretches?.toSorted((a, b) => a.lines[0] - b.lines[0]) ?? []) {
      const within: Lines = [Math.max(first, lines[0]), Math.min(last, lines[1])];
      if (within[0] > within[1]) continue;
      const previous = joined.at(-1);
      if (previous?.commit.sha === commit.sha) previous.lines[1] = within[1];
      else {
        const known = joined.find((stretch) => stretch.commit.sha === commit.sha)?.commit;
        joined.push({ commit: known ?? (await cleared(commit)), lines: within });
      }
    }
    return stretches && joined;
  }

  /** Takes only a sha: a name could be an option of git's, or another branch. */
  async find(given: string): Promise<Commit | NoCommit> {
    const prefix = given === "HEAD" ? this.#revision.commit : given.toLowerCase();
    if (!SHA.test(prefix)) return "malformed";
    const commit = await this.#source.find(prefix);
    if (typeof commit === "string") return commit;
    const isAncestor = commit.sha === this.#revision.commit || (await this.#source.isAncestor(commit.sha));
    return isAncestor ? cleared(commit) : "no_ancestor";
  }

  /** What a commit that `find` gave changed against its first parent. Undefined if the source lacks either commit. */
  async diff(commit: Commit, isInScope: PathTest = () => true): Promise<CommitDiff | undefined> {
    const listed = commit.isCutOff ? undefined : await this.#source.changes(commit);
    if (!listed) return undefined;
    const { isWithheld } = this.#revision;
    const inScope = listed.files.filter((file) => namesOf(file).some(isInScope));
    const open = inScope
      .filter((file) => !namesOf(file).some(isWithheld))
      .sort((a, b) => rankOf(a.filename) - rankOf(b.filename));
    const { isEarlier, untraced } = await this.#trace(
      open.map(({ filename }) => filename),
      { sha: commit.sha, files: listed.files },
    );
    const allowed = open.filter((file) => !namesOf(file).some(isEarlier));
    const shown = allowed.filter(({ filename }) => !untraced.has(filename));
    const patched = await listed.withPatches(shown.slice(0, MAX_PATCHED));
    if (!patched) return undefined;
    return {
      count: listed.files.length,
      isPartial: listed.isPartial,
      withheld: inScope.length - allowed.length,
      untraced: allowed.length - shown.length,
      paths: shown.map(({ filename }) => filename),
      changes: readDiff(await Promise.all(patched.map(withClearPatch)), isWithheld).changes,
    };
  }

  /** Whether a file may be read as it was in the commit `sha`. */
  async shows(sha: string, path: string): Promise<boolean> {
    const commit = await this.find(sha);
    if (typeof commit === "string") return false;
    const { isEarlier, untraced } = await this.#trace([path], { sha: commit.sha, files: [] });
    return !isEarlier(path) && !untraced.has(path);
  }

  async #isWithheldName(path: string): Promise<boolean> {
    const { isWithheld, tree } = this.#revision;
    return isWithheld(path) || (!tree.file(path) && (await this.#trace([path])).isEarlier(path));
  }

  /** Checks a match again, since the source's own search also looks into withheld files and secrets. */
  async #changesText(changes: FileChange[], text: string): Promise<boolean> {
    const open = changes.filter((file) => !namesOf(file).some(this.#revision.isWithheld));
    const { isEarlier, untraced } = await this.#trace(open.map(({ filename }) => filename));
    for (const file of open) {
      const isHidden = untraced.has(file.filename) || namesOf(file).some(isEarlier);
      if (!isHidden && (await changesCount(file.patch ?? "", text))) return true;
    }
    return false;
  }

  /** `isEarlier` tells the names that withheld files and folders had in the commit `at`, or else at any time. */
  async #trace(
    paths: string[],
    at?: { sha: string; files: FileChange[] },
  ): Promise<{ isEarlier: PathTest; untraced: Set<string> }> {
    const { isWithheld, tree } = this.#revision;
    if (paths.length === 0) return { isEarlier: () => false, untraced: new Set() };
    const isGone: PathTest = (path) => !isWithheld(path) && !tree.file(path);
    const traced = await this.#source.renames({ paths, since: at?.sha, isGone, isWithheld });
    const commits = at ? [...traced.commits, at.files] : traced.commits;
    const openFiles = (): string[] => tree.filesUnder("").map(({ path }) => path);
    const earlier = this.#earlier.get(commits) ?? earlierNames(commits, openFiles(), isWithheld);
    this.#earlier.set(commits, earlier);
    return {
      // Over all of history, a file that is there now belongs to a new folder of the old name.
      isEarlier: (path) => earlier.isFile(path) || (earlier.isInFolder(path) && (at !== undefined || isGone(path))),
      untraced: new Set(traced.untraced),
    };
  }
}

async function cleared(commit: Commit): Promise<Commit> {
  return { ...commit, message: await messageText(commit.message) };
}

function namesOf({ filename, previous_filename }: FileChange): string[] {
  return previous_filename ? [filename, previous_filename] : [filename];
}

/** Whether a patch that holds the whole file changes how often `text` is in it, outside its secrets. */
async function changesCount(patch: string, text: string): Promise<boolean> {
  const lines = patch.split("\n");
  const countOn = async (sign: string): Promise<number> => {
    const side = lines.filter((line) => line[0] === " " || line[0] === sign).map((line) => line.slice(1));
    return (await withoutSecrets(side.join("\n"))).split(text).length;
  };
  return (await countOn("-")) !== (await countOn("+"));
}
