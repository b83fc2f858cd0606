import { posix } from "node:path";
import type { Commit, Ref } from "../data/rows.ts";
import { changesBetween, type FileChange } from "../model/diff.ts";
import { blobShaAt, objectSha } from "../model/git.ts";
import type { Scope } from "../model/hub.ts";
import { commitAt, factsOf, isFromCheckout, SUBMODULE_MODE } from "../model/objects.ts";
import { userShape } from "./accounts.ts";
import { apiUrl, encodePath, htmlUrl, nodeId, type Schema } from "./common.ts";

const MAX_INLINE_BYTES = 1024 * 1024;

type Location = { commit: Commit; ref: string; path: string };

/** A file or a directory, as a listing shows it. */
export function entryShape(scope: Scope, { commit, ref, path }: Location): Schema["content-directory"][number] {
  const file = blobShaAt(commit, path);
  const sha = file ?? treeSha(commit, `${path}/`);
  const self = apiUrl(scope, `/contents/${encodePath(path)}?ref=${encodeURIComponent(ref)}`);
  const git = apiUrl(scope, `/git/${file ? "blobs" : "trees"}/${sha}`);
  const html = htmlUrl(scope, `/${file ? "blob" : "tree"}/${encodePath(`${ref}/${path}`)}`);
  return {
    type: file ? "file" : "dir",
    name: posix.basename(path),
    path,
    sha,
    size: file ? factsOf(scope.repo, path, file).size : 0,
    url: self,
    git_url: git,
    html_url: html,
    download_url: null,
    _links: { self, git, html },
  };
}

/** GitHub breaks base64 into lines, and leaves out the content of a large file. */
export function fileShape(scope: Scope, location: Location, content: Buffer): Schema["content-file"] {
  const inline = content.length <= MAX_INLINE_BYTES;
  return {
    ...entryShape(scope, location),
    type: "file",
    encoding: inline ? "base64" : "none",
    content: inline ? content.toString("base64").replace(/.{1,60}/g, "$&\n") : "",
  };
}

export function refShape(scope: Scope, { id, name, sha }: Ref): Schema["git-ref"] {
  return {
    ref: `refs/${name}`,
    node_id: nodeId("REF", id),
    url: apiUrl(scope, `/git/refs/${encodePath(name)}`),
    object: { type: "commit", sha, url: apiUrl(scope, `/git/commits/${sha}`) },
  };
}

export function gitCommitShape(scope: Scope, commit: Commit): Omit<Schema["git-commit"], "verification"> {
  const locate = (sha: string): Schema["git-commit"]["parents"][number] => ({
    sha,
    url: apiUrl(scope, `/git/commits/${sha}`),
    html_url: htmlUrl(scope, `/commit/${sha}`),
  });
  const author = { name: commit.author.login, email: `${commit.author.id}@users.invalid`, date: commit.createdAt };
  const tree = treeSha(commit, "");
  return {
    ...locate(commit.sha),
    node_id: nodeId("C", commit.sha),
    message: commit.message,
    author,
    committer: author,
    tree: { sha: tree, url: apiUrl(scope, `/git/trees/${tree}`) },
    parents: commit.parents.map(locate),
  };
}

/** As a list shows it, without its files. */
export function commitSummaryShape(scope: Scope, commit: Commit): Schema["commit"] {
  const { sha, node_id, html_url, parents, ...details } = gitCommitShape(scope, commit);
  const author = userShape(scope.hub, commit.author);
  return {
    ...{ sha, node_id, html_url, parents },
    url: apiUrl(scope, `/commits/${sha}`),
    comments_url: apiUrl(scope, `/commits/${sha}/comments`),
    commit: { ...details, comment_count: 0 },
    author,
    committer: author,
  };
}

export function commitShape(scope: Scope, commit: Commit): Schema["commit"] {
  const changes = isFromCheckout(commit)
    ? []
    : changesBetween(scope.repo, commitAt(scope.repo, commit.parents[0] ?? ""), commit);
  return { ...commitSummaryShape(scope, commit), files: changes.map((change) => changeShape(scope, commit, change)) };
}

export function changeShape(scope: Scope, commit: Commit, { path, ...change }: FileChange): Schema["diff-entry"] {
  return {
    ...change,
    filename: path,
    changes: change.additions + change.deletions,
    blob_url: htmlUrl(scope, `/blob/${commit.sha}/${encodePath(path)}`),
    raw_url: htmlUrl(scope, `/raw/${commit.sha}/${encodePath(path)}`),
    contents_url: apiUrl(scope, `/contents/${encodePath(path)}?ref=${commit.sha}`),
  };
}

export function treeShape(scope: Scope, commit: Commit, folder: string, recursive: boolean): Schema["git-tree"] {
  const prefix = folder && `${folder}/`;
  const entries = new Map<string, Schema["git-tree"]["tree"][number]>();
  for (const [whole, sha] of commit.tree.filter(([path]) => path.startsWith(prefix))) {
    const path = whole.slice(prefix.length);
    for (const { index } of path.matchAll(/\//g)) {
      const above = path.slice(0, index);
      // A real sha would take a pass over the whole tree for each folder, and nothing reads a folder by it.
      if (!entries.has(above))
        entries.set(above, {
          path: above,
          mode: "040000",
          type: "tree",
          sha: objectSha("tree", `${commit.sha}:${prefix}${above}`),
        });
    }
    const { mode, size } = factsOf(scope.repo, whole, sha);
    entries.set(path, { path, mode, sha, ...(mode === SUBMODULE_MODE ? { type: "commit" } : { type: "blob", size }) });
  }
  const sha = treeSha(commit, prefix);
  const tree = [...entries.values()].filter(({ path }) => recursive || !path.includes("/"));
  return { sha, url: apiUrl(scope, `/git/trees/${sha}`), tree, truncated: false };
}

function treeSha(commit: Commit, prefix: string): string {
  return objectSha("tree", JSON.stringify(commit.tree.filter(([path]) => path.startsWith(prefix))));
}
