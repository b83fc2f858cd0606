import { z } from "zod";
import { Profile } from "./actor.ts";
import { Anchor } from "./anchors.ts";
import { Exhibit, Filing, PinnedCode, Precedent, StoredCheck } from "./evidence.ts";
import { SIDES } from "./formats.ts";
import { Findings } from "./ruling.ts";
import { mapTexts, Run, UncitedRun } from "./runs.ts";
import { Settings } from "./settings.ts";
import { Shortfall } from "./shortfalls.ts";
import { Follows, SourceIssue, Step } from "./state/snapshot.ts";

export const ModelFailure = z.object({
  reason: z.enum([
    "not_configured",
    "unauthorized",
    "rate_limited",
    "unavailable",
    "timeout",
    "rejected",
    "bad_answer",
    "budget",
    "no_credit",
    "refused",
    "not_installed",
    "logged_out",
    "program_failed",
    // Neither of these is the model's fault.
    "no_code",
    "court_failed",
  ]),
  model: z.string().optional(),
  /** A status code or the variable at fault. Never a provider's own words, which can hold a key. */
  detail: z.string().optional(),
});
export type ModelFailure = z.infer<typeof ModelFailure>;

const Absence = z.enum(["no_moderator", "deadline", "skipped", "model_failed", "issue_full"]);
export type Absence = z.infer<typeof Absence>;

const EndReason = z.enum(["exit", "closed", "silent", "stale", "unclear", "lapsed"]);
export type EndReason = z.infer<typeof EndReason>;

/** How the moderator put a hearing's question. Its options are the seats' stances. */
export const Framing = z.object({
  question: z.string(),
  turnsOn: z.array(z.string()),
  /** Absent where the options were seated with no model's help. */
  model: z.string().optional(),
  read: z.array(z.string()).optional(),
});
export type Framing = z.infer<typeof Framing>;

/** An earlier decision as it stood when a new hearing of it was asked for. */
export const EarlierDecision = z.object({
  url: z.string(),
  decision: z.string(),
  /** The option that it chose, if it was one of them. */
  option: z.string().optional(),
  reasons: z.array(z.object({ text: z.string(), evidence: z.array(z.string()) })),
  /** Of one that was only proposed: from when concerns in a pull request's reviews counted against it. */
  openSince: z.number().optional(),
});
export type EarlierDecision = z.infer<typeof EarlierDecision>;

const message = { seq: z.int(), round: z.int() };
const speech = { ...message, speakerId: z.string(), turnId: z.string(), text: z.string() };

/** A question after the ruling. `tokens` count against whoever asked, and `request` tells a repeat from a new one. */
const followUp = {
  ...message,
  by: Profile,
  byStranger: z.boolean().optional(),
  request: z.string(),
  question: z.string(),
  moderator: Profile,
  tokens: z.int(),
};

/** `postedAt` is the date of the comment that made the move. */
const signed = { by: Profile, postedAt: z.number() };

export const CONCERN_STATES = ["open", "resolved", "set_aside"] as const;

function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

