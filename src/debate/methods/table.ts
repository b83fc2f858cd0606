import type { Settings } from "../settings.ts";
import type { Snapshot } from "../state/snapshot.ts";
import { tally } from "./tally.ts";

/** How a debate comes to its decision. */
export interface DecisionMethod {
  /** Each argument carries a vote that counts, and that readers are shown. */
  seatsVote: boolean;
  hasConsensus(snapshot: Snapshot): boolean;
  /** What stands whatever the moderator says. Undefined where the moderator decides. */
  fixedOutcome(snapshot: Snapshot): { winnerId: string | undefined; consensus: boolean } | undefined;
  /** Whether there is a decision to propose when nobody rules. */
  decidesUnaided(snapshot: Snapshot): boolean;
}

const METHODS: Record<Settings["mode"], DecisionMethod> = {
  moderator: {
    seatsVote: false,
    hasConsensus: ({ round }) => round.agreed,
    fixedOutcome: () => undefined,
    decidesUnaided: () => false,
  },
  hybrid: {
    seatsVote: true,
    hasConsensus: (snapshot) => tally(snapshot).unanimous,
    fixedOutcome(snapshot) {
      const { winnerId, unanimous } = tally(snapshot);
      return { winnerId, consensus: unanimous };
    },
    decidesUnaided: ({ votes }) => Object.keys(votes).length > 0,
  },
};

export function methodOf({ settings }: Pick<Snapshot, "settings">): DecisionMethod {
  return METHODS[settings.mode];
}
