import { z } from "zod";
import { type Commit, type Issue, now, type Pull } from "../data/rows.ts";
import { requireWrite } from "./access.ts";
import { changesBetween, type FileChange } from "./diff.ts";
import { branchTip, commitRows, history, type Tree } from "./git.ts";
import { type Act, announce, type Repo } from "./hub.ts";
import { changeIssue, getIssue, newIssue, openIssue } from "./issues.ts";
import { isFromCheckout } from "./objects.ts";
import { found, invalid, Refusal } from "./refusal.ts";

export const newPull = newIssue
  .omit({ labels: true })
  .extend({ head: z.string(), base: z.string(), draft: z.boolean().optional() });

type Comparison = { head: Commit; base: Commit; fork: Commit | undefined; commits: number };

export function isPull(issue: Issue): issue is Pull {
  return issue.pull !== undefined;
}

export function getPull(repo: Repo, number: string): Pull {
  const issue = getIssue(repo, number);
  return found(isPull(issue) ? issue : undefined);
}

export function openPull(act: Act, input: z.infer<typeof newPull>): Pull {
  const { repo } = act;
  const pull = { head: input.head.replace(`${repo.owner}:`, ""), base: input.base, draft: input.draft };
  for (const field of ["head", "base"] as const) {
    if (!branchTip(repo, pull[field])) throw invalid({ code: "invalid", field });
  }
  const open = [...repo.data.issues.values()].filter(isPull).filter(({ closed }) => !closed);
  if (open.some((other) => other.pull.head === pull.head && other.pull.base === pull.base)) {
    throw invalid({ code: "custom", message: `A pull request already exists for ${repo.owner}:${pull.head}.` });
  }
  if (compareBranches(repo, pull).commits === 0) {
    throw invalid({ code: "custom", message: `No commits between ${pull.base} and ${pull.head}` });
  }
  return { ...openIssue(act, input, pull), pull };
}

/** A push moves the time of last change of the branch's open pull requests, and is reported for each. */
export function notePush(act: Act, branch: string): void {
  for (const before of [...act.repo.data.issues.values()]) {
    if (before.closed || before.pull?.head !== branch) continue;
    const issue = { ...before, updatedAt: now() };
    act.hub.store.save(issue);
    announce(act, { event: "pull_request", action: "synchronize", issue });
  }
}

/** The two branches as they are now, or as they were when merged. */
export function compareBranches(repo: Repo, pull: Pull["pull"]): Comparison {
  const head = found(pull.merge ? repo.data.commits.get(pull.merge.headSha) : branchTip(repo, pull.head));
  const base = found(pull.merge ? repo.data.commits.get(pull.merge.baseSha) : branchTip(repo, pull.base));
  return { head, base, ...forkOf(repo, base, head) };
}

export function forkOf(repo: Repo, base: Commit, head: Commit): Pick<Comparison, "fork" | "commits"> {
  const inBase = history(repo, base);
  const inHead = [...history(repo, head).values()];
  // A branch forked from whichever commit was the checkout's `HEAD` then.
  const shared = inHead
    .filter((commit) => inBase.has(commit.sha) || isFromCheckout(commit))
    .sort((a, b) => b.id - a.id);
  return { fork: shared[0], commits: inHead.length - shared.length };
}

export function pullChanges(repo: Repo, { pull }: Pull): FileChange[] {
  const { fork, head } = compareBranches(repo, pull);
  return changesBetween(repo, fork, head);
}

/** Merges whole files: when both sides changed one differently, there is no result. */
export function mergedTree({ head, base, fork }: Comparison): Tree | undefined {
  const [original, tree] = [new Map(fork?.tree), new Map(base.tree)];
  const wanted = new Map(head.tree);
  for (const path of new Set([...wanted.keys(), ...original.keys()])) {
    const sha = wanted.get(path);
    if (sha === original.get(path) || sha === tree.get(path)) continue;
    if (tree.get(path) !== original.get(path)) return undefined;
    if (sha) tree.set(path, sha);
    else tree.delete(path);
  }
  return tree;
}

export function mergePull(act: Act, issue: Pull): Commit {
  requireWrite(act.actor, act.repo);
  const comparison = compareBranches(act.repo, issue.pull);
  const tree = mergedTree(comparison);
  if (issue.closed || !tree) throw new Refusal(405, "Pull Request is not mergeable");
  const [by, baseSha, headSha] = [act.actor.account, comparison.base.sha, comparison.head.sha];
  const message = `Merge pull request #${issue.number} from ${act.repo.owner}/${issue.pull.head}`;
  const [commit, ref] = commitRows(act, issue.pull.base, { tree, parents: [baseSha, headSha], message, author: by });
  const pull = { ...issue.pull, merge: { sha: commit.sha, baseSha, headSha, by } };
  changeIssue(act, issue, { ...issue, pull, closed: { at: now(), by } }, [commit, ref]);
  return commit;
}
