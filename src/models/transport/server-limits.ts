import type { Effort } from "../programs/program.ts";
import type { FailedRequest } from "./failed-request.ts";

/** Generous, because a reasoning model's thoughts count as output. */
export const OUTPUT_TOKENS = { least: 1_000, usual: 16_000, most: 64_000 };
/** What the longest prompt leaves for the answer. */
export const ANSWER_ROOM = 8_000;

/** What a model's server takes. Court learns it from the server's refusals, and keeps it while it runs. */
export interface ServerLimits {
  /** The cap on an answer. */
  output: number;
  /** What `output` may be raised to. */
  ceiling: number;
  /** Of one request, prompt and answer together. Absent until the operator or the server states it. */
  total?: number;
  /** The cap goes in `max_completion_tokens`, not `max_tokens`. */
  newCapField?: boolean;
  /** Absent for the model's own default. */
  effort?: Effort;
  refusesEffort?: boolean;
  refusesStream?: boolean;
  /** The model is served only by OpenAI's Responses API. */
  responsesApi?: boolean;
}

export function firstLimits(maxOutput: number | undefined, context: number | undefined): ServerLimits {
  return { output: maxOutput ?? OUTPUT_TOKENS.usual, ceiling: maxOutput ?? OUTPUT_TOKENS.most, total: context };
}

export function capFor({ output, total = Number.POSITIVE_INFINITY }: ServerLimits, promptTokens: number): number {
  return Math.min(output, Math.max(total - promptTokens, OUTPUT_TOKENS.least));
}

export function afterCutOff(limits: ServerLimits): ServerLimits {
  return { ...limits, output: Math.min(2 * limits.output, limits.ceiling) };
}

/** For a model that thought until it had no room to answer: more room, or else less thought. */
function afterExhaustion(limits: ServerLimits, sent: number): ServerLimits | undefined {
  if (sent === limits.output && sent < limits.ceiling) return afterCutOff(limits);
  return limits.effort === "low" || limits.refusesEffort ? undefined : { ...limits, effort: "low" };
}

/** Limits that may get past a refusal of a request with the cap `sent`, or undefined if none would. */
export function afterRefusal(limits: ServerLimits, failure: FailedRequest, sent: number): ServerLimits | undefined {
  const { wants, blames, totalTokens } = failure;
  if (wants === "higher_cap") return afterExhaustion(limits, sent);
  if (wants === "new_cap_field" && !limits.newCapField) return { ...limits, newCapField: true };
  if (wants === "responses_api" && !limits.responsesApi) return { ...limits, responsesApi: true, newCapField: false };
  if (wants === "no_stream" && !limits.refusesStream) return { ...limits, refusesStream: true };
  if (wants === "no_effort" && limits.effort) return { ...limits, effort: undefined, refusesEffort: true };
  if (totalTokens && totalTokens < (limits.total ?? Number.POSITIVE_INFINITY)) return { ...limits, total: totalTokens };
  if (blames === "context") return sent > ANSWER_ROOM ? { ...limits, output: ANSWER_ROOM } : undefined;
  const lower = Math.floor(sent / 2);
  return blames && lower >= OUTPUT_TOKENS.least ? { ...limits, output: lower, ceiling: lower } : undefined;
}
