import { structuredPatch } from "diff";
import type { Commit } from "../data/rows.ts";
import type { Repo } from "./hub.ts";
import { blobAt } from "./objects.ts";

export type FileChange = {
  path: string;
  sha: string;
  status: "added" | "modified" | "removed";
  additions: number;
  deletions: number;
  /** Absent for a binary file. */
  patch?: string;
};

/** A file that is renamed is one removal and one addition. */
export function changesBetween(repo: Repo, from: Commit | undefined, to: Commit): FileChange[] {
  const old = new Map(from?.tree);
  const text = (sha = ""): string => (sha && blobAt(repo, sha)?.toString()) || "";
  const kept = new Map(to.tree);
  const removed = [...old]
    .filter(([path]) => !kept.has(path))
    .map(([path, sha]): FileChange => ({ path, sha, status: "removed", ...compare(text(sha), "") }));
  const written = to.tree
    .filter(([path, sha]) => old.get(path) !== sha)
    .map(([path, sha]): FileChange => {
      const status = old.has(path) ? "modified" : "added";
      return { path, sha, status, ...compare(text(old.get(path)), text(sha)) };
    });
  return [...written, ...removed];
}

export function unifiedDiff(changes: FileChange[]): string {
  return changes
    .map(({ path, status, patch }) => {
      const [mode, from] = status === "added" ? ["new file mode 100644\n", "/dev/null"] : ["", `a/${path}`];
      const to = status === "removed" ? "/dev/null" : `b/${path}`;
      const body = patch === undefined ? `Binary files ${from} and ${to} differ` : `--- ${from}\n+++ ${to}\n${patch}`;
      return `diff --git a/${path} b/${path}\n${mode}${body}\n`;
    })
    .join("");
}

function compare(before: string, after: string): Pick<FileChange, "additions" | "deletions" | "patch"> {
  if (before.includes("\0") || after.includes("\0")) return { additions: 0, deletions: 0 };
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 3 });
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  const lines = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { additions: count("+"), deletions: count("-"), patch: lines.join("\n") };
}
