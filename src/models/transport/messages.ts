import type { ModelMessage, SystemModelMessage } from "ai";
import type { Prompt } from "../prompt.ts";

const CACHED = { providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } } };
/** What follows it differs between seats. */
const AFTER_DEBATE = /(?<=\n<\/debate>)(?=\s+\S)/;

/**
 * A prompt as the library takes it. With `marksCache`, marks go where another request will start the same: after the
 * instructions, after the debate and at the end. A mark costs extra, so a prompt that is sent once has only the first.
 */
export function messagesOf(
  { system, user, later = [], recurs }: Prompt,
  marksCache: boolean | undefined,
): { system: SystemModelMessage; messages: ModelMessage[] } {
  const messages = [user, ...later].map((content, index): ModelMessage => {
    const role = index % 2 === 0 ? "user" : "assistant";
    if (!marksCache || !recurs) return { role, content };
    const texts = index === 0 ? content.split(AFTER_DEBATE) : [content];
    const isMarked = (part: number): boolean =>
      (index === 0 && part === 0) || (index === later.length && part === texts.length - 1);
    return { role, content: texts.map((text, part) => ({ type: "text", text, ...(isMarked(part) && CACHED) })) };
  });
  return { system: { role: "system", content: system, ...(marksCache && CACHED) }, messages };
}
