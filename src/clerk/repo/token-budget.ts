import { kindOf } from "../../debate/actor.ts";
import type { Repo } from "../../github/repo.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { tolerate } from "../../github/transport/error.ts";
import type { Reservation, TokenAccount } from "../../models/transport/token-account.ts";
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
  byStranger?: boolean;
}

/** The debate that a call is charged to. */
export interface Payer {
  repo: string;
  debate: number;
  ownerId: string;
  byStranger?: boolean;
  /** By that debate so far. */
  spent(): number;
}

type Holding = Omit<Payer, "spent"> & { tokens: number };

interface Held {
  tokens: number;
  settle(spent: number): void;
}

export interface Allowance {
  tokens: number;
  /** The variable that sets the cap that binds. */
  variable: string;
}

/** Where a repo's past spending is written down. */
interface SpendingHistory {
  repo: Repo;
  index: DebateIndex;
  threads: { threadOf(number: number): Promise<IssueThread | undefined> };
}

/** One key's debates get this share of the repo's day, or one debate's worth if that is more. */
const KEY_SHARE = 1 / 4;
/** The debates of all people without write access get this share together. */
const STRANGERS_SHARE = 1 / 4;

/** The tokens that house models have used in the last 24 hours, across every repo of this process. */
export class TokenBudget {
  readonly #caps: TokenCaps;
  readonly #recalled = new WeakMap<SpendingHistory, Set<number>>();
  readonly #held = new Set<Holding>();
  readonly #waiting: (() => void)[] = [];
  #charges: Charge[] = [];

  constructor(caps: TokenCaps) {
    this.#caps = caps;
  }

  /** The daily caps must survive a restart, and every Action run is one. The records say what was spent. */
  async recall(from: SpendingHistory): Promise<void> {
    await from.index.includeClosed();
    const done = this.#recalled.get(from) ?? new Set();
    this.#recalled.set(from, done);
    for (const { number, updatedAt } of from.index.all()) {
      if (done.has(number) || updatedAt <= githubNow() - DAY_SEC * 1000) continue;
      // A debate that cannot be read must not silence the others. The next call tries it again.
      const thread = await tolerate(from.threads.threadOf(number), "unavailable", "forbidden", "invalid");
      if (!thread || done.has(number)) continue;
      done.add(number);
      for (const { record, post } of thread.chain.links) {
        const { ownerId = "", byStranger } = record.snapshot ?? {};
        const charge = { at: post.createdAt, repo: from.repo.fullName, ownerId, byStranger };
        for (const event of record.events) if (event.type === "spent") this.charge({ ...charge, tokens: event.tokens });
      }
    }
  }

  charge(charge: Charge): void {
    this.#charges.push(charge);
  }

  /** What the payer may still spend, going by the cap that binds. */
  allowance(payer: Payer): Allowance {
    this.#charges = this.#charges.filter(({ at }) => at > githubNow() - DAY_SEC * 1000);
    return this.#left(payer, []);
  }

  /** Waits while calls in flight hold what it needs, since they mostly cost far less than they reserve. */
  async reserve(payer: Payer, least: number, most: number): Promise<Held | Allowance> {
    for (;;) {
      const settled = this.allowance(payer);
      const free = this.#left(payer, [...this.#held]);
      if (settled.tokens < least) return settled;
      if (free.tokens >= Math.min(most, settled.tokens)) return this.#hold(payer, Math.min(most, free.tokens));
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  #hold({ repo, ownerId, byStranger, debate }: Payer, tokens: number): Held {
    const held = { repo, ownerId, byStranger, debate, tokens };
    this.#held.add(held);
    const settle = (spent: number): void => {
      this.#held.delete(held);
      this.charge({ at: githubNow(), repo, ownerId, byStranger, tokens: spent });
      for (const wake of this.#waiting.splice(0)) wake();
    };
    return { tokens, settle };
  }

  #left(payer: Payer, held: Holding[]): Allowance {
    const { perDebate, perRepo, perDay } = this.#caps;
    const total = (charges: { tokens: number }[]): number => charges.reduce((sum, { tokens }) => sum + tokens, 0);
    const all = [...this.#charges, ...held];
    const inRepo = all.filter(({ repo }) => repo === payer.repo);
    const byOwner = inRepo.filter(({ ownerId, byStranger }) =>
      payer.byStranger ? byStranger : ownerId === payer.ownerId,
    );
    const keyCap = kindOf(payer.ownerId) === "agent" ? Math.max(perDebate, perRepo * KEY_SHARE) : perRepo;
    const ownerCap = payer.byStranger ? perRepo * STRANGERS_SHARE : keyCap;
    const inDebate = held.filter(({ repo, debate }) => repo === payer.repo && debate === payer.debate);
    const left: Allowance[] = [
      { tokens: perDebate - payer.spent() - total(inDebate), variable: "COURT_TOKENS_PER_DEBATE" },
      { tokens: Math.min(perRepo - total(inRepo), ownerCap - total(byOwner)), variable: "COURT_TOKENS_PER_REPO" },
      { tokens: perDay - total(all), variable: "COURT_TOKENS_PER_DAY" },
    ];
    return left.reduce((least, other) => (other.tokens < least.tokens ? other : least));
  }
}

/** What one piece of a house seat's work costs, as it goes. */
export class TokenMeter implements TokenAccount {
  settled = 0;
  /** The variable of the cap that refused a request. */
  refusedBy: string | undefined;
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

  async reserve(promptTokens: number, { min, max }: { min: number; max: number }): Promise<Reservation | undefined> {
    const held = await this.#budget.reserve(this.#payer, promptTokens + min, promptTokens + max);
    if ("variable" in held) {
      this.refusedBy = held.variable;
      return undefined;
    }
    this.#promptsInFlight += promptTokens;
    const settle = (tokens: number): void => {
      this.#promptsInFlight -= promptTokens;
      this.settled += tokens;
      held.settle(tokens);
    };
    return { answerTokens: Math.floor(held.tokens - promptTokens), settle };
  }
}
