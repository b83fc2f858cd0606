import { isFollowUp } from "../../debate/events.ts";
import { type Entry, type Gap, type IssueDebate, questionOf } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { quoteTitle } from "../../markdown/quote-inline.ts";
import { exhibitList, precedentList } from "../evidence.ts";
import { layoutOf } from "../layouts.ts";
import { bullets, dotted, joined, paragraphs, sentences } from "../markup.ts";
import { nameOf, roundName } from "../names.ts";
import { outcomeSummary, succession } from "../outcome.ts";
import { concernList } from "../signoff.ts";
import { fit, inline, labelled, linkTo, some, type View, viewOf } from "../view.ts";
import { tallyLine, votesCount } from "../votes.ts";
import { standing } from "./standing.ts";

const BOARD_LIMIT = 12_000;
const ON_BOARD = 300;
const NAME_IN_LINK = 30;

function rules(view: View): string {
  const { board, formats, terms } = view.words;
  const { settings, ownerId, source } = view.debate.snapshot;
  const rounds = layoutOf(view).roundsShown(settings);
  return dotted(
    `**${formats[settings.format]}**`,
    rounds > 0 && board.rounds(rounds),
    votesCount(view) && board.votesDecide,
    rounds > 0 && settings.wordCap !== undefined && board.cap(settings.wordCap),
    settings.pace === "guided" && board.guided,
    labelled(view, terms.owner, nameOf(view, ownerId)),
    source && view.words.hearing.askedIn(`#${source.number}`),
  );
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
  const entries = view.debate.transcript.filter((entry) => entry.type !== "ended" && !isFollowUp(entry));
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
  const question = !isTitle && inline(view, questionOf(debate), layoutOf(view).questionLength);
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
    layoutOf(view).seats(view),
    invitations(view),
    tallyLine(view),
    layoutOf(view).rounds(view, roundList(view)),
    exhibitList(view),
    precedentList(view),
    !debate.snapshot.outcome?.final && `<sub>${words.board.help}</sub>`,
  );
}

/** The debate at a glance. It mentions nobody, and the same state always gives the same text. */
export function renderBoard(debate: IssueDebate, now: number): string {
  return fit(BOARD_LIMIT - 1, (room) => board(viewOf(debate, { room, now })));
}
