import { kindOf } from "../../debate/actor.ts";
import { isFollowUp } from "../../debate/events.ts";
import { Refused } from "../../debate/refusal.ts";
import type { Debate } from "../../debate/state/debate.ts";
import type { Repo } from "../../github/repo.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { tolerate } from "../../github/transport/error.ts";
import { costOfHearing, type HearingSize } from "../../models/cost.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { DAY_SEC } from "../../text/durations.ts";
import type { DebateIndex } from "./debate-index.ts";
import { type Reservation, Reservations, type Spender, spenderOf } from "./reservations.ts";

export interface TokenCaps {
  perDebate: number;
  perRepo: number;
  perDay: number;
}

/** Who a call is charged to. */
export interface Payer extends Spender {
  /** The tokens that its debate has cost so far. */
  spent(): number;
  /** Which part of a hearing's reservation pays for the call. The framing counts as a turn. Absent outside a hearing. */
  part?: "turn" | "ruling";
}

type Amount = Spender & { tokens: number };

interface Held {
  tokens: number;
  settle(spent: number): void;
}

export interface Allowance {
  tokens: number;
  /** The environment variable that sets the tightest cap. */
  variable: string;
}

/** What one cap has left, and whose tokens count against it. */
interface Cap extends Allowance {
  covers(spender: Spender): boolean;
}

/** Where a repo's past spending is written down. */
interface SpendingHistory {
  repo: Repo;
  index: DebateIndex;
  threads: { threadOf(number: number): Promise<IssueThread | undefined> };
}

/** Turns leave this multiple of the ruling's estimated cost unspent, since the arguments that it must read may be long. */
const RULING_MARGIN = 1.2;
/** One agent's debates get this share of the repo's day, or one debate's worth if that is more. */
const KEY_SHARE = 1 / 4;
/** The debates of all people without write access get this share together. */
const STRANGERS_SHARE = 1 / 4;

/** The tokens that house models have used in the last 24 hours or that hearings have reserved, across every repo of this process. */
export class TokenBudget {
  readonly reservations = new Reservations();
  readonly #caps: TokenCaps;
  readonly #madeAt = Date.now();
  readonly #recalled = new WeakMap<SpendingHistory, Set<number>>();
  readonly #held = new Set<Amount>();
  readonly #waiting: (() => void)[] = [];
  #charges: (Amount & { at: number })[] = [];

  constructor(caps: TokenCaps) {
    this.#caps = caps;
  }

