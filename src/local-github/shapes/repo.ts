import { allowsWriting } from "../model/access.ts";
import { accountNamed } from "../model/accounts.ts";
import { DEFAULT_BRANCH } from "../model/git.ts";
import type { Scope } from "../model/hub.ts";
import type { Permission } from "../options.ts";
import { userShape } from "./accounts.ts";
import { apiUrl, htmlUrl, links, nodeId, type Schema } from "./common.ts";

export function permissionFlags(
  permission: Permission,
): Record<"admin" | "maintain" | "push" | "triage" | "pull", boolean> {
  const admin = permission === "admin";
  const push = allowsWriting(permission);
  return { admin, maintain: admin, push, triage: push, pull: permission !== "none" };
}

export function repoShape(scope: Scope): Schema["repository"] & Schema["full-repository"] {
  const { hub, repo } = scope;
  const { id, createdAt, issues } = repo.data;
  const [url, html] = [apiUrl(scope), htmlUrl(scope)];
  let open = 0;
  for (const issue of issues.values()) if (!issue.closed) open++;
  return {
    id,
    node_id: nodeId("R", id),
    name: repo.name,
    full_name: repo.fullName,
    owner: userShape(hub, accountNamed(repo.owner)),
    private: repo.private,
    visibility: repo.private ? "private" : "public",
    archived: repo.archived,
    has_issues: repo.hasIssues,
    default_branch: DEFAULT_BRANCH,
    open_issues: open,
    open_issues_count: open,
    ...{ created_at: createdAt, updated_at: createdAt, pushed_at: createdAt },
    ...{ description: null, homepage: null, language: null, license: null, mirror_url: null },
    ...{ fork: false, disabled: false, has_projects: false, has_wiki: false, has_pages: false },
    ...{ has_downloads: false, has_discussions: false },
    ...{ size: 0, forks: 0, forks_count: 0, network_count: 0 },
    ...{ watchers: 0, watchers_count: 0, stargazers_count: 0, subscribers_count: 0 },
    ...{ url, html_url: html, svn_url: html, clone_url: `${html}.git`, git_url: `${html}.git`, ssh_url: `${html}.git` },
    ...links(url, ["archive", "assignees", "blobs", "branches", "collaborators", "comments", "commits", "compare"]),
    ...links(url, ["contents", "contributors", "deployments", "downloads", "events", "forks", "git_commits"]),
    ...links(url, ["git_refs", "git_tags", "hooks", "issue_comment", "issue_events", "issues", "keys", "labels"]),
    ...links(url, ["languages", "merges", "milestones", "notifications", "pulls", "releases", "stargazers"]),
    ...links(url, ["statuses", "subscribers", "subscription", "tags", "teams", "trees"]),
  };
}
