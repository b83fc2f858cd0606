import { FORMATS, isFramed } from "../../debate/formats.ts";
import { type Entry, type Gap, type IssueDebate, memberOf, questionOf } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { quoteTitle } from "../../markdown/quote-inline.ts";
import { framingLists } from "../comments/hearing.ts";
import { SHORT_QUESTION } from "../comments/seating.ts";
import { exhibitList, precedentList } from "../evidence.ts";
import { catalogueFor } from "../languages/catalogue.ts";
import { bullets, dotted, joined, paragraphs, sentences, table } from "../markup.ts";
import { authorKind, nameOf, roleTitle, roundName, seatTitle } from "../names.ts";
import { outcomeSummary, succession } from "../outcome.ts";
import { concernList } from "../signoff.ts";
import { fit, inline, labelled, linkTo, some, type View } from "../view.ts";
import { tallyLine, votesCount } from "../votes.ts";
import { standing } from "./standing.ts";

const BOARD_LIMIT = 12_000;
const ON_BOARD = 300;
const NAME_IN_LINK = 30;

function rules(view: View): string {
  const { board, formats, terms } = view.words;
  const { settings, ownerId, source } = view.debate.snapshot;
  const hasRounds = !isFramed(view.debate.snapshot) && settings.rounds > 0;
  return dotted(
    `**${formats[settings.format]}**`,
    hasRounds && board.rounds(settings.rounds),
    votesCount(view) && board.votesDecide,
    hasRounds && settings.wordCap !== undefined && board.cap(settings.wordCap),
    settings.pace === "guided" && board.guided,
    labelled(view, terms.owner, nameOf(view, ownerId)),
    source && view.words.hearing.askedIn(`#${source.number}`),
  );
}

function seatTable(view: View): string {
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

function invitations(view: View): string {
  const { snapshot } = view.debate;
  if (snapshot.step.kind !== "joining") return "";
  const waiting = snapshot.invited.filter((id) => !seatedIds(snapshot).includes(id));
  return labelled(view, view.words.board.invited, some(view, waiting, (id) => nameOf(view, id)).join(", "));
}

function markOf({ words: { marks } }: View, entry: Entry | Gap): string {
  if (entry.type === "gap") return marks.gap(entry.missing);
  if (entry.type === "undone") return marks.undone;
  if (entry.type === "skipped") return marks.skipped;
  if (entry.type === "retracted") return marks.retracted;
  if (entry.type === "model_failed") return marks.failed;
  return entry.mark ? marks[entry.mark] : "";
}

function labelOf(view: View, entry: Entry | Gap): string {
  const { terms } = view.words;
  if (entry.type === "argued") return nameOf(view, entry.speakerId, NAME_IN_LINK);
  if ("actorId" in entry) return nameOf(view, entry.actorId, NAME_IN_LINK);
  if (entry.type === "asked") return terms.crossExamination;
  if (entry.type === "summarised") return terms.summary;
  if (entry.type === "ruled") return terms.ruling;
  return entry.type === "tallied" ? terms.fromRecord : "";
}

/** Every message of the round, or where room is short only its start and its marks. */
function roundLine(view: View, round: number, entries: (Entry | Gap)[]): string {
  const { words, room } = view;
  const title = round > 0 ? joined(", ", words.round(round), roundName(view, round)) : words.board.preparing;
  const aside = (mark: string): string => mark && `*(${mark})*`;
  if (!room.extras) {
    const start = entries.find((entry) => entry.type !== "gap" && entry.mark !== "deleted");
    const marks = [...new Set(entries.map((entry) => markOf(view, entry)))].filter(Boolean).slice(0, 5);
    return sentences(linkTo(view, title, start), aside(marks.join(", ")));
  }
  const links = entries.map((entry) => {
    const label = labelOf(view, entry);
    return sentences(label && linkTo(view, label, entry), aside(markOf(view, entry)));
  });
  return labelled(view, title, dotted(...links));
}

function roundList(view: View): string {
  const entries = view.debate.transcript.filter((entry) => entry.type !== "ended");
  const rounds = [...new Set(entries.map((entry) => entry.round))];
  return bullets(
    rounds.map((round) =>
      roundLine(
        view,
        round,
        entries.filter((entry) => entry.round === round),
      ),
    ),
  );
}

function board(view: View): string {
  const { debate, words } = view;
  // The issue's title stands right above the board.
  const isTitle =
    debate.title !== undefined && [debate.title, quoteTitle(debate.title)].includes(quoteTitle(questionOf(debate)));
  const question = !isTitle && inline(view, questionOf(debate), isFramed(debate.snapshot) ? 300 : SHORT_QUESTION);
  const head = debate.snapshot.outcome
    ? paragraphs(
        outcomeSummary(view),
        succession(view),
        standing(view),
        concernList(view, ON_BOARD),
        "---",
        question && `### ${question}`,
        rules(view),
      )
    : paragraphs(
        question && `## ⚖️ ${question}`,
        rules(view),
        succession(view),
        standing(view),
        concernList(view, ON_BOARD),
      );
  return paragraphs(
    head,
    isFramed(debate.snapshot) ? framingLists(view) : seatTable(view),
    invitations(view),
    tallyLine(view),
    roundList(view),
    exhibitList(view),
    precedentList(view),
    !debate.snapshot.outcome?.final && `<sub>${words.board.help}</sub>`,
  );
}

/** The debate at a glance. It mentions nobody, and the same state always gives the same text. */
export function renderBoard(debate: IssueDebate, now: number): string {
  const words = catalogueFor(debate.snapshot.settings.language);
  return fit(BOARD_LIMIT - 1, (room) => board({ debate, words, room, now }));
}
