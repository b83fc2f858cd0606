import type { Attempt } from "../answer.ts";
import { type Prompt, withComplaint } from "../prompt.ts";
import { exchange, promptTokensOf, type Reply } from "./exchange.ts";
import { ContextOverflow, ModelError } from "./failure.ts";
import { type ModelOffer, routeTo } from "./offer.ts";
import type { Purse } from "./purse.ts";

const DEFAULT_TIMEOUT_MS = 180_000;
const DEFAULT_CONTEXT_TOKENS = { provider: 100_000, ownServer: 32_000 };
/** Generous, because a reasoning model's thoughts count as output. */
const ANSWER_TOKENS = { min: 1_000, max: 8_000 };
const COMPLAINT_TOKENS = 150;
const MAX_ANSWERS = 3;
const MAX_REQUESTS = 3;
const BACKOFF_MS = 500;
const MAX_WAIT_MS = 30_000;
const CUT_OFF = "It was cut off before its end. Think less and write less.";

function wait(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, ms);
    signal.addEventListener("abort", finish);
  });
}

/** Makes the calls of one piece of work, within its budget, and counts what they cost. */
export class Caller {
  tokens = 0;
  /** The most tokens that a prompt may take. It shrinks when a server finds one too long. */
  promptRoom: number;
  private readonly answerRoom: number;

  constructor(
    private readonly offer: ModelOffer,
    private readonly purse: Purse,
    private readonly signal: AbortSignal,
  ) {
    const context = offer.contextTokens ?? DEFAULT_CONTEXT_TOKENS[offer.url ? "ownServer" : "provider"];
    this.answerRoom = Math.min(ANSWER_TOKENS.max, Math.floor(context / 4));
    this.promptRoom = context - this.answerRoom - COMPLAINT_TOKENS;
  }

  /** Asks until `read` has a value. One that comes with a complaint gets a single chance to be bettered. */
  async ask<Value>(model: string, prompt: Prompt, read: (reply: string) => Attempt<Value>): Promise<Value> {
    let flawed: Value | undefined;
    let complaint: string | undefined;
    for (let answers = 0; answers < MAX_ANSWERS; answers += 1) {
      let reply: Reply;
      try {
        reply = await this.send(model, complaint ? withComplaint(prompt, complaint) : prompt);
      } catch (error) {
        if (flawed !== undefined && error instanceof ModelError) return flawed;
        throw error;
      }
      const attempt = read(reply.text);
      if (flawed !== undefined) return attempt.value ?? flawed;
      complaint = reply.cutOff ? CUT_OFF : attempt.complaint;
      if (attempt.value !== undefined && !complaint) return attempt.value;
      flawed = attempt.value;
    }
    if (flawed !== undefined) return flawed;
    throw new ModelError({ reason: "bad_answer", model });
  }

  private async send(model: string, prompt: Prompt): Promise<Reply> {
    const { offer, signal } = this;
    const route = routeTo(offer, model);
    if ("fix" in route) throw new ModelError({ reason: "not_configured", model, detail: route.variable });
    const promptTokens = promptTokensOf(prompt);
    const timeoutMs = offer.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    for (let requests = 1; ; requests += 1) {
      signal.throwIfAborted();
      const answer = { min: ANSWER_TOKENS.min, max: this.answerRoom };
      const reserved = await this.purse.reserve(promptTokens, answer);
      if (!reserved) throw new ModelError({ reason: "budget", model });
      const request = { model, route, prompt, maxOutputTokens: reserved.answerTokens, timeoutMs, signal };
      const result = await exchange(request).catch((error: unknown) => {
        reserved.settle(0);
        throw error;
      });
      reserved.settle(result.tokens);
      this.tokens += result.tokens;
      signal.throwIfAborted();
      if ("reply" in result) return result.reply;

      const { error, retryAfterMs = BACKOFF_MS * 2 ** (requests - 1) } = result;
      if (error instanceof ContextOverflow) this.promptRoom = Math.floor(promptTokens / 2);
      const mayPass = error.failure.reason === "rate_limited" || error.failure.reason === "unavailable";
      if (!mayPass || requests === MAX_REQUESTS || retryAfterMs > MAX_WAIT_MS) throw error;
      if (retryAfterMs > 0) await wait(retryAfterMs, signal);
    }
  }
}
