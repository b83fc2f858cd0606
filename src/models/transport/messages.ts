import type { ModelMessage } from "ai";
import type { Prompt } from "../prompt.ts";

const CACHED = { providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } } };

/**
 * A prompt as the library takes it. With `marksCache`, one cache mark reads what the previous step of look-ups cached,
 * and one caches for the next. Caching costs extra, and turns that start together cannot share it, so nothing else is
 * marked.
 */
export function messagesOf(
  { system, user, later = [], recurs }: Prompt,
  marksCache: boolean | undefined,
): { system: string; messages: ModelMessage[] } {
  const messages = [user, ...later].map((content, index): ModelMessage => {
    const isMarked = marksCache && (index === later.length - 2 || (index === later.length && recurs));
    return { role: index % 2 === 0 ? "user" : "assistant", content, ...(isMarked && CACHED) };
  });
  return { system, messages };
}
