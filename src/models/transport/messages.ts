import type { ModelMessage } from "ai";
import type { Prompt } from "../prompt.ts";

const CACHED = { providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } } };

/**
 * A prompt as the library takes it. With `marksCache`, one mark reads what the step before wrote, and one writes for
 * the step after. Writing costs extra, and seats that start together cannot read each other's, so there is no other.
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
