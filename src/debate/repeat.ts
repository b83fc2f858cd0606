import type { MoveOf } from "./command.ts";
import type { Debate, EntryOf } from "./debate.ts";

/** The stored message that this move sends again, if it is a retry. */
export function findRepeat(
  { transcript }: Debate,
  speakerId: string,
  { type, text, turnId }: MoveOf<"argue" | "rule">,
): EntryOf<"argued" | "summarised" | "ruled"> | undefined {
  const speeches = transcript.filter(
    (entry) => entry.type === "argued" || entry.type === "summarised" || entry.type === "ruled",
  );
  // A moderator's note between an argument and its retry is not another seat speaking.
  const rivals = type === "argue" ? speeches.filter((entry) => entry.type === "argued") : speeches;
  const candidate = turnId ? speeches.find((entry) => entry.turnId === turnId) : rivals.at(-1);
  return candidate?.speakerId === speakerId && (turnId || candidate.text === text) ? candidate : undefined;
}
