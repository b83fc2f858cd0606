import type { Exhibit, PinnedCode } from "../debate/evidence.ts";
import type { Venue } from "../debate/shortfalls.ts";
import type { Lines } from "../text/place.ts";
import type { Runner } from "./runs/runner.ts";

// All that evidence needs of the world. Whatever is not there, or may not be read, is undefined.

export interface TreeEntry {
  path: string;
  kind: "file" | "link" | "submodule";
  sha: string;
  size: number;
  executable?: boolean;
}

/** One file of a diff. A binary or very large one has no patch. */
export interface FileChange {
  filename: string;
  previous_filename?: string | null;
  /** In GitHub's words, of which "added" and "removed" are read. */
  status?: string;
  patch?: string | null;
}

export interface Listing {
  entries: TreeEntry[];
  /** The host lists no more, so the rest must be asked for folder by folder. */
  truncated: boolean;
  /** How many files are left out, because a partial clone has not fetched them. */
  unfetched?: number;
}

export interface BlobStream {
  /** One answer for each sha, in order, some at a time. */
  blobs(shas: string[]): AsyncIterable<(Uint8Array | undefined)[]>;
}

export interface ArchiveSource {
  /** The commit as a gzipped tar, under one top folder. */
  archive(): Promise<AsyncIterable<Uint8Array> | undefined>;
}

/** What one commit holds. */
export interface CommitFiles {
  /** Every file or, after a listing that was truncated, those directly in `folder`. */
  tree(folder?: string): Promise<Listing | undefined>;
  blob(sha: string): Promise<Uint8Array | undefined>;
  /** The source's way to many files at once. */
  many: BlobStream | ArchiveSource;
}

/** A repository's commits and files. */
export interface CodeSource {
  /** The commit that a new debate is about: the tip of the default branch, or a checkout's `HEAD`. */
  head(): Promise<string | undefined>;
  /** The commit that a branch, a tag or a short sha names. */
  commitOf(ref: string): Promise<string | undefined>;
  /** A file at the head, such as the config. It is asked for by name, so nothing is withheld. */
  readFile(path: string): Promise<{ bytes: Uint8Array } | "too_large" | "forbidden" | undefined>;
  at(commit: string): Promise<CommitFiles>;
  /** What the pull request `pull` changed when it ran from `base` to `head`. A checkout can also compare any two commits. */
  diff(base: string, head: string, pull?: number): Promise<FileChange[] | undefined>;
}

/** `base`, with some of its methods replaced. Spreading it would lose those of a class. */
export function overriding(base: CodeSource, own: Partial<CodeSource>): CodeSource {
  return {
    head: () => base.head(),
    commitOf: (ref) => base.commitOf(ref),
    readFile: (path) => base.readFile(path),
    at: (commit) => base.at(commit),
    diff: (...range) => base.diff(...range),
    ...own,
  };
}

/** A commit, without its author. Times are epoch milliseconds. */
export interface Commit {
  sha: string;
  message: string;
  writtenAt: number;
  /** Later than `writtenAt` after a rebase. A log goes by this. */
  madeAt: number;
  isMerge?: boolean;
  /** A shallow clone lacks its parents, so it seems to have added every file. */
  isCutOff?: boolean;
}

export interface LogQuery {
  /** The root is the folder "". A file is followed through renames. */
  path: string;
  isFolder: boolean;
  text?: string;
  /** How many commits are wanted. */
  limit: number;
}

/** In a search for text, `changes` are the files that may match, each with a patch that holds all its lines. */
export type Logged = Commit & { changes?: FileChange[] };

export interface Stretch {
  lines: Lines;
  commit: Commit;
}

/** What a commit changed against its first parent. */
export interface CommitChanges {
  files: FileChange[];
  /** The source lists no more, and there may be others. */
  isPartial: boolean;
  withPatches(files: FileChange[]): Promise<FileChange[] | undefined>;
}

/** Asks what became of `paths` after the commit `since`, or at any time. The tests spare a source needless requests. */
export interface RenameQuery {
  paths: string[];
  since?: string;
  isGone(path: string): boolean;
  isWithheld(path: string): boolean;
}

export interface Traced {
  /** The files of each commit that may have moved one, newest first. There may be more than were asked for. */
  commits: FileChange[][];
  /** Paths that are gone, of which the source could not learn where to. */
  untraced: string[];
}

