import { z } from "zod";
import { Shortfall } from "./shortfalls.ts";

const Claim = z.object({
  text: z.string(),
  /** The `seq` of each message that backs it. */
  citations: z.array(z.int()),
  /** Words found by code in a cited message. */
  quote: z.string().optional(),
});
export type Claim = z.infer<typeof Claim>;

const SideSummary = z.object({
  seatId: z.string(),
  mainArgument: z.string(),
  concession: z.string(),
  risk: z.string(),
});
export type SideSummary = z.infer<typeof SideSummary>;

/** How a house moderator's work was checked. */
const Judging = z.object({
  models: z.array(z.string()),
  passes: z.int(),
  /** Passes that reached the outcome given. */
  agreeing: z.int(),
  /** Quotes and citations that were not in the transcript, and were dropped. */
  dropped: z.int(),
  /** The transcript was cut, evenly for all sides, to fit the model. */
  shortened: z.boolean(),
  /** Present when the passes disagree: the verdict is then "too close to call", and these are their readings. */
  readings: z.array(z.object({ winnerId: z.string().optional(), text: z.string() })).optional(),
});
export type Judging = z.infer<typeof Judging>;

/** What a reason rests on: the `cited` of checks, and the `seq` of messages. */
const StoredGround = z.object({
  cited: z.array(z.string()),
  citations: z.array(z.int()),
  /** The judge found that what is cited does not show it. */
  recalled: z.boolean().optional(),
});
export type StoredGround = z.infer<typeof StoredGround>;

/** What a moderator says beside its text. A summary uses the first four fields. */
export const Findings = z.object({
  claims: z.array(Claim),
  unresolved: z.array(z.string()),
  decisions: z.array(z.string()),
  consensus: z.boolean(),
  winnerId: z.string().optional(),
  reasons: z.array(z.string()).optional(),
  confidence: z.number().optional(),
  dissent: z.string().optional(),
  conditions: z.string().optional(),
  sides: z.array(SideSummary).optional(),
  /** One for each reason. Read them through `groundsOf`. */
  grounds: z.array(StoredGround).optional(),
  wouldChange: z.string().optional(),
  /** Of a new hearing, where the earlier decision was none of the options. Read it through `bearingOf`. */
  upholds: z.boolean().optional(),
  nextSteps: z.array(z.string()).optional(),
  method: Judging.optional(),
  shortfalls: z.array(Shortfall).optional(),
});
export type Findings = z.infer<typeof Findings>;

export const NO_FINDINGS: Findings = { claims: [], unresolved: [], decisions: [], consensus: false };

export type ConfidenceLevel = "high" | "medium" | "low";

/** The number that a level stands for when a moderator gives only the word. */
export const CONFIDENCE_OF: Record<ConfidenceLevel, number> = { high: 0.85, medium: 0.6, low: 0.3 };

export function confidenceLevel(confidence: number): ConfidenceLevel {
  if (confidence >= 0.75) return "high";
  return confidence >= 0.5 ? "medium" : "low";
}

export function textsOf(findings: Partial<Findings>): string[] {
  return [
    ...(findings.claims ?? []).flatMap((claim) => [claim.text, claim.quote]),
    ...(findings.unresolved ?? []),
    ...(findings.decisions ?? []),
    ...(findings.reasons ?? []),
    findings.dissent,
    findings.conditions,
    findings.wouldChange,
    ...(findings.nextSteps ?? []),
    ...(findings.sides ?? []).flatMap((side) => [side.mainArgument, side.concession, side.risk]),
    ...(findings.method?.readings ?? []).map((reading) => reading.text),
  ].filter((text) => text !== undefined);
}
