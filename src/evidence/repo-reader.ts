export interface RepoFacts {
  url: string;
  private: boolean;
  defaultBranch: string;
}

export interface IssueText {
  title: string;
  body: string;
  url: string;
  isPull: boolean;
}

/** One file of a pull request. A binary or very large one has no patch. */
export interface FileChange {
  filename: string;
  previous_filename?: string | null;
  patch?: string | null;
}

export interface TreeEntry {
  path: string;
  kind: "file" | "link" | "submodule";
  sha: string;
  size: number;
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

/** All that evidence needs of a repository. Whatever is not there, or may not be read, is undefined. */
export interface RepoReader {
  /** `fresh` asks again, since a repo can be made private at any time. */
  facts(age?: "fresh"): Promise<RepoFacts>;
  isNamed(fullName: string): boolean;
  tipOf(branch: string): Promise<string | undefined>;
  /** The commit that a branch, a tag or a short sha names. */
  commitOf(ref: string): Promise<string | undefined>;
  /** Every file of the commit, or those directly in `folder`. */
  tree(commit: string, folder?: string): Promise<{ entries: TreeEntry[]; truncated: boolean } | undefined>;
  blob(sha: string): Promise<Uint8Array | undefined>;
  /** The commit as a gzipped tar, under one top folder. */
  archive(commit: string): Promise<AsyncIterable<Uint8Array> | undefined>;
  /** Globs that the repository keeps from models and keys. */
  excluded(): Promise<readonly string[]>;
  fileUrl(path: string, commit: string): Promise<string>;
  issue(number: number): Promise<IssueText | undefined>;
  pull(number: number): Promise<{ url: string; head: string; base: string } | undefined>;
  /** What a pull request changed when it ran from `base` to `head`. */
  changes(number: number, base: string, head: string): Promise<FileChange[] | undefined>;
  /** Oldest first, as they read now. */
  posts(number: number, issue: Pick<IssueText, "url" | "isPull">): Promise<Posting[]>;
  hasWriteAccess(author: Posting["author"]): Promise<boolean>;
  /** Whether an error of these calls says that the host failed, rather than Court. */
  isOutage(error: unknown): boolean;
}

/** Undefined where the host fails. Any other error is thrown. */
export function unlessOutage<T>(reader: RepoReader, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => (reader.isOutage(error) ? undefined : Promise.reject(error)));
}
