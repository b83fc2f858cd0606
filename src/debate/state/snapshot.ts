import { z } from "zod";
import { PinnedCode } from "../evidence.ts";
import { SIDES } from "../formats.ts";
import { Settings } from "../settings.ts";

/** A turn to come. `answers` is the `seq` of the question, in a cross-examination. */
const Slot = z.object({ seatId: z.string(), answers: z.int().optional() });
export type Slot = z.infer<typeof Slot>;

/** What the debate is waiting for. */
export const Step = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["joining", "framing", "preparing", "summary", "menu", "verdict", "over"]) }),
  Slot.extend({ kind: z.literal("turn") }),
]);
export type Step = z.infer<typeof Step>;

export const DECISION_STATES = ["proposed", "confirmed", "overridden", "none"] as const;

const Seat = z.object({ id: z.string(), side: z.enum(SIDES).optional() });
export type Seat = z.infer<typeof Seat>;

/** The issue or pull request that a hearing was asked for in, where it is held beside that. */
export const SourceIssue = z.object({ number: z.int(), isPull: z.boolean() });
export type SourceIssue = z.infer<typeof SourceIssue>;

/** The decision that a hearing hears again. */
export const Follows = z.object({
  /** Absent for a record that no debate left. */
  number: z.int().optional(),
  /** Whoever asked could have overridden it. Otherwise this hearing is only linked to it. */
  replaces: z.boolean(),
});
export type Follows = z.infer<typeof Follows>;

const OpenConcern = z.object({
  number: z.int(),
  byId: z.string(),
  at: z.number(),
  /** The one other decider who has asked to set it aside. */
  opposedBy: z.string().optional(),
});
export type OpenConcern = z.infer<typeof OpenConcern>;

const RoundState = z.object({
  number: z.int(),
  queue: z.array(Slot),
  spoken: z.boolean(),
  modelFailed: z.boolean(),
  summarised: z.boolean(),
  /** The summary found consensus and left nothing unresolved. */
  agreed: z.boolean(),
});

/** A person's latest argument, and how things stood before it. */
const Retractable = z.object({ seq: z.int(), slot: Slot, round: RoundState, vote: z.string().optional() });

/** Its times are those of people's own comments, however late Court read them. */
const Signoff = z.object({
  /** How many decisions people have put up, by `propose` or `override`. The last replaces the verdict. */
  proposals: z.int(),
  approvals: z.array(z.string()),
  /** How many concerns have been raised. */
  raised: z.int(),
  open: z.array(OpenConcern),
  /** Since when it has had its approvals and no open concern. */
  readySince: z.number().optional(),
  lastMoveAt: z.number(),
});
export type Signoff = z.infer<typeof Signoff>;

/** All that the rules need to go on. It holds no outside text, so every record can carry it. */
export const Snapshot = z.object({
  settings: Settings,
  ownerId: z.string(),
  /** The issue was made for this debate, so a final decision closes it. */
  ownsIssue: z.boolean(),
  /** The owner is a person without write access. */
  byStranger: z.boolean().optional(),
  source: SourceIssue.optional(),
  follows: Follows.optional(),
  seats: z.array(Seat),
  moderatorId: z.string().optional(),
  invited: z.array(z.string()),
  code: PinnedCode.optional(),
  step: Step,
  /** Rises with every step, and names it: see `turnIdOf`. */
  stepNumber: z.int(),
  /** The record that started this step's clock. Absent in that record itself, which GitHub has yet to date. */
  clock: z.object({ at: z.number(), commentId: z.int() }).optional(),
  reminded: z.boolean(),
  /** Why the step is on hold until the owner acts. */
  held: z.enum(["paused", "model_failed"]).optional(),
  /** The hold ends by itself, this long after it began. */
  retryAfterSec: z.int().optional(),
  round: RoundState,
  retractable: Retractable.optional(),
  /** From each seat that has spoken to the seat it backs. */
  votes: z.record(z.string(), z.string()),
  lastSeq: z.int(),
  tokens: z.int(),
  signoff: Signoff.optional(),
  outcome: z
    .object({
      state: z.enum(DECISION_STATES),
      consensus: z.boolean(),
      /** One model played every part. */
      oneModel: z.boolean().optional(),
      /** The verdict has been confirmed, overridden, ended or replaced, or there was none. */
      final: z.boolean(),
      filed: z.boolean(),
      /** Neither a maintainer nor the deciders made it final, so it supersedes nothing. */
      unofficial: z.boolean().optional(),
      supersededBy: z.int().optional(),
    })
    .optional(),
});
export type Snapshot = z.infer<typeof Snapshot>;
