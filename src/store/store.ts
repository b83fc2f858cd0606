import type { ClerkAccounts } from "../github/identity.ts";
import type { Repo } from "../github/repo.ts";
import type { Comment, Issue } from "../github/shapes.ts";
import { type RecordBody, readRecordBody } from "./record.ts";

/** Every issue that holds a debate has it. */
export const COURT_LABEL = "court";

/** What reading and writing one repo's debates needs. */
export interface Store {
  repo: Repo;
  clerks: ClerkAccounts;
  /** Brings `clerks` up to date with the repo's config. Asked only when another account's record turns up. */
  loadOtherClerks(): Promise<void>;
  /** The argument in a person's comment. */
  argumentIn(body: string): string;
}

/** Pauses while GitHub's lists catch up with a write. */
export const CONFIRM_BACKOFF_MS = [0, 200, 500, 1_000, 2_000, 4_000];
/** Pauses before looking for a write whose answer was lost, and so also how often it is sent. */
export const RESEND_BACKOFF_MS = [300, 1_000, 3_000];

/** The readable record in an issue or a comment, if a clerk wrote it. */
export function clerkRecordIn(clerks: ClerkAccounts, { author, body }: Issue | Comment): RecordBody | undefined {
  const parsed = clerks.has(author) ? readRecordBody(body) : undefined;
  return parsed && "record" in parsed ? parsed : undefined;
}
