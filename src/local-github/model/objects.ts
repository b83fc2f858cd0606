import { type Commit, toTimestamp } from "../data/rows.ts";
import type { FileFacts } from "../options.ts";
import { accountNamed } from "./accounts.ts";
import type { Repo } from "./hub.ts";

// Commits and blobs are in the store or, where the repository is a checkout, in git.

export const SUBMODULE_MODE = "160000";
const FILE_MODE = "100644";
const NOT_STORED = 0;

/** By its full or abbreviated sha. A checkout's commit is shown with no parents, so its history is never read. */
export function commitAt(repo: Repo, sha: string): Commit | undefined {
  const { commits } = repo.data;
  const stored = commits.get(sha) ?? [...commits.values()].find((each) => sha.length >= 7 && each.sha.startsWith(sha));
  const read = stored ? undefined : repo.checkout?.commit(sha);
  if (!read) return stored;
  const { committedAt, ...commit } = read;
  const made = { author: accountNamed(repo.owner), createdAt: toTimestamp(committedAt) };
  return { kind: "commit", repo: repo.data.id, id: NOT_STORED, parents: [], ...commit, ...made };
}

export function isFromCheckout({ id }: Commit): boolean {
  return id === NOT_STORED;
}

export function blobAt({ data, checkout }: Repo, sha: string): Buffer | undefined {
  return data.blobs.get(sha) ?? checkout?.blob(sha);
}

/** Without reading the file. */
export function factsOf({ data, checkout }: Repo, path: string, sha: string): FileFacts {
  return checkout?.factsOf(path, sha) ?? { mode: FILE_MODE, size: data.blobs.get(sha)?.length ?? 0 };
}
