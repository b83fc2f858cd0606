import { z } from "zod";

/** Something in the repo that the description names, pinned when the debate starts. Its content is not stored. */
export const Exhibit = z.object({
  kind: z.enum(["file", "issue", "pull"]),
  /** A path, or `#12`. */
  name: z.string(),
  url: z.string().optional(),
  /** The commit that a file, or a pull request's head, is pinned to. */
  commit: z.string().optional(),
  /** The commit that a pull request's diff starts from. */
  base: z.string().optional(),
  lines: z.tuple([z.int(), z.int()]).optional(),
  /** Why it cannot be read. */
  problem: z.enum(["not_found", "binary", "too_large", "outside_repo", "bad_lines", "no_access"]).optional(),
});
export type Exhibit = z.infer<typeof Exhibit>;

export interface ReadExhibit extends Exhibit {
  content?: string;
  /** The content was cut to the size that readers are given. */
  shortened?: boolean;
}

/** What code found when it checked a place where an argument cites or quotes the repo. */
export const Check = z.object({
  /** Such as `src/queue.ts:10-24`. */
  cited: z.string(),
  quote: z.string().optional(),
  url: z.string().optional(),
  result: z.enum(["verified", "not_found", "unchecked"]),
});
export type Check = z.infer<typeof Check>;

export const Precedent = z.object({ title: z.string(), url: z.string(), decision: z.string(), state: z.string() });
export type Precedent = z.infer<typeof Precedent>;

export interface FoundDecision {
  /** Absent for a file in the decision folder that no debate produced. */
  debateId?: number;
  url: string;
  question: string;
  decision: string;
  state: string;
  date?: string;
}

/** Where a decision record went: a pull request, or a comment and the reason for that. */
export const Filing = z.union([
  z.object({ path: z.string(), url: z.string() }),
  z.object({ path: z.string(), because: z.enum(["agent_owner", "no_write_access", "no_permission"]) }),
]);
export type Filing = z.infer<typeof Filing>;
