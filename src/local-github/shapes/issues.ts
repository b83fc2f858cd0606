import type { Account, Comment, Issue, IssueEvent, Label } from "../data/rows.ts";
import { allowsWriting } from "../model/access.ts";
import { APP_BOT } from "../model/accounts.ts";
import type { Hub, Scope } from "../model/hub.ts";
import { stateOf } from "../model/issues.ts";
import { labelsOf } from "../model/labels.ts";
import { found } from "../model/refusal.ts";
import { appShape, userShape } from "./accounts.ts";
import { apiUrl, htmlUrl, issuePath, links, nodeId, type Schema } from "./common.ts";

export function labelShape(scope: Scope, { id, name, color, description }: Label): Schema["label"] {
  const url = apiUrl(scope, `/labels/${encodeURIComponent(name)}`);
  return { id, node_id: nodeId("LA", id), url, name, color, description, default: false };
}

export function issueShape(scope: Scope, issue: Issue): Schema["issue"] {
  const { hub, repo } = scope;
  const url = apiUrl(scope, `/issues/${issue.number}`);
  const html = htmlUrl(scope, issuePath(issue));
  return {
    id: issue.id,
    node_id: nodeId("I", issue.id),
    number: issue.number,
    title: issue.title,
    body: issue.body,
    user: userShape(hub, issue.author),
    author_association: association(scope, issue.author),
    performed_via_github_app: viaApp(hub, issue.author),
    labels: labelsOf(repo, issue).map((label) => labelShape(scope, label)),
    state: stateOf(issue),
    state_reason: issue.stateReason,
    locked: issue.locked,
    active_lock_reason: issue.lockReason,
    comments: repo.data.thread(issue.number).comments.size,
    assignee: null,
    assignees: [],
    milestone: null,
    created_at: issue.createdAt,
    updated_at: issue.updatedAt,
    closed_at: issue.closed?.at ?? null,
    closed_by: issue.closed && userShape(hub, issue.closed.by),
    url,
    html_url: html,
    repository_url: apiUrl(scope),
    ...links(url, ["labels", "comments", "events"]),
    pull_request: issue.pull && {
      url: apiUrl(scope, `/pulls/${issue.number}`),
      html_url: html,
      diff_url: `${html}.diff`,
      patch_url: `${html}.patch`,
      merged_at: mergedAt(issue),
    },
  };
}

export function commentShape(scope: Scope, comment: Comment): Schema["issue-comment"] {
  const issue = found(scope.repo.data.issues.get(comment.issue));
  return {
    id: comment.id,
    node_id: nodeId("IC", comment.id),
    body: comment.body,
    user: userShape(scope.hub, comment.author),
    author_association: association(scope, comment.author),
    performed_via_github_app: viaApp(scope.hub, comment.author),
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
    url: apiUrl(scope, `/issues/comments/${comment.id}`),
    html_url: htmlUrl(scope, `${issuePath(issue)}#issuecomment-${comment.id}`),
    issue_url: apiUrl(scope, `/issues/${issue.number}`),
  };
}

export function eventShape(scope: Scope, event: IssueEvent): Schema["issue-event"] {
  return {
    id: event.id,
    node_id: nodeId("E", event.id),
    url: apiUrl(scope, `/issues/events/${event.id}`),
    event: event.event,
    actor: userShape(scope.hub, event.actor),
    label: event.label,
    commit_id: null,
    commit_url: null,
    created_at: event.createdAt,
    performed_via_github_app: viaApp(scope.hub, event.actor),
  };
}

export function mergedAt({ pull, closed }: Issue): string | null {
  return pull?.merge && closed ? closed.at : null;
}

export function association({ hub, repo }: Scope, { login }: Account): Schema["author-association"] {
  if (login.toLowerCase() === repo.owner.toLowerCase()) return "OWNER";
  const permission = hub.people.get(login.toLowerCase())?.permission;
  return allowsWriting(permission) ? "COLLABORATOR" : "NONE";
}

function viaApp(hub: Hub, author: Account): Schema["nullable-integration"] {
  return author.id === APP_BOT.id ? appShape(hub) : null;
}
