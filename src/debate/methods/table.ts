import { type Format, formatOf } from "../formats.ts";
import type { Settings } from "../settings.ts";
import type { Snapshot } from "../state/snapshot.ts";
import { tally } from "./tally.ts";

export type MethodName = Settings["mode"] | NonNullable<Format["methodKind"]>;

/** How a debate comes to its decision. */
export interface DecisionMethod {
  /** Each argument carries a vote that counts, and that readers are shown. */
  seatsVote: boolean;
  /** A speaker is asked which seat it supports, whether or not that counts. */
  asksSupport: boolean;
  /** The seat that an argument backs, where models weigh that as part of the argument. */
  backingIn(argument: { supportId?: string }): string | undefined;
  hasConsensus(snapshot: Snapshot): boolean;
  /** The seat whose option every advocate backs, so that the moderator has no dispute to settle. */
  uncontested(snapshot: Snapshot): string | undefined;
  /** Whether the rounds that remain are not needed. */
  endsEarly(snapshot: Snapshot): boolean;
  /** The seats that take no part after the first round. */
  dropouts(snapshot: Snapshot): string[];
  /** Whether what was argued still gets a verdict after a round in which nobody spoke. */
  outlastsSilence(snapshot: Snapshot): boolean;
  /** What stands whatever the moderator says. Undefined where the moderator decides. */
  fixedOutcome(snapshot: Snapshot): { winnerId: string | undefined; consensus: boolean } | undefined;
  /** Whether there is a decision to propose when nobody rules. */
  decidesUnaided(snapshot: Snapshot): boolean;
}

const hasVotes = ({ votes }: Snapshot): boolean => Object.keys(votes).length > 0;
const isUnanimous = (snapshot: Snapshot): boolean => tally(snapshot).unanimous;

const moderator: DecisionMethod = {
  seatsVote: false,
  asksSupport: false,
  backingIn: () => undefined,
  hasConsensus: ({ round }) => round.agreed,
  uncontested: () => undefined,
  endsEarly: (snapshot) => !formatOf(snapshot).fixed && snapshot.round.agreed,
  dropouts: () => [],
  // Models that fail late in a debate should not void the rounds already argued.
  outlastsSilence: (snapshot) => Boolean(snapshot.round.modelFailed) && hasVotes(snapshot),
  fixedOutcome: () => undefined,
  decidesUnaided: () => false,
};

/** The seats' votes decide, and the moderator only words the outcome. */
const hybrid: DecisionMethod = {
  ...moderator,
  seatsVote: true,
  asksSupport: true,
  hasConsensus: isUnanimous,
  endsEarly: isUnanimous,
  fixedOutcome(snapshot) {
    const { winnerId, unanimous } = tally(snapshot);
    return { winnerId, consensus: unanimous };
  },
  decidesUnaided: hasVotes,
};

/** Advocates back an option. That tells when the arguing is over, and the moderator still decides. */
const backing: DecisionMethod = {
  ...moderator,
  asksSupport: true,
  backingIn: ({ supportId }) => supportId,
  uncontested(snapshot) {
    const { unanimous, votes, winnerId } = tally(snapshot);
    return unanimous && votes.length === snapshot.seats.length ? winnerId : undefined;
  },
  // With one option left standing, there is nothing to rebut.
  endsEarly: (snapshot) => snapshot.round.number > 0 && tally(snapshot).standings.length <= 1,
  dropouts: ({ seats, votes }) => seats.map(({ id }) => id).filter((id) => !votes[id]),
  outlastsSilence: hasVotes,
};

const METHODS: Record<MethodName, DecisionMethod> = { moderator, hybrid, backing };

export function methodNameOf(snapshot: Pick<Snapshot, "settings">): MethodName {
  return formatOf(snapshot).methodKind ?? snapshot.settings.mode;
}

export function methodOf(snapshot: Pick<Snapshot, "settings">): DecisionMethod {
  return METHODS[methodNameOf(snapshot)];
}
