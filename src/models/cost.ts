import { estimateTokens } from "./transport/exchange.ts";

/** Rough sizes, in tokens. */
const TOKENS = { instructions: 1_200, argument: 500, ruling: 1_000 };
/** What a moderator that is given none mostly finds. */
export const USUAL_OPTIONS = 3;

export interface HearingSize {
  options: number | undefined;
  panel: number;
  /** What every seat reads: the description and the exhibits. */
  texts: string[];
  /** In characters. The judge does not read it. */
  discussion: number;
}

/** About what a hearing costs with no look-ups. A budget that covers this covers the hearing. */
export function costOfHearing({ options = USUAL_OPTIONS, panel, texts, discussion }: HearingSize): number {
  const judged = TOKENS.instructions + estimateTokens(...texts);
  const turn = judged + discussion / 3 + TOKENS.argument;
  const round = options * TOKENS.argument;
  const total = turn + options * turn + options * (turn + round) + 2 * panel * (judged + 2 * round + TOKENS.ruling);
  return Math.ceil(total / 100) * 100;
}
