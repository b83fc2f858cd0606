import { shorten } from "../../text/clean.ts";
import { type Actor, kindOf, type Profile, withoutPersona } from "../actor.ts";
import type { DebateEvent } from "../events.ts";
import { FORMATS, type Format, formatOf, type Role } from "../formats.ts";
import { CHARACTERS, MAX_INVITATIONS, MIN_SEATS } from "../limits.ts";
import type { CommandOf, Decided } from "../moves.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import { type Debate, memberOf } from "../state/debate.ts";
import { findSeat, roleOf, sameName, seatedIds } from "../state/seats.ts";
import type { Snapshot } from "../state/snapshot.ts";
import { newExhibits } from "./exhibiting.ts";
import { andThen, firstStep } from "./flow.ts";
import { addOrRemoveOption, takeOption, vacateOption } from "./options.ts";

export function maySteer({ ownerId }: Snapshot, actor: Actor): boolean {
  return actor.maintainer || actor.profile.id === ownerId;
}

export function freeRole(snapshot: Snapshot, wanted: Role | undefined): { role?: Role } | Refusal {
  const { format } = snapshot.settings;
  const { sides, maxSeats } = FORMATS[format];
  const taken = (role: Role): boolean => seatedIds(snapshot).some((id) => roleOf(snapshot, id) === role);
  if (wanted && wanted !== "moderator" && !sides) return { refused: "no_such_role", role: wanted, format };
  if (wanted) return taken(wanted) ? { refused: "full", role: wanted, limit: 1 } : { role: wanted };
  if (snapshot.seats.length >= maxSeats) return { refused: "full", limit: maxSeats };
  return { role: sides?.find((side) => !taken(side)) };
}

/** Two owners' agents often share a name, and neither can change it. The later one gets a number. */
function withUniqueName(debate: Debate, profile: Profile): Profile {
  const names = seatedIds(debate.snapshot).map((id) => memberOf(debate, id).name);
  let name = profile.name;
  for (let copy = 2; names.some((other) => sameName(other, name)); copy += 1) {
    name = `${shorten(profile.name, CHARACTERS.name - 3)}-${copy}`;
  }
  return { ...profile, name };
}

function takeFreeSeat(debate: Debate, profile: Profile, wanted?: Role, stance?: string): Decided {
  const free = freeRole(debate.snapshot, wanted);
  if (isRefusal(free)) return free;
  return [{ type: "joined", profile, role: free.role, stance: stance || undefined }];
}

interface SeatRules {
  take(debate: Debate, profile: Profile, wanted?: Role, stance?: string): Decided;
  vacate(debate: Debate, actorId: string, removed: boolean): Decided;
  changeOptions(debate: Debate, command: CommandOf<"option">): Decided;
}

const SEAT_RULES: Record<Format["seatKind"], SeatRules> = {
  member: {
    take: takeFreeSeat,
    vacate: (_debate, actorId, removed) => [{ type: "left", actorId, removed }],
    changeOptions: ({ snapshot }) => ({
      refused: "fixed_by_format",
      field: "option",
      format: snapshot.settings.format,
    }),
  },
  option: {
    take: (debate, profile, wanted, stance) =>
      wanted ? takeFreeSeat(debate, profile, wanted, stance) : takeOption(debate, profile, stance),
    vacate: vacateOption,
    changeOptions: addOrRemoveOption,
  },
};

function seatRulesOf({ snapshot }: Debate): SeatRules {
  return SEAT_RULES[formatOf(snapshot).seatKind];
}

export function takeSeat(debate: Debate, profile: Profile, wanted?: Role, stance?: string): Decided {
  if (seatedIds(debate.snapshot).includes(profile.id)) return { refused: "already_joined", name: profile.name };
  return seatRulesOf(debate).take(debate, withUniqueName(debate, profile), wanted, stance);
}

export function changeOptions(debate: Debate, command: CommandOf<"option">): Decided {
  return seatRulesOf(debate).changeOptions(debate, command);
}

export function join(debate: Debate, { by, role, stance }: CommandOf<"join">): Decided {
  const { snapshot } = debate;
  const { id } = by.profile;
  if (!maySteer(snapshot, by) && !snapshot.invited.includes(id) && !seatedIds(snapshot).includes(id)) {
    if (role === "moderator") return { refused: "moderator_seat_reserved" };
    if (snapshot.settings.join === "invited") return { refused: "not_invited" };
    if (snapshot.settings.joinNeedsWrite && kindOf(id) === "person") return { refused: "needs_write", to: "join" };
  }
  if (role || !snapshot.invited.includes(id)) return takeSeat(debate, by.profile, role, stance);
  // Where the invitation named no seat, the moderator's may be the last one.
  const isLastFree = !snapshot.moderatorId && snapshot.seats.length >= FORMATS[snapshot.settings.format].maxSeats;
  const offered = debate.invitedAs?.[id] ?? (!stance && isLastFree ? "moderator" : undefined);
  return takeSeat(debate, by.profile, offered, stance);
}

export function leave(debate: Debate, { by }: CommandOf<"leave">): Decided {
  if (!seatedIds(debate.snapshot).includes(by.profile.id)) return { refused: "not_seated" };
  return seatRulesOf(debate).vacate(debate, by.profile.id, false);
}

export function invite({ snapshot }: Debate, { profile, role }: CommandOf<"invite">): Decided {
  if (snapshot.invited.length >= MAX_INVITATIONS) {
    return { refused: "too_many", what: "invitations", limit: MAX_INVITATIONS };
  }
  const free = role && freeRole(snapshot, role);
  return free && isRefusal(free) ? free : [{ type: "invited", profile: withoutPersona(profile), role }];
}

export function remove(debate: Debate, { who }: CommandOf<"remove">): Decided {
  const { snapshot } = debate;
  const actorId = findSeat(debate, "who", who, [...new Set([...seatedIds(snapshot), ...snapshot.invited])]);
  return typeof actorId === "string" ? seatRulesOf(debate).vacate(debate, actorId, true) : actorId;
}

export function start(debate: Debate, { exhibits, code, houseModerator }: CommandOf<"start">): Decided {
  const { snapshot } = debate;
  const seated = snapshot.seats.length;
  if (seated < MIN_SEATS)
    return { refused: "too_few_seats", seated, needed: MIN_SEATS, noModel: snapshot.settings.noModel };
  const seating = houseModerator ? takeSeat(debate, houseModerator, "moderator") : [];
  const events: DebateEvent[] = [
    ...(isRefusal(seating) ? [] : seating),
    ...(code ? [{ type: "pinned", code } as const] : []),
    { type: "started", exhibits: newExhibits(debate, exhibits) },
  ];
  return andThen(snapshot, events, firstStep);
}
