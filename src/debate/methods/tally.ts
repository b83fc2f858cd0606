import type { Snapshot } from "../state/snapshot.ts";

export interface Tally {
  /** In seat order. A seat that has not spoken has no vote. */
  votes: { voterId: string; supportsId: string }[];
  /** Seats with any support, most first. */
  standings: { seatId: string; count: number }[];
  /** At least two voters, all backing one seat. */
  unanimous: boolean;
  /** The sole leader. */
  winnerId?: string;
}

export function tally({ seats, votes: cast }: Pick<Snapshot, "seats" | "votes">): Tally {
  const votes = seats.flatMap(({ id }) => (cast[id] ? [{ voterId: id, supportsId: cast[id] }] : []));
  const standings = seats
    .map(({ id }) => ({ seatId: id, count: votes.filter((vote) => vote.supportsId === id).length }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const [first, second] = standings;
  return {
    votes,
    standings,
    unanimous: votes.length >= 2 && standings.length === 1,
    winnerId: first?.count === second?.count ? undefined : first?.seatId,
  };
}
