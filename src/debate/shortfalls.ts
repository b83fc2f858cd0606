import { z } from "zod";

/** Where a debate is held, which decides how runs are turned on. */
export type Venue = "checkout" | "action" | "server";

/** What a hearing could not do. A turn or a ruling stores those that it met, and the ruling names them all. */
export const Shortfall = z.enum([
  /** For want of tokens, a turn had no look-ups, or fewer steps of them than it was allowed. */
  "no_lookups",
  "fewer_lookups",
  /** A prompt held only part of a diff. */
  "diff_cut",
  /** A prompt held only part of a file that was handed in with the question. */
  "file_cut",
  /** A search left out files that may hold text. */
  "files_unsearched",
  /** A look-up or a run was not made, because the repository could not be read just then. */
  "lookup_failed",
  /** A model's turn failed. This one is read from the transcript, and not stored. */
  "round_failed",
  /** The judge says that a run would have settled a point, and there could be none. One for each `Venue`. */
  "no_runs_in_checkout",
  "no_runs_in_action",
  "no_runs_in_server",
]);
export type Shortfall = z.infer<typeof Shortfall>;