/** Facts, stored for good. Add an optional field freely; anything else needs a new record version. */
export const DebateEvent = z.discriminatedUnion("type", [
  event("opened", {
    owner: Profile,
    question: z.string(),
    description: z.string(),
    settings: Settings,
    ownsIssue: z.boolean(),
    precedents: z.array(Precedent),
    /** The options of a hearing, where its owner named them. */
    choices: z.array(z.string()).optional(),
    source: SourceIssue.optional(),
    byStranger: z.boolean().optional(),
    deciders: z.array(Profile).optional(),
    follows: Follows.optional(),
    earlier: EarlierDecision.optional(),
  }),
  event("joined", {
    profile: Profile,
    role: z.enum([...SIDES, "moderator"]).optional(),
    stance: z.string().optional(),
    /** In a hearing, the number of the option whose seat changes hands. */
    option: z.int().optional(),
  }),
  /** Its `precedents` are the moderator's pick, and replace those that the debate opened with. */
  event("framed", { framing: Framing, precedents: z.array(Precedent).optional() }),
  event("left", { actorId: z.string(), removed: z.boolean() }),
  event("invited", { profile: Profile, role: z.enum([...SIDES, "moderator"]).optional() }),
  event("pinned", { code: PinnedCode }),
  event("exhibited", { exhibits: z.array(Exhibit) }),
  /** At the verdict, the pull request's head is no longer the commit that was judged. */
  event("head_moved", { commit: z.string() }),
  event("started", { exhibits: z.array(Exhibit) }),
  event("round_began", { round: z.int(), order: z.array(z.string()) }),
  /** `called` where the owner cut the rounds short. */
  event("step_began", { step: Step, called: z.boolean().optional() }),
  event("reminded", {}),
  event("paused", {}),
  event("resumed", {}),
  event("spent", { tokens: z.int() }),
  /** In a round whose seats speak together, this seat goes before the one whose turn it was. */
  event("brought_forward", { seatId: z.string() }),
  /** The clerk stopped with model calls due, and had recorded all that it had spent. */
  event("clerk_stopped", {}),
  /** A clerk takes up a hearing's calls again. `killed` where what the earlier ones cost is an estimate. */
  event("clerk_restarted", { killed: z.boolean() }),

  event("argued", {
    ...speech,
    supportId: z.string().optional(),
    answers: z.int().optional(),
    /** The word count, when a person went over the cap. */
    overCap: z.int().optional(),
    checks: z.array(StoredCheck).optional(),
    /** Of a house seat: its model, and the files and issues that it read. */
    model: z.string().optional(),
    read: z.array(z.string()).optional(),
    shortfalls: z.array(Shortfall).optional(),
    /** The runs that it cites, and the others of its turn. */
    runs: z.array(Run).optional(),
    uncitedRuns: z.array(UncitedRun).optional(),
    /** A person's own comment, which holds the only copy of the text. */
    source: z.object({ commentId: z.int(), digest: z.string() }).optional(),
  }),
  event("summarised", { ...speech, findings: Findings }),

  event("ruled", {
    ...speech,
    findings: Findings,

    /** The model that ruled had also argued every seat. */
    oneModel: z.boolean().optional(),

    /** The votes are the decision, whatever the text says. Before record version 3 the text was. */
    votesStand: z.boolean().optional(),
  }),
  event("tallied", { ...message, absence: Absence, consensus: z.boolean(), winnerId: z.string().optional() }),
  event("asked", { ...message, by: Profile, seatIds: z.array(z.string()), text: z.string() }),
  event("answered", {
    ...followUp,
    speakerId: z.string(),
    text: z.string(),
    /** The moderator holds that the question deserves a new hearing. */
    needsHearing: z.boolean().optional(),
    checks: z.array(StoredCheck).optional(),
    model: z.string(),
    read: z.array(z.string()).optional(),
    runs: z.array(Run).optional(),
    uncitedRuns: z.array(UncitedRun).optional(),
  }),
  event("answer_failed", { ...followUp, failure: ModelFailure }),
  event("skipped", { ...message, actorId: z.string(), reason: z.enum(["deadline", "skipped"]) }),
  /** The argument `of` leaves the transcript. */
  event("retracted", { ...message, actorId: z.string(), of: z.int() }),
  event("model_failed", {
    ...message,
    actorId: z.string(),
    failure: ModelFailure,
    holds: z.boolean(),
    /** The hold ends by itself after this long. */
    retryAfterSec: z.int().optional(),
  }),
  event("ended", { ...message, reason: EndReason, needs: z.string().optional() }),
  /** The newest record was deleted. `concludes` when that record had finished the debate, which stays finished. */
  event("undone", { ...message, stepNumber: z.int(), concludes: z.boolean().optional() }),

  event("proposed", {
    ...signed,
    number: z.int(),
    text: z.string(),
    reason: z.string().optional(),
    overrides: z.boolean(),
    /** The lines that its text and its reason cite, pinned when it was made. */
    cites: z.array(Anchor).optional(),
  }),
  /** `commentId` is that of the comment that approves, which is read again before the decision is final. */
  event("approved", { ...signed, commentId: z.int().optional() }),
  /** With `because`, it is Court that found the approval gone. */
  event("unapproved", { ...signed, because: z.enum(["edited", "deleted"]).optional() }),
  /** `review` is the anchor of the review, or of its comment, that raised it. */
  event("concern_raised", {
    ...signed,
    number: z.int(),
    text: z.string(),
    review: z.string().optional(),
    /** Its number in the hearing that this one follows. */
    carried: z.int().optional(),
  }),
  /** It stays `open` where this is only the first of two deciders to set it aside. */
  event("concern_answered", { ...signed, number: z.int(), state: z.enum(CONCERN_STATES), note: z.string().optional() }),
  event("settled", {
    state: z.enum(["confirmed", "overridden", "none"]),
    by: Profile,
    /** Or by the deciders. */
    byMaintainer: z.boolean(),
    /** After a sign-off: who approved, and when the wait ended. */
    signedOff: z.object({ by: z.array(Profile), at: z.number() }).optional(),
    text: z.string().optional(),
    reason: z.string().optional(),
  }),
  event("filed", { filing: Filing }),
  /** `replaced` where it was only proposed, and now never becomes a decision. */
  event("superseded", { by: z.int(), replaced: z.boolean().optional() }),
]);
export type DebateEvent = z.infer<typeof DebateEvent>;

export type EventOf<Type extends DebateEvent["type"]> = Extract<DebateEvent, { type: Type }>;

/** The events that take a place in the transcript. `tallied` is the verdict from the record. */
export type MessageEvent = Extract<DebateEvent, { seq: number }>;

export type FollowUpEvent = EventOf<"answered" | "answer_failed">;

export type SignoffEvent = Extract<DebateEvent, { postedAt: number }>;

/** Whether it records a question after the ruling, answered or not. */
export function isFollowUp<Event extends { type: string }>(event: Event): event is Event & FollowUpEvent {
  return event.type === "answered" || event.type === "answer_failed";
}

/** Whether its text is stored in the visible comment, which has room for only one text of each name. */
export function hasLongText(event: DebateEvent): boolean {
  return event.type === "opened" || "speakerId" in event || isFollowUp(event);
}

/** As an event is stored: a long text's only copy is in the visible comment. */
export function withoutLongTexts(event: DebateEvent): DebateEvent {
  if (event.type === "opened") return { ...event, question: "", description: "" };
  if (event.type === "answer_failed") return { ...event, question: "" };
  if (event.type === "argued" || event.type === "answered") {
    const runs = event.runs?.map((run) => mapTexts(run, () => ""));
    return { ...event, text: "", runs, ...(event.type === "answered" && { question: "" }) };
  }
  return "speakerId" in event ? { ...event, text: "" } : event;
}
