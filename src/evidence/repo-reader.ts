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

export type FileContent = { bytes: Uint8Array } | "too_large" | undefined;

/** All that evidence needs of a repository. Whatever is not there, or may not be read, is undefined. */
export interface RepoReader {
  /** `fresh` asks again, since a repo can be made private at any time. */
  facts(age?: "fresh"): Promise<RepoFacts>;
  isNamed(fullName: string): boolean;
  tipOf(branch: string): Promise<string | undefined>;
  /** The commit that a branch, a tag or a short sha names. */
  commitOf(ref: string): Promise<string | undefined>;
  file(path: string, commit: string): Promise<FileContent>;
  fileUrl(path: string, commit: string): Promise<string>;
  issue(number: number): Promise<IssueText | undefined>;
  pull(number: number): Promise<{ url: string; head: string; base: string } | undefined>;
  /** What a pull request changed when it ran from `base` to `head`. */
  changes(number: number, base: string, head: string): Promise<FileChange[] | undefined>;
  /** Whether an error of these calls says that the host failed, rather than Court. */
  isOutage(error: unknown): boolean;
}
