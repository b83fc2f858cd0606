import type { Actor } from "../../debate/actor.ts";
import { Refused } from "../../debate/refusal.ts";
import { isFault } from "../../github/transport/error.ts";
import { HourlyLimit } from "../../github/transport/time.ts";

/** Court's own hourly limits in one repo. They keep any one outsider or agent to a fifth of GitHub's budget. */
const PER_HOUR = {
  "registrations from one address": 10,
  "registrations in this repository": 60,
  "new keys for one agent": 10,
  "new debates by one agent": 10,
  "requests for a new debate by one agent": 100,
  "writes by one key": 50,
  "board and label updates for a key that moves alone": 4,
  "commands by one person": 20,
  "replies to one person": 21,
  "joins and new debates by people without write access": 60,
  "replies to people without write access": 40,
  "reads prompted by one person": 60,
  "pushes checked for one person": 30,
  "reminders for one person": 10,
  "reminders for people without write access": 40,
  "reads of finished debates": 500,
  "reads of discussions by one reader": 120,
  "finished debates read for search": 300,
} as const;
export type LimitName = keyof typeof PER_HOUR;

/** Counts one, or throws its refusal. */
export type Spend = (name: LimitName, who?: string) => void;

export class Limits {
  readonly on: boolean;
  readonly #limits = new Map<LimitName, HourlyLimit>();

  constructor(on: boolean) {
    this.on = on;
  }

  perHour(name: LimitName): number {
    return this.on ? PER_HOUR[name] : Number.POSITIVE_INFINITY;
  }

  /** Counts one if there is room. Returns the seconds to wait, which is 0 if there was. */
  take(name: LimitName, who?: string): number {
    return this.on ? this.#limit(name).take(who) : 0;
  }

  isSpent(name: LimitName, who?: string): boolean {
    return this.#limit(name).waitSec(who) > 0;
  }

  useUp(name: LimitName, who?: string): void {
    while (!this.isSpent(name, who)) this.#limit(name).count(who);
  }

  allows(name: LimitName, who?: string): boolean {
    return this.take(name, who) === 0;
  }

  demand(name: LimitName, who?: string): void {
    const retryAfterSec = this.take(name, who);
    if (retryAfterSec > 0) throw this.refusal(name, retryAfterSec);
  }

  /** A call that GitHub fails gets back what it has spent: retrying through an outage would use up the hour. */
  async refundingOutages<T>(call: (spend: Spend) => Promise<T>): Promise<T> {
    const refunds: (() => void)[] = [];
    try {
      return await call((name, who) => {
        const at = Date.now();
        this.demand(name, who);
        refunds.push(() => this.#limit(name).giveBack(at, who));
      });
    } catch (error) {
      if (isFault(error, "unavailable", "rate_limited")) for (const refund of refunds) refund();
      throw error;
    }
  }

  /** Counts a join or a new debate by someone without write access. */
  demandOfStranger({ maintainer, profile }: Actor): void {
    if (maintainer) return;
    this.demand("commands by one person", profile.id);
    this.demand("joins and new debates by people without write access");
  }

  refusal(name: LimitName, retryAfterSec: number): Refused {
    return new Refused({ refused: "rate_limited", limit: `${PER_HOUR[name]} ${name} an hour`, retryAfterSec });
  }

  #limit(name: LimitName): HourlyLimit {
    const limit = this.#limits.get(name) ?? new HourlyLimit(PER_HOUR[name]);
    this.#limits.set(name, limit);
    return limit;
  }
}
