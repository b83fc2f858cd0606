import type { FinishReason, LanguageModelUsage, streamText } from "ai";
import { MOST_BYTES, TOO_MANY_BYTES } from "./exchange.ts";
import { ModelError } from "./failure.ts";

/** All that came of a stream, however it ended. */
export interface Streamed {
  text: string;
  /** Thoughts and the arguments of tool calls, which are paid for and never read. */
  asides: string;
  callsTool: boolean;
  finish?: { finishReason: FinishReason; rawFinishReason: string | undefined; totalUsage: LanguageModelUsage };
  /** The first that was thrown, or that the server sent. */
  error?: unknown;
}

type Parts = ReturnType<typeof streamText>["fullStream"];

/** Never throws, since what came before a failure has been paid for. */
export async function readStream(parts: Parts, model: string, onGrowth: () => void): Promise<Streamed> {
  const streamed: Streamed = { text: "", asides: "", callsTool: false };
  let bytes = 0;
  const add = (to: "text" | "asides", text: string): void => {
    bytes += Buffer.byteLength(text);
    if (bytes > MOST_BYTES) throw new ModelError({ reason: "bad_answer", model, detail: TOO_MANY_BYTES });
    streamed[to] += text;
    if (text) onGrowth();
  };
  try {
    for await (const part of parts) {
      if (part.type === "text-delta") add("text", part.text);
      if (part.type === "reasoning-delta") add("asides", part.text);
      if (part.type === "tool-input-delta") add("asides", part.delta);
      if (part.type === "tool-input-start" || part.type === "tool-call") streamed.callsTool = true;
      if (part.type === "finish") streamed.finish = part;
      if (part.type === "error") throw part.error;
    }
  } catch (error) {
    streamed.error = error;
  }
  return streamed;
}
