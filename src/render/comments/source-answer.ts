import { type IssueDebate, questionOf, urlOf, verdictOf } from "../../debate/state/debate.ts";
import { quote } from "../../markdown/quote.ts";
import { withHeadline } from "../../markdown/quote-additions.ts";
import { shorten } from "../../text/clean.ts";
import { commitJudged } from "../evidence.ts";
import { catalogueFor } from "../languages/catalogue.ts";
import { link, paragraphs } from "../markup.ts";
import { inMarkdown } from "../names.ts";
import { noticeText } from "../notices.ts";
import { inline, labelled, type Room, type View } from "../view.ts";
import { rulingBody } from "./hearing.ts";

const IN_ANSWER = { decision: 600, reason: 300 };

/** What a hearing's source is told at the end: the head of the ruling, and a link. */
export function hearingAnswer(hearing: IssueDebate, room: Room): string {
  const words = catalogueFor(hearing.snapshot.settings.language);
  const view: View = { debate: hearing, words, room, now: hearing.createdAt };
  const verdict = verdictOf(hearing);
  const last = verdict ?? hearing.transcript.findLast((entry) => entry.type === "ended");
  const where = link(`#${hearing.number}`, last ? urlOf(hearing, last) : hearing.url);
  const heading = `**⚖️ ${inline(view, questionOf(hearing), 300)}**`;
  if (verdict?.type !== "ruled") {
    const why =
      last?.type === "ended"
        ? noticeText(inMarkdown(view), last)
        : last?.type === "tallied" && words.verdict.absences[last.absence];
    return paragraphs(heading, why, words.hearing.noAnswer(where));
  }
  const { text, findings } = verdict;
  return paragraphs(
    heading,
    withHeadline(quote(shorten(text, Math.min(IN_ANSWER.decision, room.characters)))),
    rulingBody(view, findings, IN_ANSWER.reason),
    labelled(view, words.terms.conditions, findings.conditions && inline(view, findings.conditions, IN_ANSWER.reason)),
    hearing.movedHead && commitJudged(view),
    words.hearing.readRuling(where),
  );
}
