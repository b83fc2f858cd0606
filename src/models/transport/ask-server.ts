import { countOr, type Exchange, estimateTokens, inTime, type ModelRequest, promptTokensOf } from "./exchange.ts";
import { readHttpError } from "./failed-request.ts";
import { ModelError } from "./failure.ts";
import { messagesOf } from "./messages.ts";
import type { ServerRoute } from "./offer.ts";
import { fetchFor } from "./wire.ts";

export interface Cap {
  tokens: number;
  inNewField: boolean | undefined;
}

const FILTERED = /^content.filter$/;

/** Such as `ECONNREFUSED`. An error's message would hold the address, which is not for an issue's readers. */
function codeOf(thrown: unknown): string | undefined {
  if (!(thrown instanceof Error)) return undefined;
  return "code" in thrown && /^[A-Z][A-Z_\d]{1,40}$/.test(String(thrown.code))
    ? String(thrown.code)
    : codeOf(thrown.cause);
}

/** One HTTP request to a model. */
export async function askServer(route: ServerRoute, request: ModelRequest, cap: Cap): Promise<Exchange> {
  const { model, prompt } = request;
  const { baseURL, apiKey } = route;
  const { APICallError, generateText } = await import("ai");
  // The library would print its remarks on unknown model ids among Court's own output.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const connected = await route.connect({ baseURL, apiKey, fetch: fetchFor(model, cap.inNewField) }, route.modelId);
  const promptTokens = promptTokensOf(prompt);

  return inTime(request, async (abortSignal): Promise<Exchange> => {
    try {
      const { text, reasoningText, usage, finishReason, rawFinishReason } = await generateText({
        model: connected,
        ...messagesOf(prompt, route.marksCache),
        maxOutputTokens: cap.tokens,
        maxRetries: 0,
        abortSignal,
      });
      const tokens =
        countOr(usage.inputTokens, promptTokens) +
        countOr(usage.outputTokens, estimateTokens(text, reasoningText ?? ""));
      if (FILTERED.test(finishReason) || FILTERED.test(rawFinishReason ?? "")) {
        return { tokens, error: new ModelError({ reason: "refused", model }) };
      }
      const withoutKey = apiKey && apiKey.length >= 12 ? text.replaceAll(apiKey, "…") : text;
      return { tokens, reply: { text: withoutKey, cutOff: finishReason === "length" } };
    } catch (thrown) {
      if (abortSignal.aborted) return { tokens: promptTokens, error: new ModelError({ reason: "timeout", model }) };
      if (thrown instanceof ModelError) return { tokens: promptTokens, error: thrown };
      const error = new ModelError({ reason: "unavailable", model, detail: codeOf(thrown) });
      if (!APICallError.isInstance(thrown)) return { tokens: promptTokens, error };
      if (thrown.statusCode === undefined) return { tokens: 0, error };
      const failure = readHttpError(model, thrown.statusCode, thrown.responseBody, thrown.responseHeaders);
      // A request that the server turned away costs nothing.
      return { ...failure, tokens: failure.error.failure.reason === "bad_answer" ? promptTokens : 0 };
    }
  });
}