  /** How long this process has been counting. */
  get ageMs(): number {
    return Date.now() - this.#madeAt;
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
      this.reservations.note(from.repo.fullName, number, thread.debate);
      this.chargeRecorded(from.repo.fullName, thread);
    }
  }

  /** Charges what an issue's records show, each as of its own time. */
  chargeRecorded(repo: string, { issue, chain }: IssueThread): void {
    for (const { record, post } of chain.links) {
      const { ownerId = "", byStranger } = record.snapshot ?? {};
      const spender = { repo, debate: issue.number, ownerId, byStranger };
      for (const event of record.events) {
        if (event.type === "spent") this.charge(spender, event.tokens, post.createdAt);
        if (!isFollowUp(event)) continue;
        const asker = { ...spender, ownerId: event.by.id, byStranger: event.byStranger };
        this.charge(asker, event.tokens, post.createdAt);
      }
    }
  }

  charge({ repo, debate, ownerId, byStranger }: Spender, tokens: number, at = githubNow()): void {
    this.#charges.push({ repo, debate, ownerId, byStranger, tokens, at });
  }

  reservationOf({ repo, debate }: Spender): Reservation | undefined {
    return this.reservations.of(repo, debate);
  }

  /** What the payer may still spend under the tightest cap. */
  allowance(payer: Payer): Allowance {
    return this.#left(payer, this.#keptFrom(payer));
  }

  /** Refuses work that needs more than is left beside the hearings under way. It sets nothing aside. */
  demand(payer: Payer, needed: number): void {
    // A step of look-ups doubles a turn's cost, and a newcomer must not take that from those who were admitted first.
    const kept = this.#reserved(({ cost, granted, isRunning }) =>
      Math.max(cost.total + granted, isRunning ? Math.min(2 * cost.total, this.#caps.perDebate) : 0),
    );
    const { tokens, variable } = this.#left(payer, kept);
    if (tokens >= needed) return;
    const figures = { needed: Math.ceil(needed / 100) * 100, left: Math.max(0, Math.floor(tokens)) };
    throw new Refused({ refused: "over_budget", variable, ...figures });
  }

  /** Sets aside what a new hearing needs to reach its ruling, or refuses it. `askedIn` is an issue's number, or 0. */
  admit(repo: string, askedIn: number, hearing: Debate, size: HearingSize): void {
    this.reservations.withdraw(repo, askedIn, hearing);
    this.demand({ ...spenderOf(repo, hearing), spent: () => 0 }, costOfHearing(hearing, size).total);
    this.reservations.add(repo, askedIn, hearing, size);
  }

  /** What a hearing's next turn needs, and its even share of what nobody has reserved. */
  shareOfTurn(payer: Payer, own: Reservation): { turn: number; lookups: number } {
    const { turns, ruling } = own.cost;
    const needs = this.#reserved(({ cost }) => cost.total);
    const grants = this.#reserved((other) => (other === own ? 0 : other.granted));
    const running = this.reservations.all().flatMap(({ isRunning, spender }) => (isRunning ? spender : []));
    const spares = this.#capsOn(payer).map(({ tokens, covers }) => {
      const spare = tokens - total(needs.filter(covers));
      return Math.min(spare / Math.max(1, running.filter(covers).length), spare - total(grants.filter(covers)));
    });
    // Look-ups leave enough for a ruling that fails to be tried once more.
    const lookups = Math.max(0, Math.min(...spares) - ruling) / Math.max(1, turns.length);
    return { turn: turns[0] ?? 0, lookups };
  }

  /** Holds tokens for one request. If calls in flight hold them, it waits, since those mostly cost far less than they hold. */
  async reserve(payer: Payer, least: number, most: number): Promise<Held | Allowance> {
    for (;;) {
      const kept = this.#keptFrom(payer);
      const settled = this.#left(payer, kept);
      const free = this.#left(payer, [...kept, ...this.#held]);
      if (settled.tokens < least) return settled;
      if (free.tokens >= Math.min(most, settled.tokens)) return this.#hold(payer, Math.min(most, free.tokens));
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  #hold(payer: Payer, tokens: number): Held {
    const held = { ...payer, tokens };
    this.#held.add(held);
    const settle = (spent: number): void => {
      this.#held.delete(held);
      this.charge(payer, spent);
      for (const wake of this.#waiting.splice(0)) wake();
    };
    return { tokens, settle };
  }

  /** Estimates can fall short. Rulings are then paid first, hearings' turns next, and other work last. */
  #keptFrom({ part }: Payer): Amount[] {
    if (part === "ruling") return [];
    return this.#reserved(({ cost, granted }) =>
      part === "turn" ? RULING_MARGIN * cost.ruling : cost.total + granted,
    );
  }

  #reserved(tokensOf: (reservation: Reservation) => number): Amount[] {
    return this.reservations.all().map((reservation) => ({ ...reservation.spender, tokens: tokensOf(reservation) }));
  }

  #left(payer: Payer, kept: Amount[]): Allowance {
    return this.#capsOn(payer)
      .map(({ tokens, variable, covers }) => ({ tokens: tokens - total(kept.filter(covers)), variable }))
      .reduce((least, other) => (other.tokens < least.tokens ? other : least));
  }

  #capsOn(payer: Payer): Cap[] {
    const { perDebate, perRepo, perDay } = this.#caps;
    this.#charges = this.#charges.filter(({ at }) => at > githubNow() - DAY_SEC * 1000);
    const daily = (cap: number, variable: string, covers: Cap["covers"]): Cap => ({
      tokens: cap - total(this.#charges.filter(covers)),
      variable,
      covers,
    });
    const inRepo = ({ repo }: Spender): boolean => repo === payer.repo;
    const inDebate = (other: Spender): boolean => inRepo(other) && other.debate > 0 && other.debate === payer.debate;
    const byOwner = (other: Spender): boolean =>
      inRepo(other) && (payer.byStranger ? other.byStranger === true : other.ownerId === payer.ownerId);
    const keyCap = kindOf(payer.ownerId) === "agent" ? Math.max(perDebate, perRepo * KEY_SHARE) : perRepo;
    return [
      { tokens: perDebate - payer.spent(), variable: "COURT_TOKENS_PER_DEBATE", covers: inDebate },
      daily(perRepo, "COURT_TOKENS_PER_REPO", inRepo),
      daily(payer.byStranger ? perRepo * STRANGERS_SHARE : keyCap, "COURT_TOKENS_PER_REPO", byOwner),
      daily(perDay, "COURT_TOKENS_PER_DAY", () => true),
    ];
  }
}

function total(amounts: Amount[]): number {
  return amounts.reduce((sum, { tokens }) => sum + tokens, 0);
}
