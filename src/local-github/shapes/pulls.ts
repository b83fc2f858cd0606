import type { Commit, Pull } from "../data/rows.ts";
import type { Scope } from "../model/hub.ts";
import { stateOf } from "../model/issues.ts";
import { labelsOf } from "../model/labels.ts";
import { compareBranches, mergedTree, pullChanges } from "../model/pulls.ts";
import { userShape } from "./accounts.ts";
import { apiUrl, htmlUrl, issuePath, links, nodeId, type Schema } from "./common.ts";
import { association, labelShape, mergedAt } from "./issues.ts";
import { repoShape } from "./repo.ts";

export function pullShape(scope: Scope, issue: Pull): Schema["pull-request"] {
  const { hub, repo } = scope;
  const { merge } = issue.pull;
  const comparison = compareBranches(repo, issue.pull);
  const mergeable = issue.closed ? null : mergedTree(comparison) !== undefined;
  const changes = pullChanges(repo, issue);
  const repository = repoShape(scope);
  const side = (ref: string, { sha }: Commit): Schema["pull-request"]["head"] => ({
    label: `${repo.owner}:${ref}`,
    ref,
    sha,
    repo: repository,
    user: repository.owner,
  });
  const url = apiUrl(scope, `/pulls/${issue.number}`);
  const issueUrl = apiUrl(scope, `/issues/${issue.number}`);
  const html = htmlUrl(scope, issuePath(issue));
  const related = {
    ...links(url, ["commits", "review_comments", "review_comment", "statuses"]),
    ...links(issueUrl, ["comments"]),
  };
  return {
    id: issue.id,
    node_id: nodeId("PR", issue.id),
    number: issue.number,
    title: issue.title,
    body: issue.body,
    user: userShape(hub, issue.author),
    author_association: association(scope, issue.author),
    labels: labelsOf(repo, issue).map((label) => labelShape(scope, label)),
    state: stateOf(issue),
    locked: issue.locked,
    head: side(issue.pull.head, comparison.head),
    base: side(issue.pull.base, comparison.base),
    merged: merge !== undefined,
    merged_at: mergedAt(issue),
    merged_by: merge ? userShape(hub, merge.by) : null,
    merge_commit_sha: merge?.sha ?? null,
    mergeable,
    mergeable_state: mergeable === null ? "unknown" : mergeable ? "clean" : "dirty",
    commits: comparison.commits,
    changed_files: changes.length,
    additions: changes.reduce((sum, change) => sum + change.additions, 0),
    deletions: changes.reduce((sum, change) => sum + change.deletions, 0),
    comments: repo.data.thread(issue.number).comments.size,
    ...{ created_at: issue.createdAt, updated_at: issue.updatedAt, closed_at: issue.closed?.at ?? null },
    ...{ assignee: null, milestone: null, auto_merge: null },
    ...{ draft: issue.pull.draft ?? false, maintainer_can_modify: false, review_comments: 0 },
    ...{ url, issue_url: issueUrl, html_url: html, diff_url: `${html}.diff`, patch_url: `${html}.patch` },
    ...related,
    _links: {
      self: { href: url },
      html: { href: html },
      issue: { href: issueUrl },
      comments: { href: related.comments_url },
      commits: { href: related.commits_url },
      statuses: { href: related.statuses_url },
      review_comments: { href: related.review_comments_url },
      review_comment: { href: related.review_comment_url },
    },
  };
}

const DETAILS = [
  ...["merged", "merged_by", "mergeable", "mergeable_state", "maintainer_can_modify"],
  ...["commits", "changed_files", "additions", "deletions", "comments", "review_comments"],
];

/** A list leaves out what GitHub works out only for a single pull request, `merged` included. */
export function pullSummaryShape(scope: Scope, issue: Pull): object {
  return Object.fromEntries(Object.entries(pullShape(scope, issue)).filter(([key]) => !DETAILS.includes(key)));
}
