export interface Reservation {
  /** The most that the answer may take. */
  answerTokens: number;
  /** Replaces the reservation by what the request really cost. */
  settle(tokens: number): void;
}

/** Pays for model calls. Tokens are set aside before a request, so that calls in flight together keep within a cap. */
export interface TokenAccount {
  /** Undefined if the prompt and the shortest answer would pass a cap. */
  reserve(promptTokens: number, answer: { min: number; max: number }): Promise<Reservation | undefined>;
}

/** For calls that are made one at a time, outside any debate. */
export function accountWith(tokens: number): TokenAccount {
  let left = tokens;
  return {
    async reserve(promptTokens, { min, max }) {
      const answerTokens = Math.min(max, Math.floor(left - promptTokens));
      return answerTokens < min ? undefined : { answerTokens, settle: (spent) => (left -= spent) };
    },
  };
}
