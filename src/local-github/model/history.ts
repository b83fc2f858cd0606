import { diffArrays } from "diff";
import type { Commit, Pull } from "../data/rows.ts";
import { blobShaAt, history, readFile } from "./git.ts";
import type { Repo } from "./hub.ts";
import { commitAt } from "./objects.ts";
import { compareBranches, isPull } from "./pulls.ts";

export interface BlameRange {
  first: number;
  last: number;
  commit: Commit;
}

function parentsOf(repo: Repo, { parents }: Commit): Commit[] {
  return parents.flatMap((sha) => commitAt(repo, sha) ?? []);
}

/** Newest first. As in git, a merge counts only if it differs from each of its parents. */
export function commitsChanging(repo: Repo, tip: Commit, path: string): Commit[] {
  const all = [...history(repo, tip).values()].sort((a, b) => b.id - a.id);
  if (!path) return all;
  const part = ({ tree }: Commit): string => String(tree.filter(([file]) => `${file}/`.startsWith(`${path}/`)));
  return all.filter((commit) => {
    const before = parentsOf(repo, commit).map(part);
    return !(before.length > 0 ? before : [""]).includes(part(commit));
  });
}

function linesAt(repo: Repo, commit: Commit, path: string): string[] {
  return (
    readFile(repo, commit, path)
      ?.content.toString()
      .match(/[^\n]*\n|[^\n]+/g) ?? []
  );
}

export function blame(repo: Repo, tip: Commit, path: string): BlameRange[] {
  const versions: Commit[] = [];
  for (let commit: Commit | undefined = tip; commit && blobShaAt(commit, path); ) {
    const parents: Commit[] = parentsOf(repo, commit);
    const sha = blobShaAt(commit, path);
    const same: Commit | undefined = parents.find((parent) => blobShaAt(parent, path) === sha);
    if (!same) versions.unshift(commit);
    commit = same ?? parents[0];
  }

  let lines: string[] = [];
  let origins: Commit[] = [];
  for (const commit of versions) {
    const [next, earlier] = [linesAt(repo, commit, path), origins];
    origins = diffArrays(lines, next).flatMap(({ added, removed, value }) => {
      if (added) return value.map(() => commit);
      const passed = earlier.splice(0, value.length);
      return removed ? [] : passed;
    });
    lines = next;
  }

  const ranges: BlameRange[] = [];
  for (const [index, commit] of origins.entries()) {
    const range = ranges.at(-1);
    if (range?.commit === commit) range.last += 1;
    else ranges.push({ first: index + 1, last: index + 1, commit });
  }
  return ranges;
}

/** How `head` stands to `base`. */
export function standing(repo: Repo, base: Commit, head: Commit): "identical" | "ahead" | "behind" | "diverged" {
  if (base.sha === head.sha) return "identical";
  if (history(repo, head).has(base.sha)) return "ahead";
  return history(repo, base).has(head.sha) ? "behind" : "diverged";
}

/** The pull requests, merged or open, that bring this commit. */
export function pullsWith(repo: Repo, { sha }: Commit): Pull[] {
  return [...repo.data.issues.values()].filter(isPull).filter(({ pull, closed }) => {
    if (closed && !pull.merge) return false;
    const { head, base } = compareBranches(repo, pull);
    return pull.merge?.sha === sha || (history(repo, head).has(sha) && !history(repo, base).has(sha));
  });
}
