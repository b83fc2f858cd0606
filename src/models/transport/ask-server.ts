import { z } from "zod";
import { countOr, type Exchange, estimateTokens, inTime, type ModelRequest, promptTokensOf } from "./exchange.ts";
import { type FailedRequest, readHttpError, statusOf } from "./failed-request.ts";
import { BROKE_OFF, ModelError } from "./failure.ts";
import { messagesOf } from "./messages.ts";
import type { ServerRoute } from "./offer.ts";
import { providerOptions } from "./providers.ts";
import type { ServerLimits } from "./server-limits.ts";
import type { SilenceTimer } from "./silence.ts";
import { readStream, type Streamed } from "./stream.ts";
import { fetchFor, WholeAnswer } from "./wire.ts";

const FILTERED = /^content.filter$/;
/** Gemini's name for a call of a tool that it was not given. */
const BROKEN_CALL = /^(MALFORMED_FUNCTION|UNEXPECTED_TOOL)_CALL$/;
const SHORTEST_SECRET = 12;

/** The library's error for an answer with a status. */
const HttpError = z.object({
  statusCode: z.number(),
  responseBody: z.string().optional(),
  responseHeaders: z.record(z.string(), z.string()).optional(),
});

function causesOf(thrown: unknown): Error[] {
  return thrown instanceof Error ? [thrown, ...causesOf(thrown.cause)] : [];
}

/** Such as `ECONNREFUSED`. An error's message would hold the address, which is not for an issue's readers. */
function codeOf(thrown: unknown): string | undefined {
  const codes = causesOf(thrown).map((error) => ("code" in error ? String(error.code) : ""));
  return codes.find((code) => /^[A-Z][A-Z_\d]{1,40}$/.test(code));
}

function cutShort(model: string): ModelError {
  return new ModelError({ reason: "unavailable", model, detail: BROKE_OFF });
}

/** `isFree` where the server turned the request away, or was never reached. */
function readError(model: string, thrown: unknown, hasBegun: boolean): FailedRequest & { isFree?: boolean } {
  const own = causesOf(thrown).find((error) => error instanceof ModelError);
  if (own) return { error: own };
  // One that the server sent inside its stream.
  if (!(thrown instanceof Error)) {
    const failure = readHttpError(model, statusOf(thrown), JSON.stringify(thrown));
    const isCut = hasBegun && failure.error.failure.reason === "unavailable";
    return { ...failure, ...(isCut && { error: cutShort(model) }), isFree: !hasBegun };
  }
  const http = HttpError.safeParse(thrown).data;
  const code = codeOf(thrown);
  if (!http || code) {
    if (hasBegun) return { error: cutShort(model) };
    return { error: new ModelError({ reason: "unavailable", model, detail: code }), isFree: true };
  }
  const failure = readHttpError(model, http.statusCode, http.responseBody, http.responseHeaders);
  return { ...failure, isFree: failure.error.failure.reason !== "bad_answer" };
}

/** A stream that just stops has no reason for its end. */
function brokeOff({ finish }: Streamed): boolean {
  if (!finish) return true;
  const { finishReason, rawFinishReason = "" } = finish;
  if (BROKEN_CALL.test(rawFinishReason)) return false;
  return finishReason === "error" || rawFinishReason === "error" || (finishReason === "other" && !rawFinishReason);
}

/** A server can repeat what it was sent. */
function withoutCredentials(text: string, { apiKey = "", headers }: ServerRoute): string {
  const secret = Object.entries(headers).filter(([name]) => /key|token|auth|secret/i.test(name));
  return [apiKey, ...secret.map(([, value]) => value.replace(/^(Bearer|Basic) /i, ""))]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .reduce((kept, value) => kept.replaceAll(value, "…"), text);
}

/** Begins to load the libraries that the first request would wait for. If one fails, that request says so. */
export function preload(route: ServerRoute): void {
  const { baseURL, apiKey, headers, modelId } = route;
  void Promise.allSettled([import("./sdk.ts"), route.connect({ baseURL, apiKey, headers, fetch }, modelId)]);
}

/** One HTTP request to a model, for an answer of at most `cap` tokens. */
export async function askServer(
  route: ServerRoute,
  request: ModelRequest,
  limits: ServerLimits,
  cap: number,
): Promise<Exchange> {
  const { model, prompt } = request;
  const { baseURL, apiKey, headers } = route;
  const { simulateStreamingMiddleware, streamText, wrapLanguageModel } = await import("./sdk.ts");
  // The library would print its remarks on unknown model ids among Court's own output.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const connect = (limits.responsesApi && route.connectResponses) || route.connect;
  const promptTokens = promptTokensOf(prompt);

  async function read(
    send: typeof fetch,
    streams: boolean,
    signal: AbortSignal,
    timer: SilenceTimer,
  ): Promise<Streamed> {
    const connected = await connect({ baseURL, apiKey, headers, fetch: send }, route.modelId);
    const { fullStream } = streamText({
      model: streams ? connected : wrapLanguageModel({ model: connected, middleware: simulateStreamingMiddleware() }),
      ...messagesOf(prompt, route.marksCache),
      providerOptions: providerOptions(limits),
      maxOutputTokens: cap,
      maxRetries: 0,
      abortSignal: signal,
      // By default it prints them.
      onError: () => {},
    });
    return readStream(fullStream, model, () => timer.spoke());
  }

  return inTime(request, async (signal, timer): Promise<Exchange> => {
    let streams = !limits.refusesStream;
    let isAnswered = false;
    const onBytes = (): void => {
      isAnswered = true;
      timer.heard();
    };
    let streamed = await read(
      fetchFor({ model, cap, newCapField: limits.newCapField, streams, onBytes }),
      streams,
      signal,
      timer,
    );
    if (streamed.error instanceof WholeAnswer) {
      const { response } = streamed.error;
      streams = false;
      streamed = await read(async () => response, streams, signal, timer);
    }

    const { text, asides, finish, error } = streamed;
    const tokens =
      countOr(finish?.totalUsage.inputTokens, promptTokens) +
      countOr(finish?.totalUsage.outputTokens, estimateTokens(text, asides));
    if (signal.aborted) return { tokens, error: new ModelError({ reason: "timeout", model }) };
    if (error !== undefined) {
      const hasBegun = error instanceof Error ? isAnswered : text + asides !== "";
      const { isFree, ...failure } = readError(model, error, hasBegun);
      // A model that is refused more room has thought up to the cap.
      return { ...failure, tokens: failure.wants === "higher_cap" ? promptTokens + cap : isFree ? 0 : tokens };
    }
    if (streams && brokeOff(streamed)) return { tokens, error: cutShort(model) };
    const { finishReason = "", rawFinishReason = "" } = finish ?? {};
    if (FILTERED.test(finishReason) || FILTERED.test(rawFinishReason)) {
      return { tokens, error: new ModelError({ reason: "refused", model }) };
    }
    const callsTool = streamed.callsTool || finishReason === "tool-calls" || BROKEN_CALL.test(rawFinishReason);
    return { tokens, reply: { text: withoutCredentials(text, route), cutOff: finishReason === "length", callsTool } };
  });
}
