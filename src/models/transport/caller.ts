import { withoutSecrets } from "../../text/secrets/without-secrets.ts";
import { type Attempt, lengthComplaint } from "../answer.ts";
import { type Prompt, withComplaint } from "../prompt.ts";
import { askProgram } from "./ask-program.ts";
import { askServer } from "./ask-server.ts";
import { type Exchange, promptTokensOf, type Reply } from "./exchange.ts";
import { ContextOverflow, ModelError } from "./failure.ts";
import { type ModelOffer, routeTo } from "./offer.ts";
import { type Failure, RETRY_WINDOW_MS, Retries } from "./retries.ts";
import {
  ANSWER_ROOM,
  afterCutOff,
  afterRefusal,
  capFor,
  firstLimits,
  OUTPUT_TOKENS,
  type ServerLimits,
} from "./server-limits.ts";
import type { TokenAccount } from "./token-account.ts";

/** Some servers send nothing while their model thinks, and a coding agent prints nothing until it has finished. */
const DEFAULT_SILENCE_MS = { server: 300_000, program: 600_000 };
const DEFAULT_CONTEXT_TOKENS = { provider: 100_000, ownServer: 32_000 };
const COMPLAINT_TOKENS = 150;
const MAX_ANSWERS = 3;
const CUT_OFF = "It was cut off before its end. Think less and write less.";
const CALLS_TOOL = "It called a tool, and you have none. Write the JSON object as the text of your answer.";

/** Why nothing of a reply may be used. */
function faultOf({ text, cutOff, callsTool }: Reply): string | undefined {
  return cutOff ? CUT_OFF : callsTool ? CALLS_TOOL : lengthComplaint(text);
}

/** Makes the calls of one piece of work, within its budget, and counts what they cost. */
export class Caller {
  tokens = 0;
  /** The most tokens that a prompt may take. It shrinks when a server finds one too long. */
  promptRoom: number;
  private readonly retries: Retries;

  constructor(
    private readonly offer: ModelOffer,
    private readonly account: TokenAccount,
    private readonly signal: AbortSignal,
    retryWindowMs = RETRY_WINDOW_MS,
  ) {
    const context = offer.contextTokens ?? DEFAULT_CONTEXT_TOKENS[offer.url ? "ownServer" : "provider"];
    this.promptRoom = this.roomIn(Math.min(context, ...[...offer.limits.values()].flatMap(({ total }) => total ?? [])));
    this.retries = new Retries(retryWindowMs);
  }

  /** Asks until `read` has a value. One that comes with a complaint gets a single chance to be bettered. */
  async ask<Value>(model: string, given: Prompt, read: (reply: string) => Attempt<Value>): Promise<Value> {
    // Evidence is cleared where it is read. This is for the rest, such as a debate that an earlier release opened.
    const prompt = { ...given, user: await withoutSecrets(given.user) };
    let flawed: Value | undefined;
    let complaint: string | undefined;
    let limits = this.limitsOf(model);
    for (let answers = 0; answers < MAX_ANSWERS; answers += 1) {
      let reply: Reply;
      try {
        ({ reply, limits } = await this.send(model, complaint ? withComplaint(prompt, complaint) : prompt, limits));
      } catch (error) {
        if (flawed !== undefined && error instanceof ModelError) return flawed;
        throw error;
      }
      if (reply.cutOff) limits = afterCutOff(limits);
      else this.offer.limits.set(model, limits);
      const fault = faultOf(reply);
      const attempt: Attempt<Value> = fault ? { complaint: fault } : read(await withoutSecrets(reply.text));
      if (flawed !== undefined) return attempt.value ?? flawed;
      complaint = attempt.complaint;
      if (attempt.value !== undefined && !complaint) return attempt.value;
      flawed = attempt.value;
    }
    if (flawed !== undefined) return flawed;
    throw new ModelError({ reason: "bad_answer", model });
  }

  private limitsOf(model: string): ServerLimits {
    const { limits, maxOutputTokens, contextTokens, effort } = this.offer;
    return limits.get(model) ?? { ...firstLimits(maxOutputTokens, contextTokens), effort };
  }

  private roomIn(context: number): number {
    const answer = Math.min(ANSWER_ROOM, Math.floor(context / 4), this.offer.maxOutputTokens ?? ANSWER_ROOM);
    return context - answer - COMPLAINT_TOKENS;
  }

  /** Repeats a request while waiting, or other limits, may get it through. Returns the limits that did. */
  private async send(
    model: string,
    prompt: Prompt,
    first: ServerLimits,
  ): Promise<{ reply: Reply; limits: ServerLimits }> {
    const promptTokens = promptTokensOf(prompt);
    const failures: Failure[] = [];
    for (let limits = first; ; ) {
      const sentAt = Date.now();
      const result = await this.request(model, prompt, limits);
      if ("reply" in result) return { reply: result.reply, limits };

      const mended = afterRefusal(limits, result, result.cap);
      if (mended?.total && mended.total !== limits.total) {
        this.offer.limits.set(model, { ...this.limitsOf(model), total: mended.total });
        this.promptRoom = Math.min(this.promptRoom, this.roomIn(mended.total));
        if (promptTokens > this.promptRoom) throw result.error;
      }
      if (mended) {
        limits = mended;
        continue;
      }
      if (result.error instanceof ContextOverflow) this.promptRoom = Math.floor(promptTokens / 2);
      failures.push({ ...result, tookMs: Date.now() - sentAt });
      if (!(await this.retries.waitToRetry(failures, this.offer.limits.has(model), this.signal))) throw result.error;
    }
  }

  /** Tokens are held for one request, and not through a wait, in which other debates may need them. */
  private async request(model: string, prompt: Prompt, limits: ServerLimits): Promise<Exchange & { cap: number }> {
    const { offer, signal } = this;
    signal.throwIfAborted();
    const route = routeTo(offer, model);
    if ("fix" in route) throw new ModelError(route.failure);
    const promptTokens = promptTokensOf(prompt);
    const max = capFor(limits, promptTokens);
    const reserved = await this.account.reserve(promptTokens, { min: Math.min(OUTPUT_TOKENS.least, max), max });
    if (!reserved) throw new ModelError({ reason: "budget", model });

    const timeoutMs = offer.timeoutMs ?? DEFAULT_SILENCE_MS["program" in route ? "program" : "server"];
    const request = { model, prompt, timeoutMs, signal };
    const cap = reserved.answerTokens;
    const asked = "program" in route ? askProgram(route, request) : askServer(route, request, limits, cap);
    const result = await asked.catch((error: unknown) => {
      reserved.settle(0);
      throw error;
    });
    reserved.settle(result.tokens);
    this.tokens += result.tokens;
    signal.throwIfAborted();
    return { ...result, cap };
  }
}
