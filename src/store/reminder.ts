import { z } from "zod";
import type { ClerkAccounts } from "../github/identity.ts";
import type { Comment } from "../github/shapes.ts";
import { decodePayload, hiddenLine, splitHiddenLine } from "../markdown/hidden-line.ts";

const TAG = "court:reminder";

/** A decision has the number of its debate, the path of its record, or both. */
const Reminded = z.object({ number: z.int().optional(), path: z.string().optional() });
export type Reminded = z.infer<typeof Reminded>;

const Payload = z.object({ decisions: z.array(Reminded) });

/** The comment that tells a pull request which decisions it touches. It is no record, and is in no chain. */
export function writeReminder(decisions: Reminded[], text: string): string {
  return `${hiddenLine(TAG, { decisions: decisions.map(({ number, path }) => ({ number, path })) })}\n\n${text}`;
}

/** Of several, the first counts. */
export function reminderAmong(clerks: ClerkAccounts, comments: Comment[]): Comment | undefined {
  return comments.find(({ author, body }) => splitHiddenLine(body)?.tag === TAG && clerks.has(author));
}

/** The decisions that a pull request's reminder shows now, in its order. `comments` are the pull request's. */
export function remindedOf(clerks: ClerkAccounts, comments: Comment[]): Reminded[] {
  const line = splitHiddenLine(reminderAmong(clerks, comments)?.body ?? "");
  return (line && decodePayload(Payload, line.payload)?.decisions) ?? [];
}
