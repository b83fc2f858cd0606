import type { Prompt } from "../prompt.ts";
import { errorFor, ModelError } from "./failure.ts";
import type { Route } from "./offer.ts";

export interface ModelRequest {
  model: string;
  route: Route;
  prompt: Prompt;
  maxOutputTokens: number;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Reply {
  text: string;
  /** The model ran out of room before it finished. */
  cutOff: boolean;
}

export type Exchange = { tokens: number } & ({ reply: Reply } | { error: ModelError; retryAfterMs?: number });

/** On the high side for English, so that it also holds for code and most other scripts. */
export function estimateTokens(...texts: string[]): number {
  return Math.ceil(Buffer.byteLength(texts.join("")) / 3);
}

export function promptTokensOf({ system, user, later = [] }: Prompt): number {
  return estimateTokens(system, user, ...later);
}

/** One HTTP request to a model, and what it cost. */
export async function exchange({ model, route, prompt, ...request }: ModelRequest): Promise<Exchange> {
  const { APICallError, generateText } = await import("ai");
  // The library would print its remarks on unknown model ids among Court's own output.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const connected = await route.connect({ baseURL: route.baseURL, apiKey: route.apiKey }, route.modelId);
  request.signal.throwIfAborted();
  const promptTokens = promptTokensOf(prompt);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), request.timeoutMs);
  const abortSignal = AbortSignal.any([request.signal, timeout.signal]);
  try {
    const { text, reasoningText, usage, finishReason } = await generateText({
      model: connected,
      system: prompt.system,
      messages: [prompt.user, ...(prompt.later ?? [])].map((content, index) => ({
        role: index % 2 === 0 ? "user" : "assistant",
        content,
      })),
      maxOutputTokens: request.maxOutputTokens,
      maxRetries: 0,
      abortSignal,
    });
    return {
      tokens: Math.ceil(
        (usage.inputTokens || promptTokens) + (usage.outputTokens || estimateTokens(text, reasoningText ?? "")),
      ),
      reply: {
        text: route.apiKey && route.apiKey.length >= 12 ? text.replaceAll(route.apiKey, "…") : text,
        cutOff: finishReason === "length",
      },
    };
  } catch (thrown) {
    if (abortSignal.aborted) return { tokens: promptTokens, error: new ModelError({ reason: "timeout", model }) };
    if (!APICallError.isInstance(thrown)) return { tokens: promptTokens, error: errorFor(model, undefined) };
    const error = errorFor(model, thrown.statusCode, thrown.responseBody);
    const retryAfterMs = Number.parseFloat(thrown.responseHeaders?.["retry-after"] ?? "") * 1000;
    return {
      // A request that the server turned away costs nothing.
      tokens: error.failure.reason === "bad_answer" ? promptTokens : 0,
      error,
      retryAfterMs: Number.isNaN(retryAfterMs) ? undefined : retryAfterMs,
    };
  } finally {
    clearTimeout(timer);
  }
}