/** What led up to one commit. It withholds nothing: `history/` has those rules. */
export interface CommitHistory {
  readonly findsText: boolean;
  readonly isShallow: boolean;
  /** Newest first, until `signal` aborts or the source is "lacking" the rest. With `text`, every commit that it looks at. */
  log(query: LogQuery, signal: AbortSignal): AsyncIterable<Logged | "lacking">;
  /** At least these lines, in any order. */
  blame(path: string, lines: Lines): Promise<Stretch[] | undefined>;
  /** Any commit of the repository whose sha begins so. */
  find(prefix: string): Promise<Commit | "unknown" | "ambiguous">;
  isAncestor(sha: string): Promise<boolean>;
  changes(commit: Commit): Promise<CommitChanges | undefined>;
  renames(query: RenameQuery): Promise<Traced>;
}

export interface HistorySource {
  at(commit: string): Promise<CommitHistory>;
}

/** One copy of a dependency. */
export interface InstalledPackage {
  name: string;
  /** Another name that it goes by, such as PyYAML for yaml. */
  alias?: string;
  version: string;
  /** How far it is from the project's own code. Of several copies, that code gets the nearest. */
  depth: number;
  /** The repository's folders that it may be a copy of. */
  copyOf: string[];
  /** It is only a link: to a `folder` of the repository, or else to somewhere outside. */
  linksTo?: { folder?: string };
  /** Where on disk the paths of `files` begin. */
  root: string;
  files: CommitFiles;
}

export interface PackageSource {
  list(): Promise<InstalledPackage[]>;
}

export interface ListedIssue {
  number: number;
  title: string;
  state: string;
  url: string;
  isPull: boolean;
}

/** Finds a repository's issues and pull requests by something other than their number. */
export interface IssueIndex {
  isNamed(fullName: string): boolean;
  /** Best first. */
  search(words: string, count: number): Promise<{ issues: ListedIssue[]; isPartial: boolean } | undefined>;
  pullOf(sha: string): Promise<ListedIssue | undefined>;
}

export interface RepoFacts {
  url: string;
  private: boolean;
}

export interface IssueText {
  title: string;
  body: string;
  url: string;
  isPull: boolean;
}

/** A person's words on an issue or in a review, without commands and hidden text. */
export interface Posting {
  /** The end of its address, such as `issuecomment-7`. */
  anchor: string;
  url: string;
  author: { id: number; login: string };
  /** The host says that the author has some role here, which is a hint and no more. */
  isInsider: boolean;
  text: string;
  /** The file that a review's comment is about. */
  path?: string;
}

/** Where a repository's people talk: its issues and pull requests, and the addresses that readers open. */
export interface Tracker {
  /** `fresh` asks again, since a repo can be made private at any time. */
  facts(age?: "fresh"): Promise<RepoFacts>;
  isNamed(fullName: string): boolean;
  /** Whether this is the address of another place with the same commits, as a checkout's origin is. */
  sharesCodeWith?(home: string): boolean;
  fileUrl(path: string, commit: string): Promise<string>;
  issue(number: number): Promise<IssueText | undefined>;
  pull(number: number): Promise<{ url: string; head: string; base: string } | undefined>;
  /** Oldest first, as they read now. */
  posts(number: number, issue: Pick<IssueText, "url" | "isPull">): Promise<Posting[]>;
  hasWriteAccess(author: Posting["author"]): Promise<boolean>;
}

/** A source of code failed, and may answer later. The message is one line, with the fix. */
export class SourceError extends Error {}

/** What the repository's config says of evidence. */
export interface EvidenceRules {
  /** Globs of the files that the repository keeps from models and agents. */
  excluded(): Promise<readonly string[]>;
  allowsHistory(): Promise<boolean>;
}

export interface Ports extends EvidenceRules {
  code: CodeSource;
  history: HistorySource;
  tracker: Tracker;
  /** Absent where the team's issues are out of reach. */
  issueIndex?: IssueIndex;
  packages?: PackageSource;
  /** The commit and exhibits for a new debate, if they were pinned before it opened, as `court ask` does. */
  workInHand?: { code: PinnedCode; exhibits: Exhibit[] };
  venue: Venue;
  runner?: Runner;
  /** Whether an error of these calls says that the other side failed, and may answer later. */
  isOutage(error: unknown): boolean;
}

/** Undefined where the other side fails. Any other error is thrown. */
export function unlessOutage<T>({ isOutage }: Pick<Ports, "isOutage">, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => (isOutage(error) ? undefined : Promise.reject(error)));
}
