import type { ModelFailure } from "../../debate/events.ts";
import type { TokenShare } from "../../models/assignment.ts";
import { OUTPUT_TOKENS } from "../../models/transport/server-limits.ts";
import type { Reservation, TokenAccount } from "../../models/transport/token-account.ts";
import type { Payer, TokenBudget } from "./token-budget.ts";

/** What one piece of a model's work costs, as it goes. */
export class TokenMeter implements TokenAccount {
  settled = 0;
  /** The variable of the cap that refused a request. */
  #refusedBy: string | undefined;
  readonly #budget: TokenBudget;
  readonly #payer: Payer;
  #promptsInFlight = 0;

  constructor(budget: TokenBudget, payer: Payer) {
    this.#budget = budget;
    this.#payer = payer;
  }

  /** A provider bills a prompt even if the request is then aborted. */
  get tokens(): number {
    return this.settled + this.#promptsInFlight;
  }

  get left(): number {
    return this.#budget.allowance(this.#payer).tokens;
  }

  /** A failure for want of tokens, with the variable that sets the cap. Any other is returned as it is. */
  withCap(failure: ModelFailure): ModelFailure {
    return failure.reason === "budget" ? { ...failure, detail: this.#refusedBy } : failure;
  }

  /** Runs `work` with its share of the spare tokens, if it is a hearing's turn. No other hearing is given those tokens meanwhile. */
  async withShare<T>(work: (share: TokenShare | undefined) => Promise<T>): Promise<T> {
    const hearing = this.#budget.reservationOf(this.#payer);
    if (!hearing || this.#payer.part !== "turn") return work(undefined);
    const { turn, lookups } = this.#budget.shareOfTurn(this.#payer, hearing);
    const unspent = (): number => Math.max(0, lookups - this.settled);
    hearing.grants.add(unspent);
    try {
      return await work({ tokens: turn + lookups, answer: () => hearing.longestAnswer ?? hearing.size.answer });
    } finally {
      hearing.grants.delete(unspent);
    }
  }

  async reserve(promptTokens: number, { min, max }: { min: number; max: number }): Promise<Reservation | undefined> {
    const held = await this.#budget.reserve(this.#payer, promptTokens + min, promptTokens + max);
    if ("variable" in held) {
      this.#refusedBy = held.variable;
      return undefined;
    }
    this.#promptsInFlight += promptTokens;
    const settle = (tokens: number): void => {
      this.#promptsInFlight -= promptTokens;
      this.settled += tokens;
      if (tokens > 0) this.#noteAnswer(tokens - promptTokens);
      held.settle(tokens);
    };
    return { answerTokens: Math.floor(held.tokens - promptTokens), settle };
  }

  #noteAnswer(tokens: number): void {
    const hearing = this.#budget.reservationOf(this.#payer);
    if (hearing) hearing.longestAnswer = Math.max(hearing.longestAnswer ?? 0, Math.min(tokens, OUTPUT_TOKENS.most));
  }
}
