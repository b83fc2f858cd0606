import { kindOf } from "../../debate/actor.ts";
import { isFollowUp } from "../../debate/events.ts";
import type { Entry, Gap, IssueDebate } from "../../debate/state/debate.ts";
import { passage } from "../../markdown/passage.ts";
import { quote } from "../../markdown/quote.ts";
import { shorten } from "../../text/clean.ts";
import { catalogueOf } from "../languages/catalogue.ts";
import { fold, paragraphs } from "../markup.ts";
import { inMarkdown, roundTitle } from "../names.ts";
import { noticeText } from "../notices.ts";
import { linkTo, some, type View } from "../view.ts";
import { byline, crossExamination } from "./speech.ts";

/** Characters that the speeches of a replay share evenly. */
const SHARED_LENGTH = 40_000;

type Replayed = Exclude<Entry | Gap, { type: "ruled" | "tallied" | "answered" | "answer_failed" }>;

export function copyName(seq: number): string {
  return `copy-${seq}`;
}

export function withdrawnReplay(debate: IssueDebate): string {
  return `*${catalogueOf(debate).replies.replayWithdrawn}*`;
}

function replayed(view: View, entry: Replayed, share: number): string {
  const { notices, replies, terms, marks } = view.words;
  if (entry.type === "gap") return `*${notices.gap(entry.missing)}*`;
  if (entry.type === "asked") return crossExamination(view, entry);
  if (!("speakerId" in entry)) return noticeText(inMarkdown(view), entry);
  const head = entry.mark === "edited" ? `${byline(view, entry)} *(${marks.edited})*` : byline(view, entry);
  if (entry.mark === "deleted") return paragraphs(head, `*${notices.deleted}*`);
  const isOwnComment = entry.type === "argued" && kindOf(entry.speakerId) === "person";
  // Deleting a person's comment must delete its words everywhere, so they are copied only where they can be found again.
  if (isOwnComment && !view.retractable) return paragraphs(head, linkTo(view, replies.ownComment, entry));
  const text = shorten(entry.text, share);
  return paragraphs(
    head,
    isOwnComment ? passage(copyName(entry.seq), text) : quote(text),
    text !== entry.text && linkTo(view, terms.fullText, entry),
  );
}

export function replay(view: View, round: number): string {
  const { debate, words, room } = view;
  const entries = debate.transcript.filter(
    (entry): entry is Replayed =>
      entry.round === round && entry.type !== "ruled" && entry.type !== "tallied" && !isFollowUp(entry),
  );
  if (entries.length === 0) return words.replies.nothingSaid;
  const share = Math.min(Math.floor(SHARED_LENGTH / Math.min(entries.length, room.items || 1)), room.characters * 2);
  const body = paragraphs(...some(view, entries, (entry) => replayed(view, entry, share)));
  return fold(words.replies.replay(roundTitle(view, round)), body);
}
