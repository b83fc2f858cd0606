import type { FollowUpEvent } from "../../debate/events.ts";
import { withoutKeys } from "../../debate/limits.ts";
import { bearingOf } from "../../debate/rules/answering-back.ts";
import type { Findings } from "../../debate/ruling.ts";
import { checkList, packageLines, readingLine, sourceLink } from "../evidence.ts";
import { code, codeBlock, dotted, paragraphs, sentences } from "../markup.ts";
import { inMarkdown, mention } from "../names.ts";
import { noticeText } from "../notices.ts";
import { onlyLinked } from "../only-linked.ts";
import { type Page, type View, whole } from "../view.ts";
import { linkCitations } from "./cited-text.ts";
import { runList } from "./runs.ts";

/** How the two commands are typed where a text is read. */
export interface Offers {
  ask: string;
  reconsider: string;
}

const IN_AN_ISSUE: Offers = { ask: "/court ask QUESTION", reconsider: "/court reconsider NEW FACT" };

/** The last lines of a ruling. With no model, neither command would work. */
export function offerLines({ words, debate }: View, { ask, reconsider }: Offers = IN_AN_ISSUE): string {
  if (debate.snapshot.settings.noModel) return "";
  return paragraphs(words.answering.offerAsk(code(ask)), words.answering.offerReconsider(code(reconsider)));
}

/** The first line of a new hearing's ruling. */
export function bearingLine(view: View, findings: Findings): string {
  const { debate, words } = view;
  const { earlier, snapshot } = debate;
  const bearing = bearingOf(debate, findings);
  if (!bearing || !earlier) return "";
  const { number } = snapshot.follows ?? {};
  // Away from its checkout an earlier hearing has no address, and its number would name some other issue.
  const where = earlier.url && `(${sourceLink(view, number ? `#${number}` : words.terms.record, earlier.url)})`;
  return sentences(`**${words.answering.bearings[bearing]}**`, where, onlyLinked(view));
}

/** What follows the question. */
export function answerBody(view: View, followUp: FollowUpEvent, { reconsider }: Offers = IN_AN_ISSUE): string {
  if (followUp.type === "answer_failed") return `⚠️ ${noticeText(inMarkdown(view), followUp)}`;
  const { answering } = view.words;
  const { passage, listed } = linkCitations(view, followUp);
  return paragraphs(
    passage,
    checkList(view, listed),
    packageLines(view, followUp.checks),
    runList(view, followUp),
    followUp.needsHearing ? `🔁 ${answering.needsHearing(code(reconsider))}` : `<sub>${answering.changesNothing}</sub>`,
  );
}

/** A question after the ruling, and what came of it. `about` links to the hearing, from another issue. */
export function followUpText(view: View, followUp: FollowUpEvent, about?: string): string {
  const { answering } = view.words;
  return paragraphs(
    dotted(`❓ ${answering.asked(mention(view, followUp.by))}`, about),
    whole(view, "question", followUp.question),
    followUp.type === "answered" && `**⚖️ ${answering.answer}**`,
    answerBody(view, followUp),
    followUp.type === "answered" && readingLine(view, followUp),
  );
}

/** Both lines to post, with the writer's own words in them. */
export function looseWordsText({ words: { answering } }: Page, text: string): string {
  const line = (command: string): string => codeBlock("text", `/court ${command} ${withoutKeys(text)}`);
  return paragraphs(answering.toAsk, line("ask"), answering.toReconsider, line("reconsider"));
}
