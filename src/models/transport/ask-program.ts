import PQueue from "p-queue";
import type { ModelFailure } from "../../debate/events.ts";
import { type Ending, runProgram } from "../programs/run.ts";
import type { Prompt } from "../prompt.ts";
import {
  countOr,
  type Exchange,
  estimateTokens,
  inTime,
  MOST_BYTES,
  type ModelRequest,
  promptTokensOf,
  TOO_MANY_BYTES,
} from "./exchange.ts";
import { type FailedRequest, readHttpError, SPEND_CAP } from "./failed-request.ts";
import { ModelError } from "./failure.ts";
import type { ProgramRoute } from "./offer.ts";

/** Each takes hundreds of megabytes. */
const running = new PQueue({ concurrency: 6 });

const LOGGED_OUT =
  /not (logged|signed) in|\/login|(log|sign) ?in again|to log in|auth method|must specify the \w+_API_KEY|missing environment variable/i;
/** Gemini CLI takes a personal login, and Google then refuses it. */
const NO_LICENCE = /IneligibleTierError|(no longer supported|not eligible) for Gemini Code Assist/;
/** It lasts hours, so it is not waited out. */
const PLAN_SPENT = /usage limit|hit your .{0,20}limit|daily quota/i;

/** The status behind a complaint that states none. */
const STATUS_OF: [RegExp, number][] = [
  [/rate.?limit|too many requests/i, 429],
  [/overloaded|at capacity/i, 529],
  [/high demand|connect|timed out|fetch failed|error sending request/i, 503],
  [/quota exceeded|credit balance/i, 402],
  [/too long|context window|content.filter|invalid.request/i, 400],
  [/model.{0,80}not (found|exist|supported)|entity was not found/i, 404],
];

/** A program takes one message, so earlier answers are quoted in it. */
function asOneMessage({ user, later = [] }: Prompt): string {
  return [user, ...later.map((text, index) => (index % 2 === 0 ? `You answered:\n${text}` : text))].join("\n\n");
}

function failed(model: string, reason: ModelFailure["reason"], detail?: string): FailedRequest {
  return { error: new ModelError({ reason, model, detail }) };
}

function readComplaint(model: string, complaint: string, stated: number | undefined, { how }: Ending): FailedRequest {
  if (SPEND_CAP.test(complaint)) return failed(model, "no_credit");
  if (stated === 401 || LOGGED_OUT.test(complaint)) return failed(model, "logged_out");
  if (PLAN_SPENT.test(complaint)) return failed(model, "rate_limited");
  const status = stated ?? STATUS_OF.find(([words]) => words.test(complaint))?.[1];
  if (!status) return failed(model, "program_failed", how);
  // The program makes the request, so Court cannot mend it.
  return { ...readHttpError(model, status, complaint), blames: undefined, wants: undefined };
}

async function runOnce(route: ProgramRoute, { model, prompt }: ModelRequest, signal: AbortSignal): Promise<Exchange> {
  const { program } = route;
  const promptTokens = promptTokensOf(prompt);
  const texts = { system: prompt.system, prompt: program.defuse(asOneMessage(prompt)) };
  const ending = await runProgram({ ...route, ...texts, mostBytes: MOST_BYTES, signal }).catch(() => undefined);
  if (signal.aborted) return { tokens: promptTokens, ...failed(model, "timeout") };
  if (!ending) return { tokens: 0, ...failed(model, "program_failed", "not started") };
  if (ending.flooded) return { tokens: promptTokens, ...failed(model, "program_failed", TOO_MANY_BYTES) };

  const report = program.read(ending);
  if (!(report && "text" in report) && NO_LICENCE.test(ending.stderr + ending.stdout)) {
    return { tokens: 0, ...failed(model, "unauthorized", "GEMINI_API_KEY") };
  }
  if (!report) {
    const isLoggedOut = LOGGED_OUT.test(ending.stderr) || LOGGED_OUT.test(ending.stdout);
    return { tokens: 0, ...(isLoggedOut ? failed(model, "logged_out") : failed(model, "program_failed", ending.how)) };
  }
  if ("complaint" in report) return { tokens: 0, ...readComplaint(model, report.complaint, report.status, ending) };
  const tokens = countOr(report.tokens, promptTokens + estimateTokens(report.text));
  return { tokens, reply: { text: program.restore(report.text), cutOff: false } };
}

/** One run of a coding agent, as a plain model. Its time starts when its place in the queue comes. */
export function askProgram(route: ProgramRoute, request: ModelRequest): Promise<Exchange> {
  return running.add(() => inTime(request, (signal) => runOnce(route, request, signal)));
}
