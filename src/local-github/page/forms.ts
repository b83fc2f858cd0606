import { z } from "zod";
import type { Comment, Issue } from "../data/rows.ts";
import { requireAuthorOrWrite, requireWrite } from "../model/access.ts";
import { addComment, commentInput, deleteComment, editComment } from "../model/comments.ts";
import type { Act } from "../model/hub.ts";
import { getIssue, newIssue, openIssue, updateIssue } from "../model/issues.ts";
import { getPull, mergePull } from "../model/pulls.ts";
import { Refusal, validate } from "../model/refusal.ts";
import { DEBATE_KINDS, isDebating, openingOf } from "./debates.ts";

export const formSchema = z.object({
  /** A login, or empty for the person that `login` and `writes` make up. */
  as: z.string().optional(),
  login: z.string().trim().default(""),
  writes: z.coerce.boolean().default(false),
  title: z.string().default(""),
  /** GitHub stores what a browser sends, and a browser ends lines with CRLF. */
  body: z
    .string()
    .overwrite((text) => text.replace(/\r\n?|\n/g, "\r\n"))
    .default(""),
  debate: z.coerce.boolean().default(false),
  kind: z.enum(DEBATE_KINDS).default("roundtable"),
  options: z.string().default(""),
  mode: z.enum(["", "moderator", "hybrid"]).default(""),
  rounds: z.string().trim().default(""),
  turnTime: z.string().trim().default(""),
  intent: z.enum(["comment", "close", "reopen", "merge", "delete"]).default("comment"),
  /** The intent of a button that answers a `Question`. */
  confirmed: z.enum(["close", "merge"]).optional(),
});
export type Form = z.infer<typeof formSchema>;

/** Nothing was done, because the person must first say that they mean it. */
export class Question extends Refusal {
  readonly intent: NonNullable<Form["confirmed"]>;

  constructor(intent: Question["intent"], message: string) {
    super(409, message);
    this.intent = intent;
  }
}

export function submitIssue(act: Act, form: Form): Issue {
  const { title, body, debate } = form;
  const command = debate && openingOf(form);
  const labels = debate && !command ? ["court"] : [];
  return openIssue(act, validate(newIssue, { title, body: [command, body].filter(Boolean).join("\r\n\r\n"), labels }));
}

/** Posts what was typed, then does what the button says. Returns the anchor to scroll to. */
export function submitReply(act: Act, number: string, { body, confirmed, ...form }: Form): string {
  const issue = getIssue(act.repo, number);
  const intent = confirmed ?? form.intent;
  // Permission comes first, so that being turned down does not post the comment anyway.
  if (intent === "merge") requireWrite(act.actor, act.repo);
  if (intent === "close" || intent === "reopen") requireAuthorOrWrite(act, issue.author);
  if (intent === "reopen" && issue.closed) requireAuthorOrWrite(act, issue.closed.by);
  if ((intent === "close" || intent === "merge") && !confirmed && isDebating(act.repo, issue)) {
    throw new Question(intent, "A debate is running here. Closing ends it for good, with no decision.");
  }

  const hasComment = intent === "comment" || body.trim() !== "";
  const comment = hasComment && addComment(act, issue, validate(commentInput, { body }).body);
  if (intent === "merge") mergePull(act, getPull(act.repo, number));
  if (intent === "close" || intent === "reopen") {
    updateIssue(act, getIssue(act.repo, number), { state: intent === "close" ? "closed" : "open" });
  }
  return comment ? `issuecomment-${comment.id}` : "reply";
}

/** GitHub lets a maintainer change anyone's words. The page does not, so that no slip removes a record. */
export function submitEdit(act: Act, post: Issue | Comment, { title, body, intent }: Form): void {
  if (post.author.id !== act.actor.account.id) throw new Refusal(403, `Only ${post.author.login} can change this.`);
  if (post.kind === "issue") updateIssue(act, post, validate(newIssue, { title, body }));
  else if (intent === "delete") deleteComment(act, post);
  else editComment(act, post, validate(commentInput, { body }).body);
}
