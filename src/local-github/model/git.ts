import { createHash } from "node:crypto";
import { type Account, type Commit, now, type Ref, type Row } from "../data/rows.ts";
import type { RepoSeed } from "../options.ts";
import { requireWrite } from "./access.ts";
import { accountNamed } from "./accounts.ts";
import type { Act, Repo, Scope } from "./hub.ts";
import { blobAt, commitAt } from "./objects.ts";
import { found, invalid, Refusal } from "./refusal.ts";

export const DEFAULT_BRANCH = "main";

/** From path to blob sha. */
export type Tree = Map<string, string>;

export function objectSha(type: string, content: Buffer | string): string {
  return createHash("sha1")
    .update(`${type} ${Buffer.byteLength(content)}\0`)
    .update(content)
    .digest("hex");
}

export function findRef({ data, checkout }: Repo, name: string): Ref | undefined {
  const sha = name === `heads/${DEFAULT_BRANCH}` ? checkout?.head() : undefined;
  return sha ? { kind: "ref", repo: data.id, id: data.id, name, sha } : data.refs.get(name);
}

export function branchTip(repo: Repo, branch: string): Commit | undefined {
  const ref = findRef(repo, `heads/${branch}`);
  return ref && commitAt(repo, ref.sha);
}

/** The commit that a branch, a tag, `HEAD` or a full or abbreviated sha names. */
export function findCommit(repo: Repo, name: string): Commit | undefined {
  const short = name === "HEAD" ? DEFAULT_BRANCH : name.replace(/^refs\//, "");
  const ref = findRef(repo, short) ?? findRef(repo, `heads/${short}`) ?? findRef(repo, `tags/${short}`);
  return commitAt(repo, ref?.sha ?? name);
}

export function blobShaAt(commit: Commit, path: string): string | undefined {
  return commit.tree.find(([file]) => file === path)?.[1];
}

export function readFile(repo: Repo, commit: Commit, path: string): { sha: string; content: Buffer } | undefined {
  const sha = blobShaAt(commit, path);
  return sha === undefined ? undefined : { sha, content: found(blobAt(repo, sha)) };
}

/** The names directly inside a directory. The root is the empty path. */
export function readDirectory(commit: Commit, path: string): string[] {
  const prefix = path && `${path}/`;
  const inside = commit.tree.filter(([file]) => file.startsWith(prefix));
  return [...new Set(inside.map(([file]) => file.slice(prefix.length).replace(/\/.*/s, "")))].sort();
}

/** A commit and all that came before it, by sha. */
export function history(repo: Repo, tip: Commit): Map<string, Commit> {
  const commits = new Map([[tip.sha, tip]]);
  for (const { parents } of commits.values()) {
    for (const sha of parents) commits.set(sha, found(commitAt(repo, sha)));
  }
  return commits;
}

/** A new commit and the branch moved to it, for the caller to store. */
export function commitRows(
  { hub, repo }: Scope,
  branch: string,
  draft: { tree: Tree; parents: string[]; message: string; author: Account },
): [Commit, Ref] {
  if (repo.checkout && branch === DEFAULT_BRANCH) {
    throw new Refusal(
      405,
      "This branch is your checkout, which Court only reads. Copy the change there and commit it.",
    );
  }
  const fields = { ...draft, repo: repo.data.id, id: hub.store.newId(), tree: [...draft.tree], createdAt: now() };
  const sha = objectSha("commit", JSON.stringify(fields));
  const name = `heads/${branch}`;
  const id = repo.data.refs.get(name)?.id ?? hub.store.newId();
  return [
    { kind: "commit", ...fields, sha },
    { kind: "ref", repo: repo.data.id, id, name, sha },
  ];
}

function commitFiles(
  scope: Scope,
  change: { branch: string; files: [string, Buffer][]; removed?: string; message: string; author: Account },
): Commit {
  const { hub, repo } = scope;
  const { branch, files, message, author } = change;
  const parent = branchTip(repo, branch);
  const tree: Tree = new Map(parent?.tree);
  if (change.removed) tree.delete(change.removed);
  const blobs = files.map(([path, content]): Row => {
    const sha = objectSha("blob", content);
    tree.set(path, sha);
    return { kind: "blob", repo: repo.data.id, id: hub.store.newId(), sha, base64: content.toString("base64") };
  });
  const [commit, ref] = commitRows(scope, branch, { tree, parents: parent ? [parent.sha] : [], message, author });
  hub.store.save(...blobs, commit, ref);
  return commit;
}

export function seedFiles(scope: Scope, { files, commits }: Pick<RepoSeed, "files" | "commits">): void {
  const tip = branchTip(scope.repo, DEFAULT_BRANCH);
  if (tip && (tip.tree.length > 0 || scope.repo.data.issues.size > 0 || Object.keys(files).length === 0)) return;
  for (const commit of [{ message: "Initial commit", files }, ...commits]) {
    commitFiles(scope, {
      branch: DEFAULT_BRANCH,
      files: Object.entries(commit.files).map(([path, content]) => [path, Buffer.from(content)]),
      message: commit.message,
      author: accountNamed(scope.repo.owner),
    });
  }
}

export function putFile(
  act: Act,
  path: string,
  { branch, content, message, sha }: { branch: string; content: Buffer; message: string; sha?: string },
): { commit: Commit; created: boolean } {
  requireWrite(act.actor, act.repo);
  const tip = branchTip(act.repo, branch);
  if (!tip) throw new Refusal(404, `Branch ${branch} not found`);
  const clashes = tip.tree.some(([file]) => file.startsWith(`${path}/`) || path.startsWith(`${file}/`));
  if (clashes || path.split("/").some((part) => ["", ".", "..", ".git"].includes(part))) {
    throw invalid({ code: "invalid", field: "path", message: "path cannot name a file" });
  }
  const old = readFile(act.repo, tip, path);
  if (old && sha === undefined) throw new Refusal(422, 'Invalid request.\n\n"sha" wasn\'t supplied.');
  if (old && sha !== old.sha) throw new Refusal(409, `${path} does not match ${sha}`);
  const commit = commitFiles(act, { branch, files: [[path, content]], message, author: act.actor.account });
  return { commit, created: !old };
}

export function deleteFile(
  act: Act,
  path: string,
  { branch, message, sha }: { branch: string; message: string; sha: string },
): Commit {
  requireWrite(act.actor, act.repo);
  if (sha !== found(blobShaAt(found(branchTip(act.repo, branch)), path)))
    throw new Refusal(409, `${path} does not match ${sha}`);
  return commitFiles(act, { branch, files: [], removed: path, message, author: act.actor.account });
}

export function createRef({ hub, repo, actor }: Act, name: string, sha: string): Ref {
  requireWrite(actor, repo);
  if (findRef(repo, name)) throw new Refusal(422, "Reference already exists");
  if (commitAt(repo, sha)?.sha !== sha) throw new Refusal(422, "Object does not exist");
  const ref: Ref = { kind: "ref", repo: repo.data.id, id: hub.store.newId(), name, sha };
  hub.store.save(ref);
  return ref;
}
