import { kindOf } from "../../debate/actor.ts";
import type { EventOf } from "../../debate/events.ts";
import { commentUrl } from "../../debate/state/debate.ts";
import type { Snapshot } from "../../debate/state/snapshot.ts";
import { quote } from "../../markdown/quote.ts";
import { shorten } from "../../text/clean.ts";
import { checkList, packageLines, readingLine } from "../evidence.ts";
import { pointLists } from "../findings.ts";
import { layoutOf } from "../layouts.ts";
import { dotted, link, paragraphs } from "../markup.ts";
import { authorKind, boldName, boldProfile, seatAndName, seatWordsOf } from "../names.ts";
import { entryAt, labelled, linkTo, type View, whole } from "../view.ts";
import { votesCount } from "../votes.ts";
import { linkCitations } from "./cited-text.ts";
import { runList } from "./runs.ts";

/** The line that opens a speech: role, name, round, and whether an agent or a house model wrote it. */
export function byline(view: View, speech: EventOf<"argued" | "summarised">): string {
  const { words } = view;
  const answers = speech.type === "argued" ? speech.answers : undefined;
  return dotted(
    seatAndName(view, speech.speakerId),
    layoutOf(view).roundLabel(view, speech.round),
    speech.type === "summarised" && words.terms.summary,
    answers !== undefined && words.turn.answering(linkTo(view, words.turn.theQuestion, entryAt(view, answers))),
    authorKind(view, speech.speakerId),
  );
}

/** An argument cannot be taken back after a summary or a verdict, and Court's own models give those at once. */
function hasTimeToRetract({ retractable, step, moderatorId }: Snapshot, seq: number): boolean {
  const endsAtOnce = ["summary", "verdict"].includes(step.kind) && (!moderatorId || kindOf(moderatorId) === "house");
  return retractable?.seq === seq && !endsAtOnce;
}

export function argument(view: View, argued: EventOf<"argued">): string {
  const { words, debate } = view;
  const { source, overCap, speakerId, supportId } = argued;
  const { wordCap } = debate.snapshot.settings;
  const vote = supportId ?? (votesCount(view) ? speakerId : undefined);
  const backed = vote && seatWordsOf(view).backed(view, vote, speakerId);
  const { passage, listed } = source ? { listed: argued.checks } : linkCitations(view, argued);
  return paragraphs(
    source
      ? dotted(byline(view, argued), link(words.turn.recorded, commentUrl(debate.url, source.commentId)))
      : paragraphs(byline(view, argued), passage),
    overCap !== undefined && wordCap !== undefined && `⚠️ ${words.turn.overCap(overCap, wordCap)}`,
    source && hasTimeToRetract(debate.snapshot, argued.seq) && `<sub>${words.turn.howToRetract}</sub>`,
    checkList(view, listed),
    packageLines(view, argued.checks),
    runList(view, argued),
    labelled(view, votesCount(view) ? words.terms.vote : words.terms.backs, backed),
    readingLine(view, argued),
  );
}

export function summary(view: View, summarised: EventOf<"summarised">): string {
  const { findings } = summarised;
  return paragraphs(
    byline(view, summarised),
    whole(view, "text", summarised.text),
    pointLists(view, findings),
    findings.consensus && findings.unresolved.length === 0 && `🤝 ${view.words.turn.consensus}`,
  );
}

export function crossExamination(view: View, { by, seatIds, text }: EventOf<"asked">): string {
  const { words, room } = view;
  const asks = words.turn.asks(boldProfile(view, by), words.and(seatIds.map((id) => boldName(view, id))));
  return paragraphs(dotted(`**❓ ${words.terms.crossExamination}**`, asks), quote(shorten(text, room.characters)));
}
