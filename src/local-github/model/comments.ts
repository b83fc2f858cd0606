import { z } from "zod";
import { type Comment, type Issue, now, type Row } from "../data/rows.ts";
import { canWrite, requireAuthorOrWrite } from "./access.ts";
import { type Act, announce, type Repo } from "./hub.ts";
import { MAX_BODY } from "./issues.ts";
import { filledText, found, Refusal } from "./refusal.ts";

const MAX_COMMENTS = 2500;

export const commentInput = z.object({ body: filledText(MAX_BODY) });

export function getComment(repo: Repo, id: string): Comment {
  return found(repo.data.comments.get(Number(id)));
}

export function addComment(act: Act, issue: Issue, body: string): Comment {
  const { hub, repo, actor } = act;
  if (issue.locked && !(actor.kind === "person" && canWrite(actor, repo))) {
    throw new Refusal(403, "Unable to create comment because issue is locked.");
  }
  if (repo.data.thread(issue.number).comments.size >= MAX_COMMENTS) {
    throw new Refusal(403, `Commenting is disabled on issues with more than ${MAX_COMMENTS} comments`);
  }
  const createdAt = now();
  const comment: Comment = {
    kind: "comment",
    repo: repo.data.id,
    id: hub.store.newId(),
    issue: issue.number,
    body,
    author: actor.account,
    createdAt,
    updatedAt: createdAt,
  };
  announce(act, { event: "issue_comment", action: "created", comment, issue: saveInThread(act, comment) });
  return comment;
}

export function editComment(act: Act, before: Comment, body: string): Comment {
  requireAuthorOrWrite(act, before.author);
  const comment = { ...before, body, updatedAt: now() };
  const changes = { body: { from: before.body } };
  announce(act, { event: "issue_comment", action: "edited", comment, changes, issue: saveInThread(act, comment) });
  return comment;
}

export function deleteComment(act: Act, comment: Comment): void {
  requireAuthorOrWrite(act, comment.author);
  const issue = saveInThread(act, { kind: "deletion", repo: comment.repo, id: comment.id, issue: comment.issue });
  announce(act, { event: "issue_comment", action: "deleted", comment, issue });
}

/** Stores the row and moves its issue's `updatedAt`. */
function saveInThread({ hub, repo }: Act, row: Row & { issue: number }): Issue {
  const before = found(repo.data.issues.get(row.issue));
  const issue = { ...before, updatedAt: now() };
  hub.store.save(row, ...(issue.updatedAt === before.updatedAt ? [] : [issue]));
  return issue;
}
