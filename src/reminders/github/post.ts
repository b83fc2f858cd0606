import type { Comment } from "../../github/shapes.ts";
import { reminderAmong, writeReminder } from "../../store/reminder.ts";
import type { Store } from "../../store/store.ts";
import { MAX_SHOWN } from "../comment.ts";
import type { Finding } from "./pull-check.ts";

/** A count of comments that is 0 spares the request. */
export async function findReminder({ repo, clerks }: Store, pull: number, count = 1): Promise<Comment | undefined> {
  return count === 0 ? undefined : reminderAmong(clerks, await repo.comments.all(pull, count));
}

/** What the comment must be changed to, if anything. A pull request that touches nothing gets no first comment. */
export function bodyDue({ reminders, text }: Finding, posted: Comment | undefined): string | undefined {
  const body = writeReminder(reminders.slice(0, MAX_SHOWN), text);
  return (posted ? posted.body !== body : reminders.length > 0) ? body : undefined;
}

/** A lock is not lifted for this: whoever locked a pull request wants it quiet. */
export function post({ repo }: Store, pull: number, posted: Comment | undefined, body: string): Promise<Comment> {
  return posted ? repo.comments.update("reminder", posted.id, body) : repo.comments.create("reminder", pull, body);
}
