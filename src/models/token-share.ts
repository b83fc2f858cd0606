import { FORMATS } from "../debate/formats.ts";
import type { Assignment } from "./assignment.ts";
import { USUAL_OPTIONS } from "./cost.ts";

/** What is expected of an answer. */
const ANSWER_TOKENS = 1_000;
/** What one more argument adds to the judge's prompt, with the lines that it cites. */
const TOKENS_PER_ARGUMENT = 2_000;

/** The ruling and the summaries are paid for first, and each turn still to come gets an even share of the rest. */
function shareOf({ debate: { snapshot, namedOptions }, tokensLeft }: Assignment, promptTokens: number): number {
  const { settings, seats, round } = snapshot;
  const roundsLeft = settings.rounds - round.number;
  const turns = 1 + round.queue.length + roundsLeft * (seats.length || (namedOptions?.length ?? USUAL_OPTIONS));
  const summaries = FORMATS[settings.format].summaryTasks.length > 0 ? roundsLeft : 0;
  const judging = promptTokens + turns * TOKENS_PER_ARGUMENT + 2 * ANSWER_TOKENS;
  return (tokensLeft - (2 * settings.panel + summaries) * judging) / turns;
}

/** What is left of a turn's share of tokens, once `requests` more requests with prompts of `size` are paid for. */
export type TokenRoom = (size: number, requests: number) => number;

export function tokenRoomOf(assignment: Assignment, firstPromptTokens: number): TokenRoom {
  const { caller, share } = assignment;
  const tokens = share?.tokens ?? shareOf(assignment, firstPromptTokens);
  return (size, requests) => tokens - caller.tokens - requests * (size + Math.max(ANSWER_TOKENS, share?.answer() ?? 0));
}
