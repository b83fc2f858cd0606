import { kindOf, type Profile } from "../debate/actor.ts";
import { type Format, formatOf, type Role, roundOf } from "../debate/formats.ts";
import { advocateNumberOf } from "../debate/personas.ts";
import { memberOf } from "../debate/state/debate.ts";
import { roleOf, seatNumberOf } from "../debate/state/seats.ts";
import { dotted, sentences } from "./markup.ts";
import type { Telling } from "./notices.ts";
import { inline, labelled, type Page, type View } from "./view.ts";

const ICONS: Record<Role | "seat", string> = { proponent: "🟢", opponent: "🔴", moderator: "⚖️", seat: "💬" };
const LOGIN = /^\w[\w-]*$/;

export function nameOf(view: View, id: string, most?: number): string {
  const { name, stance } = memberOf(view.debate, id);
  return advocateNumberOf(id) && stance
    ? view.words.hearing.advocate(inline(view, stance, most))
    : inline(view, name, most);
}

/** In a hearing, what a seat stands for. */
export function optionOf(view: View, id: string, most = 200): string {
  return inline(view, memberOf(view.debate, id).stance ?? "", most);
}

export function boldName(view: View, id: string): string {
  return `**${nameOf(view, id)}**`;
}

/** By the name that an event recorded, for someone who need not be a member of the debate. */
export function boldProfile(page: Page, { name }: Pick<Profile, "name">): string {
  return `**${inline(page, name)}**`;
}

/** Notifies a person. Anyone else is only named. */
export function mention(page: Page, profile: Profile): string {
  const { id, login } = profile;
  return kindOf(id) === "person" && login && LOGIN.test(login) ? `@${login}` : boldProfile(page, profile);
}

export function mentionOwner(view: View): string {
  return mention(view, memberOf(view.debate, view.debate.snapshot.ownerId));
}

export function roleTitle({ debate, words }: View, role: Role): string {
  const title = role === "moderator" ? formatOf(debate.snapshot).moderatorTitle : role;
  return `${ICONS[role]} ${words.roles[title]}`;
}

/** "🟢 Proponent", or "💬 Seat 2" where seats are alike. Empty for someone who holds no seat. */
export function seatTitle(view: View, id: string): string {
  const { snapshot } = view.debate;
  const role = roleOf(snapshot, id);
  if (role) return roleTitle(view, role);
  const seat = seatNumberOf(snapshot, id);
  if (seat === 0) return "";
  const { icon } = memberOf(view.debate, id);
  return `${icon ? inline(view, icon, 16) : ICONS.seat} ${seatWordsOf(view).title(view, seat)}`;
}

export function seatAndName(view: View, id: string): string {
  const isDebater = seatNumberOf(view.debate.snapshot, id) > 0;
  return `**${(isDebater ? seatWordsOf(view).heading : titleAndName)(view, id)}**`;
}

function titleAndName(view: View, id: string): string {
  const [title, name] = [seatTitle(view, id), nameOf(view, id)];
  return title.endsWith(` ${name}`) ? title : dotted(title, name);
}

/** How a debater's seat is spoken of. */
interface SeatWords {
  title(view: View, seat: number): string;
  heading(view: View, id: string): string;
  /** What one favours in favouring the seat. */
  standsFor(view: View, id: string): string;
  /** What an argument is shown to back. */
  backed(view: View, id: string, speakerId: string): string;
  /** The stance of someone who joins, unless the heading has it already. */
  stance(view: View, stance: string): string;
}

const SEAT_WORDS: Record<Format["seatKind"], SeatWords> = {
  member: {
    title: ({ words }, seat) => words.seat(seat),
    heading: titleAndName,
    standsFor: nameOf,
    backed: (view, id) => nameOf(view, id),
    stance: (view, stance) => labelled(view, view.words.terms.stance, inline(view, stance)),
  },
  option: {
    title: ({ words }, seat) => words.hearing.option(seat),
    heading: (view, id) => dotted(seatTitle(view, id), optionOf(view, id), !advocateNumberOf(id) && nameOf(view, id)),
    standsFor: optionOf,
    // An advocate backs its own option as a matter of course.
    backed: (view, id, speakerId) => (id === speakerId ? "" : optionOf(view, id)),
    stance: () => "",
  },
};

export function seatWordsOf({ debate }: View): SeatWords {
  return SEAT_WORDS[formatOf(debate.snapshot).seatKind];
}

/** Says when the words are not a person's. */
export function authorKind(view: View, id: string): string {
  const kind = kindOf(id);
  if (kind === "person") return "";
  const { model } = memberOf(view.debate, id);
  return sentences(view.words.kinds[kind], model && inline(view, model, 100));
}

export function roundName({ debate, words }: View, round: number): string {
  return words.roundNames[roundOf(debate.snapshot.settings.format, round).name];
}

export function roundTitle(view: View, round: number): string {
  return dotted(view.words.roundOf(round, view.debate.snapshot.settings.rounds), roundName(view, round));
}

export function inMarkdown(view: View): Telling {
  return { ...view, name: (id) => boldName(view, id), show: (text) => inline(view, text) };
}
