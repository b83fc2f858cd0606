import type { Debate, IssueDebate } from "../../debate/state/debate.ts";
import { isHeardByHouse, plannedWork } from "../../debate/state/pending-work.ts";
import { githubNow } from "../../github/transport/clock.ts";
import {
  costOfHearing,
  type HearingCost,
  type HearingSize,
  sizeOfExhibits,
  USUAL_ANSWER_TOKENS,
} from "../../models/cost.ts";
import { DAY_SEC } from "../../text/durations.ts";

/** A hearing that was admitted, but whose first record was never written, gives its tokens back after this long. */
const OPENING_MS = 300_000;

/** Whose caps tokens count against. */
export interface Spender {
  repo: string;
  /** The issue's number, or 0 while it has none. */
  debate: number;
  ownerId: string;
  byStranger?: boolean;
}

export function spenderOf(repo: string, { number, snapshot }: Debate & { number?: number }): Spender {
  return { repo, debate: number ?? 0, ownerId: snapshot.ownerId, byStranger: snapshot.byStranger };
}

/** The tokens that one hearing needs to reach its ruling. They shrink as it goes on. */
export class Reservation {
  spender: Spender;
  expiresAt = githubNow() + OPENING_MS;
  /** False while it waits for a person. */
  isRunning = true;
  /** The longest answer that its models have given to this process. */
  longestAnswer: number | undefined;
  /** For each turn in flight, the tokens that it was given for look-ups and has not spent. */
  readonly grants = new Set<() => number>();
  size: HearingSize;
  #debate: Debate;

  constructor(spender: Spender, debate: Debate, size: HearingSize) {
    this.spender = spender;
    this.size = size;
    this.#debate = debate;
  }

  get cost(): HearingCost {
    return costOfHearing(this.#debate, { ...this.size, answer: Math.max(this.size.answer, this.longestAnswer ?? 0) });
  }

  get granted(): number {
    return [...this.grants].reduce((sum, unspent) => sum + unspent(), 0);
  }

  follow(debate: IssueDebate): void {
    this.#debate = debate;
    this.spender = spenderOf(this.spender.repo, debate);
    this.isRunning = plannedWork(debate.snapshot).length > 0;
    // One that has stood still for longer than the caps look back must not keep others out.
    this.expiresAt = (debate.snapshot.clock?.at ?? githubNow()) + DAY_SEC * 1000;
  }
}

function requestKey(repo: string, askedIn: number, { snapshot, question }: Debate): string {
  return JSON.stringify([repo, askedIn, snapshot.ownerId, question]);
}

/** The reservations of every unfinished hearing. They are derived from the records, so a restart makes them again. */
export class Reservations {
  readonly #byKey = new Map<string, Reservation>();
  /** Those that this process admitted. */
  readonly #admitted = new WeakSet<Reservation>();

  all(): Reservation[] {
    for (const [key, { expiresAt }] of this.#byKey) if (expiresAt <= githubNow()) this.#byKey.delete(key);
    return [...this.#byKey.values()];
  }

  of(repo: string, number: number): Reservation | undefined {
    return this.#byKey.get(`${repo} ${number}`);
  }

  wasAdmittedHere(reservation: Reservation): boolean {
    return this.#admitted.has(reservation);
  }

  /** For a hearing that has no record yet. `askedIn` is the issue where it was asked for, or 0. */
  add(repo: string, askedIn: number, debate: Debate, size: HearingSize): void {
    const reservation = new Reservation(spenderOf(repo, debate), debate, size);
    this.#admitted.add(reservation);
    this.#byKey.set(requestKey(repo, askedIn, debate), reservation);
  }

  /** Takes back what `add` set aside for the same request, and returns it. */
  withdraw(repo: string, askedIn: number, debate: Debate): Reservation | undefined {
    const key = requestKey(repo, askedIn, debate);
    const reservation = this.#byKey.get(key);
    this.#byKey.delete(key);
    return reservation;
  }

  /** Follows an issue as it is read or written. */
  note(repo: string, number: number, debate: IssueDebate | undefined): void {
    const key = `${repo} ${number}`;
    if (!debate || !isHeardByHouse(debate.snapshot)) return void this.#byKey.delete(key);
    const { outcome, source, seats, held } = debate.snapshot;
    const reservation =
      this.#byKey.get(key) ??
      this.withdraw(repo, source?.number ?? number, debate) ??
      this.withdraw(repo, 0, debate) ??
      new Reservation(spenderOf(repo, debate), debate, {
        exhibits: sizeOfExhibits([]),
        discussion: 0,
        answer: USUAL_ANSWER_TOKENS,
      });
    // A hearing that is stuck before its framing keeps no tokens. With a wrong model key, such hearings would reserve them all.
    if (outcome || (held && seats.length === 0)) return void this.#byKey.delete(key);
    reservation.follow(debate);
    this.#byKey.set(key, reservation);
  }
}
