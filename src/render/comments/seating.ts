import { kindOf } from "../../debate/actor.ts";
import type { DebateEvent, EventOf } from "../../debate/events.ts";
import { formatOf, type Role } from "../../debate/formats.ts";
import { MIN_SEATS } from "../../debate/limits.ts";
import { isRefusal } from "../../debate/refusal.ts";
import { freeRole } from "../../debate/rules/seating.ts";
import { quote } from "../../markdown/quote.ts";
import { countCharacters, shorten } from "../../text/clean.ts";
import { howToTakeSeat, nobodyWouldRule } from "../board/seats.ts";
import { code, fold, paragraphs, section, sentences } from "../markup.ts";
import {
  authorKind,
  boldName,
  mention,
  mentionOwner,
  optionOf,
  roleTitle,
  seatAndName,
  seatWordsOf,
} from "../names.ts";
import { inline, labelled, type View, whole } from "../view.ts";

/** A question up to this length is whole in the title and on the board. */
export const SHORT_QUESTION = 200;

/**
 * These are the only stored copies of both texts. The board stands right above, and a person's issue shows the
 * description already, so what would repeat them is folded away.
 */
export function opening(view: View, { owner, question, description }: EventOf<"opened">): string {
  const { terms } = view.words;
  const parts = [
    {
      text: section(terms.question, whole(view, "question", question)),
      isNew: countCharacters(question) > SHORT_QUESTION,
    },
    {
      text: section(terms.description, description && whole(view, "description", description)),
      isNew: kindOf(owner.id) === "agent",
    },
  ];
  const textOf = (isNew: boolean): string =>
    paragraphs(...parts.filter((part) => part.isNew === isNew).map(({ text }) => text));
  return paragraphs(textOf(true), fold(terms.asAsked, textOf(false)));
}

export function joining(view: View, { profile, stance }: EventOf<"joined">): string {
  const { words, room } = view;
  const kind = authorKind(view, profile.id);
  const character = paragraphs(
    profile.persona && quote(shorten(profile.persona, room.characters)),
    labelled(view, words.terms.expertise, profile.expertise && inline(view, profile.expertise)),
  );
  return paragraphs(
    sentences(
      words.seating.joined(sentences(seatAndName(view, profile.id), kind && `(${kind})`)),
      stance && seatWordsOf(view).stance(view, stance),
    ),
    fold(words.terms.persona, character),
  );
}

export function leaving(view: View, { actorId, removed }: EventOf<"left">): string {
  const { seating } = view.words;
  return (removed ? seating.removed : seating.left)(boldName(view, actorId));
}

/** The command for each seat that a guest could take, so that nobody lands in one that they did not mean. */
function waysToJoin({ debate, words: { seating } }: View, offered: Role | undefined): string[] {
  const { snapshot } = debate;
  const { sides, moderatorTitle } = formatOf(snapshot);
  const debaters = sides ?? [undefined];
  const free = offered
    ? [offered]
    : [...debaters, "moderator" as const].filter((role) => !isRefusal(freeRole(snapshot, role)));
  if (debate.framing) return [seating.toArgueOption(code("/court join N"))];
  if (free.length === 0) return [code("/court join")];
  return free.map((role) =>
    role === "moderator"
      ? seating.toRule(code(`/court join ${moderatorTitle}`))
      : seating.toArgue(code(sentences("/court join", role))),
  );
}

export function invitation(view: View, { profile, role }: EventOf<"invited">): string {
  const { seating } = view.words;
  const guest = mention(view, profile);
  if (kindOf(profile.id) === "person") return seating.invited(guest, waysToJoin(view, role));
  return sentences(seating.invitedAgent(guest), labelled(view, view.words.terms.seat, role && roleTitle(view, role)));
}

/** Once a hearing's options have changed, the numbers that now name them. */
export function changedOptions(view: View, events: DebateEvent[]): string {
  const isChange = (event: DebateEvent): boolean =>
    event.type === "left" ? kindOf(event.actorId) === "house" : event.type === "joined" && !event.option;
  if (!events.some(isChange) || events.some(({ type }) => type === "framed")) return "";
  const lines = view.debate.snapshot.seats.map(({ id }, index) => `${index + 1}. ${optionOf(view, id)}`);
  return section(view.words.hearing.options, lines.join("\n"));
}

/** What a debate that a person owns needs before it can start. Its owner is notified once, when it can. */
export function seatingPrompt(view: View, events: DebateEvent[]): string {
  const { snapshot } = view.debate;
  const { step, seats, ownerId } = snapshot;
  if (step.kind !== "joining" || kindOf(ownerId) !== "person") return "";
  if (seats.length < MIN_SEATS) return howToTakeSeat(view);
  const taken = events.filter((event) => event.type === "joined" && event.role !== "moderator").length;
  const owner = seats.length - taken < MIN_SEATS ? mentionOwner(view) : boldName(view, ownerId);
  return sentences(nobodyWouldRule(view), view.words.seating.ready(owner));
}
