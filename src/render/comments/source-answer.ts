import type { EventOf } from "../../debate/events.ts";
import { entriesOf, type IssueDebate, questionOf, urlOf, verdictOf } from "../../debate/state/debate.ts";
import { standingProposal } from "../../debate/state/signoff.ts";
import { quote } from "../../markdown/quote.ts";
import { withHeadline } from "../../markdown/quote-additions.ts";
import { shorten } from "../../text/clean.ts";
import { commitJudged } from "../evidence.ts";
import { fold, link, paragraphs, sentences } from "../markup.ts";
import { boldProfile, inMarkdown, mentionOwner } from "../names.ts";
import { noticeText } from "../notices.ts";
import { contradiction } from "../only-linked.ts";
import { lastWordLine } from "../outcome.ts";
import { inlineWithPermalinks } from "../permalinks.ts";
import { ownWords } from "../plain.ts";
import { inline, labelled, type Room, type View, viewOf } from "../view.ts";
import { bearingLine, offerLines } from "./answering-back.ts";
import { rulingBody } from "./hearing.ts";

const IN_ANSWER = { decision: 600, reason: 300 };

function heading(view: View): string {
  return `**⚖️ ${inline(view, questionOf(view.debate), 300)}**`;
}

function excerpt({ room }: View, text: string): string {
  return quote(shorten(text, Math.min(IN_ANSWER.decision, room.characters)));
}

/** What has become of the ruling, and through whom. */
function lead(view: View): string {
  const { debate, words } = view;
  const { outcome } = debate.snapshot;
  const proposal = !outcome?.final && standingProposal(debate);
  const ending = debate.transcript.findLast(({ type }) => type === "ended" || type === "undone");
  const isEnding = ending?.type === "ended" || (ending?.type === "undone" && ending.concludes);
  return paragraphs(
    outcome?.supersededBy !== undefined && `↪️ ${words.outcome.superseded(`#${outcome.supersededBy}`)}`,
    lastWordLine(view),
    proposal && `✍️ ${words.signoff.proposesInstead(boldProfile(view, proposal.by))}`,
    isEnding && outcome?.state === "none" && `⏹️ ${noticeText(inMarkdown(view), ending)}`,
  );
}

function rulingHead(view: View, { text, findings }: EventOf<"ruled">): string {
  const { debate, words } = view;
  return paragraphs(
    bearingLine(view, findings),
    withHeadline(excerpt(view, text)),
    rulingBody(view, findings, IN_ANSWER.reason),
    labelled(view, words.terms.conditions, findings.conditions && inline(view, findings.conditions, IN_ANSWER.reason)),
    debate.movedHead && commitJudged(view),
  );
}

/** The comment on the issue where a hearing was asked for. A ruling that no longer stands is folded, and loses its confidence. */
export function hearingAnswer(hearing: IssueDebate, room: Room): string {
  const view = viewOf(hearing, { room });
  const { words } = view;
  const { outcome } = hearing.snapshot;
  const verdict = verdictOf(hearing);
  const ruling = verdict?.type === "ruled" ? verdict : undefined;
  const last = verdict ?? hearing.transcript.findLast((entry) => entry.type === "ended");
  const where = link(`#${hearing.number}`, last ? urlOf(hearing, last) : hearing.url);
  const own = ownWords(hearing);
  const isVoid = outcome?.state === "none" || outcome?.supersededBy !== undefined;
  if (!ruling && !own) {
    const why = verdict?.type === "tallied" && words.verdict.absences[verdict.absence];
    return paragraphs(lead(view), heading(view), why, words.hearing.noAnswer(where));
  }
  if (isVoid) {
    const former = fold(words.source.noLongerStands, excerpt(view, own?.text ?? ruling?.text ?? ""));
    return paragraphs(lead(view), heading(view), former, words.source.readDecision(where));
  }
  if (!own) {
    const readOn = outcome?.final ? words.source.readDecision : words.hearing.readRuling;
    return paragraphs(lead(view), heading(view), ruling && rulingHead(view, ruling), readOn(where), offerLines(view));
  }
  return paragraphs(
    lead(view),
    heading(view),
    withHeadline(excerpt(view, own.text ?? "")),
    labelled(view, words.terms.why, own.reason && inlineWithPermalinks(view, own.reason, IN_ANSWER.decision)),
    contradiction(view),
    ruling && fold(words.terms.overridden, excerpt(view, ruling.text)),
    (outcome?.final ? words.source.readDecision : words.source.notFinal)(where),
  );
}

/** That a hearing waits after a failed model call, or no longer does. */
export function hearingStuck(hearing: IssueDebate, room: Room): string {
  const view = viewOf(hearing, { room });
  const { source } = view.words;
  const where = link(`#${hearing.number}`, hearing.url);
  if (hearing.snapshot.held !== "model_failed") return source.unstuck(where);
  const failure = entriesOf(hearing, "model_failed").at(-1);
  return paragraphs(
    `⚠️ ${sentences(mentionOwner(view), source.stuck(where))}`,
    failure && noticeText(inMarkdown(view), failure),
  );
}
