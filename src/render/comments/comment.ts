import type { DebateEvent } from "../../debate/events.ts";
import { withoutLongTexts } from "../../debate/events.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { awaitsSignoff } from "../../debate/state/signoff.ts";
import type { Snapshot } from "../../debate/state/snapshot.ts";
import { renderBoard } from "../board/board.ts";
import { standing } from "../board/standing.ts";
import { exhibitList } from "../evidence.ts";
import { handOff, roundTask } from "../hand-off.ts";
import { catalogueOf } from "../languages/catalogue.ts";
import { layoutOf } from "../layouts.ts";
import { paragraphs } from "../markup.ts";
import { inMarkdown, roundTitle } from "../names.ts";
import { type Notice, noticeText } from "../notices.ts";
import { onlyLinked } from "../only-linked.ts";
import { closing, filingNotice } from "../outcome.ts";
import { signoffEventText } from "../signoff.ts";
import { cutsText, fit, VISIBLE_LIMIT, type View } from "../view.ts";
import { followUpText, offerLines } from "./answering-back.ts";
import { framingText } from "./hearing.ts";
import { type Reply, replyList } from "./reply.ts";
import { invitation, joining, leaving, opening } from "./seating.ts";
import { argument, crossExamination, summary } from "./speech.ts";
import { ruling, verdictFromRecord } from "./verdict.ts";

export interface CommentInput {
  /** The state after `events`. */
  debate: IssueDebate;
  events: DebateEvent[];
  replies: Reply[];
  now: number;
  /** The decision record's Markdown, shown when it could not go into a pull request. */
  decisionRecord?: string;
}

const NOTICE_ICONS: Record<Notice["type"], string> = {
  skipped: "⏭️",
  retracted: "↩️",
  model_failed: "⚠️",
  ended: "⏹️",
  undone: "↩️",
};

/** Events after which someone new is awaited, or must be told again. */
const HANDS_OFF = new Set<DebateEvent["type"]>([
  "step_began",
  "reminded",
  "paused",
  "resumed",
  "model_failed",
  "undone",
  "ruled",
  "tallied",
  "proposed",
]);

const SEATING = new Set<DebateEvent["type"]>(["joined", "left"]);

function banner(view: View, round: number): string {
  const full = view.debate.snapshot.settings.style === "full";
  return paragraphs(`### ${roundTitle(view, round)}`, full && `*${roundTask(view, round)}*`);
}

/** What the board right above, or another part of the comment, shows already. */
function isShownElsewhere(view: View, { type }: DebateEvent, types: DebateEvent["type"][]): boolean {
  if (type === "started" || type === "exhibited" || type === "proposed") return types.includes("opened");
  return layoutOf(view).leavesOut?.(type, types) ?? false;
}

function eventText(view: View, event: DebateEvent, decisionRecord: string | undefined): string {
  switch (event.type) {
    case "opened":
      return paragraphs(onlyLinked(view), opening(view, event));
    case "joined":
      return joining(view, event);
    case "framed":
      return framingText(view, event);
    case "left":
      return leaving(view, event);
    case "invited":
      return invitation(view, event);
    case "started":
      // What cannot be read is marked once, on the board.
      return exhibitList(
        view,
        event.exhibits.filter(({ problem }) => !problem),
      );
    case "exhibited":
      return exhibitList(view, event.exhibits, `📎 ${view.words.terms.exhibitsAdded}`);
    case "round_began":
      return banner(view, event.round);
    case "resumed":
      return `▶️ ${view.words.turn.resumed}`;
    case "clerk_stopped":
      return `⏸️ ${view.words.notices.clerkStopped}`;
    case "clerk_restarted":
      return `▶️ ${event.killed ? view.words.notices.clerkKilled : view.words.notices.clerkRestarted}`;
    case "argued":
      return argument(view, event);
    case "summarised":
      return summary(view, event);
    case "asked":
      return crossExamination(view, event);
    case "ruled":
      return ruling(view, event);
    case "answered":
    case "answer_failed":
      return followUpText(view, event);
    case "tallied":
      return verdictFromRecord(view, event);
    case "skipped":
    case "retracted":
    case "model_failed":
    case "ended":
    case "undone":
      return `${NOTICE_ICONS[event.type]} ${noticeText(inMarkdown(view), event)}`;
    case "proposed":
    case "approved":
    case "unapproved":
    case "concern_raised":
    case "concern_answered":
      return signoffEventText(view, event);
    case "settled":
      return closing(view, event);
    case "filed":
      return filingNotice(view, event, decisionRecord);
    case "superseded":
      return view.words.outcome.superseded(`#${event.by}`);
    case "step_began":
    case "reminded":
    case "paused":
    case "spent":
    case "brought_forward":
    case "pinned":
    case "head_moved":
      return "";
  }
}

function comment(view: View, { events, replies, decisionRecord }: CommentInput): string {
  const types = events.map((event) => event.type).filter((type) => type !== "spent" && type !== "brought_forward");
  const shown = events.filter((event) => !isShownElsewhere(view, event, types));
  const layout = layoutOf(view);
  const goesOn = layout.nextGoesWithoutSaying?.(view, types);
  const next = types.some((type) => HANDS_OFF.has(type)) && !goesOn && handOff(view, types.includes("reminded"));
  // A rule sets a speech apart from what follows it, unless a round's banner already does.
  const ruledOff =
    shown.findLastIndex((event) => "speakerId" in event || event.type === "tallied") >
    shown.findLastIndex((event) => event.type === "round_began");
  return paragraphs(
    ...shown.map((event) => eventText(view, event, decisionRecord)),
    cutsText(view.room) &&
      events.some((event) => "findings" in event || event.type === "filed") &&
      `<sub>${view.words.notices.shortened}</sub>`,
    next ? paragraphs(ruledOff && "---", next) : types.at(-1) === "asked" && view.words.turn.answerLater,
    !next && events.some((event) => "postedAt" in event) && awaitsSignoff(view.debate.snapshot) && standing(view),
    !types.includes("opened") && types.some((type) => SEATING.has(type)) && layout.afterSeating?.(view, events),
    types.includes("ruled") && layout.offersAnsweringBack && offerLines(view),
    replyList(view, replies),
  );
}

/** The hidden line holds the events in base64, all but the texts that are passages, and the state of any sign-off. */
function hiddenLength(events: DebateEvent[], { settings, signoff }: Snapshot): number {
  const stored = [events.map(withoutLongTexts), settings.signoff, signoff];
  return Math.ceil((Buffer.byteLength(JSON.stringify(stored)) * 4) / 3);
}

/** The visible part of one comment by the clerk. */
export function renderComment(input: CommentInput): string {
  const { debate, events, replies, now } = input;
  const words = catalogueOf(debate);
  if (events.length === 0 && replies.length === 0) return words.notices.boardRestored;
  const boardAbove = events.some((event) => event.type === "opened") ? renderBoard(debate, now).length : 0;
  const limit = VISIBLE_LIMIT - hiddenLength(events, debate.snapshot) - boardAbove;
  return fit(limit, (room) => comment({ debate, words, room, now, retractable: events.length === 0 }, input));
}
