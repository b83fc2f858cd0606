import { z } from "zod";
import { type Issue, type IssueEvent, type Label, now, type Row } from "../data/rows.ts";
import { canWrite, requireAuthorOrWrite, requireWrite } from "./access.ts";
import { type Act, announce, type Repo } from "./hub.ts";
import { labelIds, labelName, labelsOf } from "./labels.ts";
import { filledText, found, invalid, Refusal, text } from "./refusal.ts";

export const MAX_BODY = 65_536;

export const labelNames = z.array(z.union([labelName, z.object({ name: labelName }).transform(({ name }) => name)]));
export const newIssue = z.object({
  title: filledText(256),
  body: text(MAX_BODY).nullish(),
  labels: labelNames.optional(),
});
export const issueUpdate = newIssue.partial().extend({
  state: z.enum(["open", "closed"]).optional(),
  state_reason: z.enum(["completed", "not_planned", "duplicate", "reopened"]).nullish(),
});

type Happening = { event: IssueEvent["event"]; label?: Label };

export function getIssue(repo: Repo, number: string): Issue {
  return found(repo.data.issues.get(Number(number)));
}

export function stateOf(issue: Issue): "open" | "closed" {
  return issue.closed ? "closed" : "open";
}

/** Applies the labels whoever the author is, as an issue form does. */
export function openIssue(act: Act, input: z.infer<typeof newIssue>, pull?: Issue["pull"]): Issue {
  const { hub, repo, actor } = act;
  if (!repo.hasIssues && !pull) throw new Refusal(410, "Issues are disabled for this repo");
  const number = repo.nextNumber();
  const issue: Issue = {
    kind: "issue",
    repo: repo.data.id,
    labels: labelIds(act, input.labels ?? []),
    id: hub.store.newId(),
    number,
    title: input.title,
    body: input.body || null,
    author: actor.account,
    locked: false,
    lockReason: null,
    closed: null,
    stateReason: null,
    pull,
    createdAt: now(),
    updatedAt: now(),
  };
  const happenings = labelsOf(repo, issue).map((label): Happening => ({ event: "labeled", label }));
  hub.store.save(issue, ...toEvents(act, issue, happenings));
  for (const { event, label } of [{ event: "opened", label: undefined }, ...happenings]) {
    announce(act, { event: pull ? "pull_request" : "issues", action: event, issue, label });
  }
  return issue;
}

export function updateIssue(act: Act, issue: Issue, input: z.infer<typeof issueUpdate>): Issue {
  requireAuthorOrWrite(act, issue.author);
  const next = { ...issue, title: input.title ?? issue.title };
  if (input.body !== undefined) next.body = input.body || null;
  if (input.state === "closed" && !issue.closed) {
    next.closed = { at: now(), by: act.actor.account };
    next.stateReason = input.state_reason ?? "completed";
  }
  if (input.state === "open" && issue.closed) {
    if (issue.pull?.merge) throw invalid({ code: "custom", message: "A merged pull request cannot be reopened" });
    // Authors may undo their own closing, but not a maintainer's.
    requireAuthorOrWrite(act, issue.closed.by);
    next.closed = null;
    next.stateReason = "reopened";
  }
  if (input.labels && canWrite(act.actor, act.repo)) next.labels = labelIds(act, input.labels);
  return changeIssue(act, issue, next);
}

export function setLabels(act: Act, issue: Issue, names: string[]): Issue {
  requireWrite(act.actor, act.repo);
  return updateIssue(act, issue, { labels: names });
}

export function setLock(act: Act, issue: Issue, locked: boolean, lockReason: string | null): void {
  requireWrite(act.actor, act.repo);
  changeIssue(act, issue, { ...issue, locked, lockReason });
}

/** Stores the new state with the events that lead to it (and any `alongside` rows) in one write. */
export function changeIssue(act: Act, before: Issue, after: Issue, alongside: Row[] = []): Issue {
  const happenings = happeningsBetween(act.repo, before, after);
  const edits = (["title", "body"] as const).filter((field) => before[field] !== after[field]);
  if (happenings.length + edits.length === 0) return before;

  const issue = { ...after, updatedAt: now() };
  act.hub.store.save(...alongside, issue, ...toEvents(act, issue, happenings));
  const kind = issue.pull ? "pull_request" : "issues";
  if (edits.length > 0) {
    const changes = Object.fromEntries(edits.map((field) => [field, { from: before[field] ?? "" }]));
    announce(act, { event: kind, action: "edited", issue, changes });
  }
  for (const { event, label } of happenings) {
    if (event !== "merged") announce(act, { event: kind, action: event, issue, label });
  }
  return issue;
}

function happeningsBetween(repo: Repo, before: Issue, after: Issue): Happening[] {
  const only = (one: Issue, other: Issue): Label[] =>
    labelsOf(repo, one).filter(({ id }) => !other.labels.includes(id));
  const happenings = [
    ...only(before, after).map((label): Happening => ({ event: "unlabeled", label })),
    ...only(after, before).map((label): Happening => ({ event: "labeled", label })),
  ];
  if (after.pull?.merge && !before.pull?.merge) happenings.push({ event: "merged" });
  if (stateOf(before) !== stateOf(after)) happenings.push({ event: after.closed ? "closed" : "reopened" });
  if (before.locked !== after.locked) happenings.push({ event: after.locked ? "locked" : "unlocked" });
  return happenings;
}

function toEvents({ hub, actor }: Act, issue: Issue, happenings: Happening[]): IssueEvent[] {
  return happenings.map(({ event, label }) => ({
    kind: "event",
    repo: issue.repo,
    id: hub.store.newId(),
    issue: issue.number,
    event,
    actor: actor.account,
    label: label && { name: label.name, color: label.color },
    createdAt: issue.updatedAt,
  }));
}
