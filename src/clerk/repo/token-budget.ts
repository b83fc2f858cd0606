import type { Repo } from "../../github/repo.ts";
import { tolerate } from "../../github/transport/error.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { DAY_SEC } from "../../text/durations.ts";
import type { DebateIndex } from "./debate-index.ts";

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

/** Where a repo's past spending is written down. */
interface Ledger {
  repo: Repo;
  index: DebateIndex;
  threads: { threadOf(number: number): Promise<IssueThread | undefined> };
}

/** One key's debates get this share of the repo's day, or one debate's worth if that is more. */
const KEY_SHARE = 1 / 4;

/** The tokens that house models have used in the last 24 hours, across every repo of this process. */
export class TokenBudget {
  readonly #caps: TokenCaps;
  readonly #recalled = new WeakMap<Ledger, Set<number>>();
  #charges: Charge[] = [];

  constructor(caps: TokenCaps) {
    this.#caps = caps;
  }

  /** The daily caps must survive a restart, and every Action run is one. The records say what was spent. */
  async recall(from: Ledger): Promise<void> {
    await from.index.includeClosed();
    const done = this.#recalled.get(from) ?? new Set();
    this.#recalled.set(from, done);
    for (const { number, updatedAt } of from.index.all()) {
      if (done.has(number) || updatedAt <= Date.now() - DAY_SEC * 1000) continue;
      // A debate that cannot be read must not silence the others. The next call tries it again.
      const thread = await tolerate(from.threads.threadOf(number), "unavailable", "forbidden", "invalid");
      if (!thread || done.has(number)) continue;
      done.add(number);
      for (const { record, post } of thread.chain.links) {
        const charge = { at: post.createdAt, repo: from.repo.fullName, ownerId: record.snapshot?.ownerId ?? "" };
        for (const event of record.events) if (event.type === "spent") this.charge({ ...charge, tokens: event.tokens });
      }
    }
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
