import { kindOf, type Profile } from "../debate/actor.ts";
import { FORMATS, isFramed, type Role, roundOf } from "../debate/formats.ts";
import { advocateNumberOf } from "../debate/personas.ts";
import { memberOf } from "../debate/state/debate.ts";
import { roleOf, seatNumberOf } from "../debate/state/seats.ts";
import { dotted, sentences } from "./markup.ts";
import type { Telling } from "./notices.ts";
import { inline, type Page, type View } from "./view.ts";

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
  const title = role === "moderator" ? FORMATS[debate.snapshot.settings.format].moderatorTitle : role;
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
  const title = isFramed(snapshot) ? view.words.hearing.option(seat) : view.words.seat(seat);
  return `${icon ? inline(view, icon, 16) : ICONS.seat} ${title}`;
}

export function seatAndName(view: View, id: string): string {
  const [title, name] = [seatTitle(view, id), nameOf(view, id)];
  if (isFramed(view.debate.snapshot) && seatNumberOf(view.debate.snapshot, id) > 0) {
    return `**${dotted(title, optionOf(view, id), !advocateNumberOf(id) && name)}**`;
  }
  return `**${title.endsWith(` ${name}`) ? title : dotted(title, name)}**`;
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
