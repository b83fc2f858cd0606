import { z } from "zod";
import type { ModelFailure } from "../../debate/events.ts";
import { ContextOverflow, ModelError } from "./failure.ts";

/** A request that failed, and what the server hinted about the next. */
export interface FailedRequest {
  error: ModelError;
  /** It is rate-limited or overloaded, which passes. */
  busy?: boolean;
  /** It says that asking again will not help. */
  lasting?: boolean;
  /** The wait that it asked for. */
  waitMs?: number;
  /** A change to the request that it asks for. */
  wants?: (typeof WANTS)[number][0];
  /** What it may object to: the cap on the answer, or only that the prompt leaves no room for so much. */
  blames?: "cap" | "context";
  /** The most tokens that it takes in one request, prompt and answer together. */
  totalTokens?: number;
}

/** A server's fault with a stated wait above this is an outage that it expects to end. */
const LONG_WAIT_MS = 30_000;
/** Of an error's text. What matters comes first. */
const MOST_READ = 8_000;

const TOO_LONG =
  /context.{0,20}(length|window|size|limit)|prompt is too long|too many tokens|token count.{0,40}exceeds/i;
// OpenAI answers with 429 a request that no wait would make fit.
const OVER_PLAN = /request too large/i;
const TOTAL = /(?:\bLimit |maximum context length is |"n_ctx": ?)(\d+)/;
const CAP = /max_?(completion_|output_?|new_)?tokens/i;
// Google answers a wrong key with 400.
const WRONG_KEY = /API_KEY_INVALID|API key not valid/;
// Not "quota" or "billing" alone, which rate limits mention too.
const NO_CREDIT =
  /insufficient[_ ](quota|credit|balance|funds)|credit balance|(out of|no|enough|more) credits?\b|credits? (are |is )?(depleted|exhausted)|billing[_ ](hard[_ ]limit|not[_ ]active)|spending limit/i;
/** Anthropic's caps on spending, and a Gemini model that the account's tier does not include. */
export const SPEND_CAP = /enforced_spend_limit_reached|API usage limits|\blimit: 0(?![.\d])/;
const FILTERED = /content[_ -](filter|policy|management policy)/i;
const OVERLOADED = /overloaded|high demand|(over|at) capacity/i;
const WAIT =
  /(?:retryDelay\\?"\s*:\s*\\?"|(?:try again|retry) (?:in|after) )((?:[\d.]{1,12} ?(?:ms|milli|[hms])[a-z]*){1,3})/i;
const WANTS = [
  ["higher_cap", /try again with (a )?higher max_/i],
  ["new_cap_field", /max_completion_tokens/],
  [
    "responses_api",
    /v1\/responses|not a chat model|(use|only (in|on|by|with)) the responses api|not accessible via the \/chat/i,
  ],
  ["no_stream", /\bstream(ing|_options)?\b/i],
  ["no_effort", /effort|thinking.?level|output_config|does not support thinking/i],
] as const;
const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1_000 };

const StatedStatus = z.coerce.number().int().min(400).max(599);
const Coded = z.union([
  z.object({ statusCode: StatedStatus }).transform(({ statusCode }) => statusCode),
  z.object({ code: StatedStatus }).transform(({ code }) => code),
]);

/** The status of an error that came after a 200, in the body or in a stream. */
export function statusOf(fault: unknown): number {
  const stated = Coded.safeParse(fault).data;
  if (stated) return stated;
  const text = JSON.stringify(fault);
  if (/rate.?limit|too many requests|insufficient_quota/i.test(text)) return 429;
  return /invalid_request|content.filter|context.length/i.test(text) ? 400 : 502;
}

function reasonFor(status: number, body: string): ModelFailure["reason"] {
  if (status === 402 || (status < 500 && (NO_CREDIT.test(body) || SPEND_CAP.test(body)))) return "no_credit";
  if (status === 401 || status === 403 || WRONG_KEY.test(body)) return "unauthorized";
  if (status === 429) return OVER_PLAN.test(body) ? "rejected" : "rate_limited";
  if (status === 408) return "timeout";
  if (status >= 500) return "unavailable";
  if (status < 400) return "bad_answer";
  return FILTERED.test(body) ? "refused" : "rejected";
}

/** From `45s`, `1m30.5s`, `250ms` or `20 seconds`. */
function waitIn(body: string): number {
  const parts = [...(WAIT.exec(body)?.[1]?.toLowerCase() ?? "").matchAll(/([\d.]+) ?(ms|milli|[hms])/g)];
  const lengths = parts.map(([, amount, unit = ""]) => Number(amount) * (UNIT_MS[unit] ?? 1));
  return lengths.length > 0 ? lengths.reduce((sum, ms) => sum + ms) : Number.NaN;
}

function statedWait(body: string, headers: Record<string, string>): number | undefined {
  const { "retry-after": after, "retry-after-ms": afterMs, date = "" } = headers;
  const untilDate = Date.parse(after ?? "") - (Date.parse(date) || Date.now());
  return [Number(afterMs), Number(after) * 1000, untilDate, waitIn(body)].find(Number.isFinite);
}

/** Reads an HTTP error. Its words go no further: they can repeat the key. */
export function readHttpError(
  model: string,
  status: number,
  text = "",
  headers: Record<string, string> = {},
): FailedRequest {
  const body = text.slice(0, MOST_READ);
  if (status === 400 && body.includes("anthropic-workspace-id")) {
    return { error: new ModelError({ reason: "unauthorized", model, detail: "ANTHROPIC_WORKSPACE_ID" }) };
  }
  const reason = reasonFor(status, body);
  const error = new ModelError({ reason, model, detail: String(status) });
  if (reason === "rate_limited" || reason === "unavailable") {
    const waitMs = statedWait(body, headers);
    const busy = status === 429 || status === 529 || OVERLOADED.test(body) || (waitMs ?? 0) > LONG_WAIT_MS;
    return { error, busy, waitMs, lasting: headers["x-should-retry"] === "false" };
  }
  if (reason !== "rejected") return { error };
  const tooLarge = status === 413 || OVER_PLAN.test(body);
  const overflows = tooLarge || TOO_LONG.test(body);
  const wants = overflows ? undefined : WANTS.find(([, words]) => words.test(body))?.[0];
  if (wants === "higher_cap") {
    return { error: new ModelError({ reason: "bad_answer", model, detail: "COURT_MODEL_MAX_OUTPUT" }), wants };
  }
  const blamesCap = CAP.test(body) || (tooLarge && !TOO_LONG.test(body));
  return {
    error: overflows ? new ContextOverflow(model) : error,
    wants,
    blames: blamesCap ? "cap" : overflows ? "context" : undefined,
    totalTokens: (overflows && Number(TOTAL.exec(body)?.[1])) || undefined,
  };
}
