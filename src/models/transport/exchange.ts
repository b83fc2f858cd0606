import type { Prompt } from "../prompt.ts";
import type { FailedRequest } from "./failed-request.ts";
import { SilenceTimer } from "./silence.ts";

/** The most that a model may say, or a program print, for one request. */
export const MOST_BYTES = 4_000_000;
export const TOO_MANY_BYTES = "over 4 MB";
/** More than any real call costs. A wilder figure would spend the day's budget, or not fit a record. */
const MOST_TOKENS = 1_000_000;

export interface ModelRequest {
  model: string;
  prompt: Prompt;
  /** The longest silence. */
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Reply {
  text: string;
  /** The model ran out of room before it finished. */
  cutOff: boolean;
  /** It called a tool, though it has none, so its text is only a remark. */
  callsTool?: boolean;
}

/** What came of one request, and what it cost. */
export type Exchange = { tokens: number } & ({ reply: Reply } | FailedRequest);

/** On the high side for English, so that it also holds for code and most other scripts. */
export function estimateTokens(...texts: string[]): number {
  return Math.ceil(Buffer.byteLength(texts.join("")) / 3);
}

export function promptTokensOf({ system, user, later = [] }: Prompt): number {
  return estimateTokens(system, user, ...later);
}

/** A count as it was reported, or Court's estimate where that makes no sense. */
export function countOr(reported: number | undefined, estimate: number): number {
  return reported && reported > 0 ? Math.min(Math.ceil(reported), MOST_TOKENS) : estimate;
}

/** Runs `work` with a signal that also aborts after too long a silence, and at the end, which closes what is still open. */
export async function inTime<Value>(
  request: ModelRequest,
  work: (signal: AbortSignal, timer: SilenceTimer) => Promise<Value>,
): Promise<Value> {
  request.signal.throwIfAborted();
  const timer = new SilenceTimer(request.timeoutMs);
  try {
    return await work(AbortSignal.any([request.signal, timer.signal]), timer);
  } finally {
    timer.end();
  }
}
