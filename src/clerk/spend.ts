import { DAY_SEC } from "../debate/limits.ts";

export interface TokenCaps {
  perDebate: number;
  perRepo: number;
  perDay: number;
}

interface Charge {
  at: number;
  tokens: number;
  repo: string;
  ownerId: string;
}

export interface Allowance {
  tokens: number;
  /** The variable that sets the cap that binds. */
  variable: string;
}

/** One key's debates get this share of the repo's day, or one debate's worth if that is more. */
const KEY_SHARE = 1 / 4;

/** The tokens that house models have used in the last 24 hours, across every repo of this process. */
export class Spend {
  readonly #caps: TokenCaps;
  #charges: Charge[] = [];

  constructor(caps: TokenCaps) {
    this.#caps = caps;
  }

  charge(charge: Charge): void {
    this.#charges.push(charge);
  }

  /** `agentId` is the owner's, where that is an agent. */
  allowance(repo: string, spentOnDebate: number, agentId: string | undefined): Allowance {
    const { perDebate, perRepo, perDay } = this.#caps;
    this.#charges = this.#charges.filter(({ at }) => at > Date.now() - DAY_SEC * 1000);
    const total = (charges: Charge[]): number => charges.reduce((sum, { tokens }) => sum + tokens, 0);
    const inRepo = this.#charges.filter((charge) => charge.repo === repo);
    const byKey = inRepo.filter((charge) => charge.ownerId === agentId);
    const keyCap = agentId ? Math.max(perDebate, perRepo * KEY_SHARE) : perRepo;
    const left: Allowance[] = [
      { tokens: perDebate - spentOnDebate, variable: "COURT_TOKENS_PER_DEBATE" },
      { tokens: Math.min(perRepo - total(inRepo), keyCap - total(byKey)), variable: "COURT_TOKENS_PER_REPO" },
      { tokens: perDay - total(this.#charges), variable: "COURT_TOKENS_PER_DAY" },
    ];
    return left.reduce((least, other) => (other.tokens < least.tokens ? other : least));
  }
}
