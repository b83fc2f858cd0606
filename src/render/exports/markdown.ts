import { type Entry, type Gap, type IssueDebate, memberOf, urlOf } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { statusOf } from "../../debate/state/standing.ts";
import { forFile } from "../../markdown/for-file.ts";
import { MARKER_LINE } from "../../markdown/passage.ts";
import { quote } from "../../markdown/quote.ts";
import { followUpText } from "../comments/answering-back.ts";
import { argument, crossExamination, summary } from "../comments/speech.ts";
import { ruling, verdictFromRecord } from "../comments/verdict.ts";
import { exhibitList, precedentList } from "../evidence.ts";
import { catalogueOf } from "../languages/catalogue.ts";
import { bullets, dotted, link, paragraphs, utc } from "../markup.ts";
import { authorKind, roundTitle, seatAndName } from "../names.ts";
import { closing } from "../outcome.ts";
import { messageText } from "../plain.ts";
import { inline, labelled, type Room, type View } from "../view.ts";
import { type Whereabouts, withoutLocalLinks } from "./local-links.ts";

const UNLIMITED: Room = { extras: true, characters: Number.POSITIVE_INFINITY, items: Number.POSITIVE_INFINITY };

/** The whole debate as one document, worded like its comments but with nothing cut. */
export function exportMarkdown(debate: IssueDebate, where: Whereabouts = {}): string {
  const { snapshot, transcript, lastWord } = debate;
  const words = catalogueOf(debate);
  const view: View = { debate, words, room: UNLIMITED, isExport: true, now: lastWord?.at ?? debate.createdAt };
  const seats = seatedIds(snapshot).map((id) =>
    dotted(seatAndName(view, id), authorKind(view, id), inline(view, memberOf(debate, id).stance ?? "")),
  );
  const messages = transcript.map((entry, index) =>
    paragraphs(
      entry.round > (transcript[index - 1]?.round ?? 0) ? `## ${roundTitle(view, entry.round)}` : "---",
      message(view, entry).replace(MARKER_LINE, ""),
      dotted(link(utc(entry.at), urlOf(debate, entry)), entry.mark && words.marks[entry.mark]),
    ),
  );
  const text = paragraphs(
    `# ${inline(view, debate.question)}`,
    dotted(link(words.formats[snapshot.settings.format], debate.url), statusOf(snapshot), utc(debate.createdAt)),
    labelled(view, words.terms.owner, inline(view, memberOf(debate, snapshot.ownerId).name)),
    debate.description && quote(debate.description),
    bullets(seats),
    exhibitList(view),
    precedentList(view),
    ...messages,
    lastWord && closing(view, lastWord),
  );
  return `${withoutLocalLinks(forFile(text), debate, { ...where, folder: undefined })}\n`;
}

function message(view: View, entry: Entry | Gap): string {
  const text = messageText(view.debate, entry);
  switch (entry.type) {
    case "argued":
      return argument(view, { ...entry, text, source: undefined });
    case "summarised":
      return summary(view, entry);
    case "ruled":
      return ruling(view, entry);
    case "tallied":
      return verdictFromRecord(view, entry);
    case "answered":
    case "answer_failed":
      // It has two passages, the question and the answer.
      return followUpText(view, entry).replace(MARKER_LINE, "");
    case "asked":
      return crossExamination(view, entry);
    default:
      return inline(view, text);
  }
}
