import { shorten } from "../../text/clean.ts";
import { kindOf } from "../actor.ts";
import { formatOf, type Role } from "../formats.ts";
import type { Refusal } from "../refusal.ts";
import { type Debate, memberOf } from "./debate.ts";
import type { Snapshot } from "./snapshot.ts";

const ROLE_WORDS: Record<string, Role> = {
  proponent: "proponent",
  opponent: "opponent",
  moderator: "moderator",
  arbitrator: "moderator",
};

export function roleNamed(word: string): Role | undefined {
  const key = word.toLowerCase();
  return Object.hasOwn(ROLE_WORDS, key) ? ROLE_WORDS[key] : undefined;
}

export function sameName(a: string, b: string): boolean {
  const fold = (name: string): string => name.normalize("NFKC").toLowerCase().replace(/^@/, "");
  return fold(a) === fold(b);
}

/** Everyone in a seat, the moderator last. */
export function seatedIds({ seats, moderatorId }: Snapshot): string[] {
  return [...seats.map((seat) => seat.id), ...(moderatorId ? [moderatorId] : [])];
}

export function roleOf({ seats, moderatorId }: Snapshot, id: string): Role | undefined {
  return id === moderatorId ? "moderator" : seats.find((seat) => seat.id === id)?.side;
}

/** From 1; 0 for someone with no debater's seat. */
export function seatNumberOf({ seats }: Snapshot, id: string): number {
  return seats.findIndex((seat) => seat.id === id) + 1;
}

/** Finds WHO among `candidates`. Id, number and role come before names, which a seat's holder chooses. */
export function findSeat(
  debate: Debate,
  field: string,
  who: string,
  candidates: string[] = debate.snapshot.seats.map((seat) => seat.id),
): string | Refusal {
  const { snapshot } = debate;
  const role = roleNamed(who.replace(/^@/, ""));
  const stances = candidates.map((id) => memberOf(debate, id).stance);
  // Typed as WHO, a stance has lost its closing stop.
  const bare = (text: string): string => text.replace(/[.!]+$/, "");
  const standingFor = candidates.filter((id, index) => sameName(bare(stances[index] ?? id), bare(who)));
  const tests: ((id: string) => boolean)[] = [
    (id) => id === who,
    (id) => /^#?[1-9]\d?$/.test(who) && seatNumberOf(snapshot, id) === Number(who.replace("#", "")),
    (id) => role !== undefined && roleOf(snapshot, id) === role,
    (id) => sameName(memberOf(debate, id).name, who),
    (id) => sameName(memberOf(debate, id).login ?? id, who),
    (id) =>
      formatOf(snapshot).seatKind === "option" &&
      [memberOf(debate, id).stance ?? id, `option ${seatNumberOf(snapshot, id)}`].some((option) =>
        sameName(option, who),
      ),
    (id) => standingFor.length === 1 && standingFor[0] === id,
  ];
  const [found] = tests.flatMap((test) => candidates.filter(test));
  const seats = candidates.map((id) => memberOf(debate, id).name);
  return found ?? { refused: "no_such_seat", field, who: shorten(who, 100), seats, stances };
}

/** Whether everyone who steers or speaks was let in by someone who can read a private repository. */
export function isAmongTrusted(snapshot: Snapshot): boolean {
  const isTrusted = (id: string): boolean => kindOf(id) !== "agent" || snapshot.invited.includes(id);
  return kindOf(snapshot.ownerId) === "person" && seatedIds(snapshot).every(isTrusted);
}
