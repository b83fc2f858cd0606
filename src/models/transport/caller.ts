import { type Attempt, lengthComplaint } from "../answer.ts";
import { type Prompt, withComplaint } from "../prompt.ts";
import { askProgram } from "./ask-program.ts";
import { askServer } from "./ask-server.ts";
import { type Exchange, promptTokensOf, type Reply } from "./exchange.ts";
import { ContextOverflow, ModelError } from "./failure.ts";
import { type ModelOffer, routeTo } from "./offer.ts";
import { PATIENCE_MS, Patience } from "./patience.ts";
import type { Purse } from "./purse.ts";
import type { Rebuff } from "./rebuff.ts";
import { ANSWER_ROOM, afterCutOff, afterRebuff, capFor, firstTerms, OUTPUT_TOKENS, type Terms } from "./terms.ts";

const DEFAULT_TIMEOUT_MS = 180_000;
const DEFAULT_CONTEXT_TOKENS = { provider: 100_000, ownServer: 32_000 };
const COMPLAINT_TOKENS = 150;
const MAX_ANSWERS = 3;
const CUT_OFF = "It was cut off before its end. Think less and write less.";

/** Makes the calls of one piece of work, within its budget, and counts what they cost. */
export class Caller {
  tokens = 0;
  /** The most tokens that a prompt may take. It shrinks when a server finds one too long. */
  promptRoom: number;
  private readonly patience: Patience;

  constructor(
    private readonly offer: ModelOffer,
    private readonly purse: Purse,
    private readonly signal: AbortSignal,
    patienceMs = PATIENCE_MS,
  ) {
    const context = offer.contextTokens ?? DEFAULT_CONTEXT_TOKENS[offer.url ? "ownServer" : "provider"];
    this.promptRoom = this.roomIn(Math.min(context, ...[...offer.terms.values()].flatMap(({ total }) => total ?? [])));
    this.patience = new Patience(patienceMs);
  }

  /** Asks until `read` has a value. One that comes with a complaint gets a single chance to be bettered. */
  async ask<Value>(model: string, prompt: Prompt, read: (reply: string) => Attempt<Value>): Promise<Value> {
    let flawed: Value | undefined;
    let complaint: string | undefined;
    let terms = this.termsOf(model);
    for (let answers = 0; answers < MAX_ANSWERS; answers += 1) {
      let reply: Reply;
      try {
        ({ reply, terms } = await this.send(model, complaint ? withComplaint(prompt, complaint) : prompt, terms));
      } catch (error) {
        if (flawed !== undefined && error instanceof ModelError) return flawed;
        throw error;
      }
      if (reply.cutOff) terms = afterCutOff(terms);
      else this.offer.terms.set(model, terms);
      const tooLong = lengthComplaint(reply.text);
      const attempt: Attempt<Value> = tooLong ? { complaint: tooLong } : read(reply.text);
      if (flawed !== undefined) return attempt.value ?? flawed;
      complaint = reply.cutOff ? CUT_OFF : attempt.complaint;
      if (attempt.value !== undefined && !complaint) return attempt.value;
      flawed = attempt.value;
    }
    if (flawed !== undefined) return flawed;
    throw new ModelError({ reason: "bad_answer", model });
  }

  private termsOf(model: string): Terms {
    return this.offer.terms.get(model) ?? firstTerms(this.offer.maxOutputTokens, this.offer.contextTokens);
  }

  private roomIn(context: number): number {
    const answer = Math.min(ANSWER_ROOM, Math.floor(context / 4), this.offer.maxOutputTokens ?? ANSWER_ROOM);
    return context - answer - COMPLAINT_TOKENS;
  }

  /** Repeats a request while waiting, or other terms, may get it through. Returns the terms that did. */
  private async send(model: string, prompt: Prompt, first: Terms): Promise<{ reply: Reply; terms: Terms }> {
    const promptTokens = promptTokensOf(prompt);
    const rebuffs: Rebuff[] = [];
    for (let terms = first; ; ) {
      const result = await this.request(model, prompt, terms);
      if ("reply" in result) return { reply: result.reply, terms };

      const mended = afterRebuff(terms, result, result.cap);
      if (mended?.total && mended.total !== terms.total) {
        this.offer.terms.set(model, { ...this.termsOf(model), total: mended.total });
        this.promptRoom = Math.min(this.promptRoom, this.roomIn(mended.total));
        if (promptTokens > this.promptRoom) throw result.error;
      }
      if (mended) {
        terms = mended;
        continue;
      }
      if (result.error instanceof ContextOverflow) this.promptRoom = Math.floor(promptTokens / 2);
      rebuffs.push(result);
      if (!(await this.patience.outlasts(rebuffs, this.signal))) throw result.error;
    }
  }

  /** Tokens are held for one request, and not through a wait, in which other debates may need them. */
  private async request(model: string, prompt: Prompt, terms: Terms): Promise<Exchange & { cap: number }> {
    const { offer, signal } = this;
    signal.throwIfAborted();
    const route = routeTo(offer, model);
    if ("fix" in route) throw new ModelError(route.failure);
    const promptTokens = promptTokensOf(prompt);
    const max = capFor(terms, promptTokens);
    const reserved = await this.purse.reserve(promptTokens, { min: Math.min(OUTPUT_TOKENS.least, max), max });
    if (!reserved) throw new ModelError({ reason: "budget", model });

    const request = { model, prompt, timeoutMs: offer.timeoutMs ?? DEFAULT_TIMEOUT_MS, signal };
    const cap = { tokens: reserved.answerTokens, inNewField: terms.newCapField };
    const asked = "program" in route ? askProgram(route, request) : askServer(route, request, cap);
    const result = await asked.catch((error: unknown) => {
      reserved.settle(0);
      throw error;
    });
    reserved.settle(result.tokens);
    this.tokens += result.tokens;
    signal.throwIfAborted();
    return { ...result, cap: cap.tokens };
  }
}
