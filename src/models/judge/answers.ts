import { z } from "zod";
import { CONFIDENCE_OF } from "../../debate/ruling.ts";

// Each schema shows the model the exact form, and takes the near misses that small models make.

export const NO_WINNER = "none";

export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const usable = (value: unknown): unknown[] => [value].flat().filter((each) => item.safeParse(each).success);
  return z.preprocess(usable, z.array(item)).catch([]);
}

function asLetter(value: unknown): unknown {
  if (value === null || (typeof value === "string" && /^(none|tie|draw|null)$/i.test(value.trim()))) return NO_WINNER;
  return typeof value === "string"
    ? (/^(?:\p{L}+ )?([a-k])\.?$/iu.exec(value.trim())?.[1]?.toUpperCase() ?? value)
    : value;
}

/** From a fraction, a level's name, "90%", "4/5", or a bare mark out of 10 or of 100. */
function asFraction(value: unknown): number {
  const text = String(value).toLowerCase().replace(",", ".");
  const level = Object.entries(CONFIDENCE_OF).find(([name]) => name === text);
  const number = level?.[1] ?? Number.parseFloat(text);
  const stated = text.includes("%") ? 100 : Number(/(?:\/|out of) ?(\d+)/.exec(text)?.[1]);
  return number / (stated || ([1, 10].find((scale) => number <= scale) ?? 100));
}

export const optionalText = (description: string): z.ZodType<string> =>
  z
    .preprocess((value) => (Array.isArray(value) ? value.join(" ") : value), z.string())
    .catch("")
    .describe(description);

const MessageId = z.preprocess((value) => Number(/\d+/.exec(String(value))?.[0]), z.int().min(0).max(9999));

const Claim = z.object({
  text: z.string().describe("The claim, in one sentence."),
  citations: listOf(MessageId).describe('The "id" of each message that makes it.'),
  quote: optionalText(
    "5 to 25 consecutive words copied exactly from a cited message, or from the lines that it cites.",
  ),
});
export type ClaimAnswer = z.infer<typeof Claim>;

export const flag = (description: string): z.ZodType<boolean> =>
  z
    .preprocess((value) => value === true || value === "true", z.boolean())
    .catch(false)
    .describe(description);

const Reason = z.preprocess(
  (given) => (typeof given === "string" ? { text: given } : given),
  z.object({
    text: z.string().describe("In at most 45 words."),
    evidence: listOf(z.string()).describe('The "cited" name of each entry in "cited" that shows it, up to three.'),
    recalled: flag("True if those entries do not show it, so that it rests on what someone recalls or assumes."),
    citations: listOf(MessageId).describe('The "id" of each message that makes the point.'),
  }),
);
export type ReasonAnswer = z.infer<typeof Reason>;

const common = {
  claims: listOf(Claim).describe("Up to four claims that matter most."),
  unresolved_questions: listOf(z.string()).describe("Up to four questions that are still open, a sentence each."),
  consensus: flag("True only if every seat now backs the same answer."),
};

export const SummaryAnswer = z.object({
  summary: z.string().min(1).describe("The round, in at most 150 words."),
  ...common,
  decisions: listOf(z.string()).describe("Up to four points that all seats accept, a sentence each."),
});

export const Side = z.object({
  seat: z.preprocess(asLetter, z.string()).describe("The seat's letter."),
  main_argument: optionalText("In at most 25 words."),
  concession: optionalText("What it conceded, in at most 25 words."),
  risk: optionalText("The main risk of following it, in at most 25 words."),
});

// Evidence comes before the outcome, so that the model has weighed it by the time it decides.
export const Verdict = z.object({
  ...common,
  sides: listOf(Side).describe("One entry for each seat."),
  reasons: listOf(Reason).describe("Up to three reasons for the decision, the deciding one first."),
  winner: z.string(),
  decision: z.string().min(1).describe("What to do, in one to three sentences that stand on their own."),
  confidence: z.preprocess(asFraction, z.number().min(0).max(1)).catch(CONFIDENCE_OF.low),
  dissent: optionalText("The best unanswered point against the decision, in at most 60 words."),
  conditions: optionalText("What must hold for the decision to stand, in at most 60 words."),
});

export type VerdictAnswer = Omit<z.infer<typeof Verdict>, "sides"> & {
  sides?: (Omit<z.infer<typeof Side>, "concession"> & { concession?: string })[];
  would_change?: string;
  next_steps?: string[];
  needs_run?: boolean;
  upholds?: boolean;
};

/** `winners` are the values that it may take. */
export function winnerAmong(winners: string[]): z.ZodType<string> {
  return z.preprocess(asLetter, z.enum(winners));
}
