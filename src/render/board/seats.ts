import { FORMATS } from "../../debate/formats.ts";
import { memberOf } from "../../debate/state/debate.ts";
import { code, paragraphs, sentences, table } from "../markup.ts";
import { authorKind, boldName, nameOf, roleTitle, seatTitle } from "../names.ts";
import { inline, type View } from "../view.ts";
import { votesCount } from "../votes.ts";

export function howToTakeSeat({ debate, words: { board } }: View): string {
  const { settings, seats } = debate.snapshot;
  const { sides, maxSeats } = FORMATS[settings.format];
  if (seats.length >= maxSeats) return "";
  const free = sides?.filter((side) => !seats.some((seat) => seat.side === side)) ?? [undefined];
  const commands = free.map((side) => code(sentences("/court join", side, "STANCE")));
  const limit = settings.join === "invited" ? board.byInvitation : settings.joinNeedsWrite && board.needsWrite;
  return sentences(board.howToJoin(commands), limit);
}

export function nobodyWouldRule(view: View): string {
  const { moderatorId, settings } = view.debate.snapshot;
  if (moderatorId || !settings.noModel || votesCount(view)) return "";
  return view.words.board.nobodyWouldRule(code(`/court join ${FORMATS[settings.format].moderatorTitle}`));
}

export function howToJoin(view: View): string {
  const owner = boldName(view, view.debate.snapshot.ownerId);
  const { board } = view.words;
  return paragraphs(
    `**${board.open}**`,
    sentences(howToTakeSeat(view), nobodyWouldRule(view), board.howToStart(owner)),
  );
}

export function seatTable(view: View): string {
  const { debate, words } = view;
  const { snapshot } = debate;
  const row = (id: string): string[] => {
    const kind = authorKind(view, id);
    const stance = inline(view, memberOf(debate, id).stance ?? "", 200);
    return [seatTitle(view, id), sentences(nameOf(view, id), kind && `(${kind})`), stance];
  };
  const sideRows = FORMATS[snapshot.settings.format].sides?.map((side) => {
    const seat = snapshot.seats.find((taken) => taken.side === side);
    return seat ? row(seat.id) : [roleTitle(view, side), `*${words.board.free}*`, ""];
  });
  const rows = sideRows ?? snapshot.seats.map((seat) => row(seat.id));
  const empty = [
    roleTitle(view, "moderator"),
    `*${snapshot.settings.noModel ? words.board.free : words.board.freeOrHouse}*`,
    "",
  ];
  const moderator = snapshot.moderatorId
    ? [row(snapshot.moderatorId)]
    : snapshot.step.kind === "joining"
      ? [empty]
      : [];
  return table([words.terms.seat, words.terms.who, words.terms.stance], [...rows, ...moderator]);
}
