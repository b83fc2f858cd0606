import type { TokenCaps } from "../../src/clerk/repo/token-budget.ts";
import { MAX_LAG_MS } from "./line.ts";
import type { World } from "./world.ts";

const PLENTY = 1e8;

const sum = (numbers: Iterable<number>) => [...numbers].reduce((total, number) => total + number, 0);

/**
 * What the provider has billed, held against the caps. A clerk answers for its own calls and, if it is the repo's only
 * one, for all that the records showed when it started.
 */
export class Bills {
  /** What each debate has cost, whichever process called. */
  readonly totals = new Map<number, number>();
  /** Each argument, summary and ruling that a model finished. */
  readonly answers: { debate: number; text: string }[] = [];

  constructor(readonly world: World) {}

  /** What hearings are held on. Rival clerks do not know of each other's reservations, so they get none. */
  get budget() {
    const { budget, caps, clerks } = this.world.schedule;
    return caps || clerks.length > 1 ? undefined : budget;
  }

  get caps(): TokenCaps {
    const { perDebate = PLENTY, perRepo = PLENTY } = this.world.schedule.caps ?? this.budget ?? {};
    return { perDebate, perRepo, perDay: PLENTY };
  }

  /** For a process that starts now: how its models bill it. */
  open(): (debate: number, tokens: number) => void {
    const { world } = this;
    const billed = new Map<number, number>(world.hosts.length === 1 ? this.#recorded() : []);
    return (debate, tokens) => {
      billed.set(debate, (billed.get(debate) ?? 0) + tokens);
      this.totals.set(debate, (this.totals.get(debate) ?? 0) + tokens);
      const [own, all] = [billed.get(debate) ?? 0, sum(billed.values())];
      if (own > this.caps.perDebate || all > this.caps.perRepo) {
        world.violate("billed tokens stay within the caps", `${own} for #${debate}, and ${all} for the repo`);
      }
    };
  }

  #recorded(): [number, number][] {
    const { clock, debates, schedule } = this.world;
    const listedUpTo = clock.now - (schedule.faults.some(({ kind }) => kind === "read lag") ? MAX_LAG_MS + 1000 : 0);
    return debates.map(({ number, chain }) => {
      const listed = chain.links.findLast(({ post, record }) => post.createdAt <= listedUpTo && record.snapshot);
      return [number, this.world.breakageOf(number) ? 0 : (listed?.record.snapshot?.tokens ?? 0)];
    });
  }
}
