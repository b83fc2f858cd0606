import { z } from "zod";
import type { Issue } from "../data/rows.ts";
import { beginAct, requireAuthorOrWrite, requireWrite, scopeFor } from "../model/access.ts";
import { addComment, commentInput } from "../model/comments.ts";
import type { Act, Scope } from "../model/hub.ts";
import { getIssue, newIssue, openIssue, updateIssue } from "../model/issues.ts";
import { getPull, mergePull } from "../model/pulls.ts";
import { Refusal, validate } from "../model/refusal.ts";

export const formSchema = z.object({
  as: z.string().optional(),
  title: z.string().default(""),
  /** GitHub stores what a browser sends, and a browser ends lines with CRLF. */
  body: z
    .string()
    .overwrite((text) => text.replace(/\r\n?|\n/g, "\r\n"))
    .default(""),
  debate: z.coerce.boolean().default(false),
  intent: z.enum(["comment", "close", "reopen", "merge"]).default("comment"),
});
export type Form = z.infer<typeof formSchema>;

export function actAs({ hub, repo }: Scope, login: string): Act {
  const person = hub.people.get(login.toLowerCase());
  if (!person) throw new Refusal(401, `There is no user "${login}". Choose one from the list.`);
  return beginAct(scopeFor(hub, person, repo.fullName), person);
}

export function submitIssue(act: Act, { title, body, debate }: Form): Issue {
  return openIssue(act, validate(newIssue, { title, body, labels: debate ? ["court"] : [] }));
}

/** Posts what was typed, then does what the button says. Returns the anchor to scroll to. */
export function submitReply(act: Act, number: string, { body, intent }: Form): string {
  const issue = getIssue(act.repo, number);
  // Permission comes first, so that being turned down does not post the comment anyway.
  if (intent === "merge") requireWrite(act.actor, act.repo);
  if (intent === "close" || intent === "reopen") requireAuthorOrWrite(act, issue.author);
  if (intent === "reopen" && issue.closed) requireAuthorOrWrite(act, issue.closed.by);

  const hasComment = intent === "comment" || body.trim() !== "";
  const comment = hasComment && addComment(act, issue, validate(commentInput, { body }).body);
  if (intent === "merge") mergePull(act, getPull(act.repo, number));
  if (intent === "close" || intent === "reopen") {
    updateIssue(act, getIssue(act.repo, number), { state: intent === "close" ? "closed" : "open" });
  }
  return comment ? `issuecomment-${comment.id}` : "reply";
}
