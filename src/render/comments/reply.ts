import type { CommandName, Mistake } from "../../commands/instruction.ts";
import { COMMANDS } from "../../commands/table.ts";
import type { Profile } from "../../debate/actor.ts";
import type { FollowUpEvent } from "../../debate/events.ts";
import type { Refusal } from "../../debate/refusal.ts";
import { verdictIsNext } from "../../debate/rules/flow.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { awaitsSignoff, canBeAccepted } from "../../debate/state/signoff.ts";
import type { Step } from "../../debate/state/snapshot.ts";
import { standing } from "../board/standing.ts";
import { catalogueFor } from "../languages/catalogue.ts";
import { layoutOf } from "../layouts.ts";
import { bullets, code, fold, link, paragraphs, sentences } from "../markup.ts";
import { menu } from "../menu.ts";
import { boldName, boldProfile, mention } from "../names.ts";
import { onlyLinked } from "../only-linked.ts";
import { outcomeSummary } from "../outcome.ts";
import { concernList, signoffLine } from "../signoff.ts";
import { fit, inline, type Page, VISIBLE_LIMIT, type View, viewOf } from "../view.ts";
import { tallyLine } from "../votes.ts";
import {
  answerElsewhere,
  type Choice,
  type Choosing,
  commandFor,
  hearingList,
  linkToIssue,
  passedOn,
  whichDecision,
} from "./elsewhere.ts";
import { mistakeText, refusalText } from "./refusal.ts";
import { replay } from "./replay.ts";
import { hearingAnswer, hearingStuck } from "./source-answer.ts";

export type Reply = { to: Profile } & (
  | { kind: "refusal"; refusal: Refusal }
  | { kind: "mistake"; mistake: Mistake }
  | { kind: "help"; hasModel: boolean }
  | { kind: "status"; hearings?: IssueDebate[] }
  | { kind: "last_word_help" | "edit_form" }
  /** What of a comment was not carried out: the `line` that was just refused, its text as an `argument`, later `commands`. */
  | { kind: "not_taken"; line: boolean; argument: boolean; commands: CommandName[] }
  | { kind: "replay"; round: number }
  | { kind: "hearing_opened" | "hearing_answer" | "hearing_stuck"; hearing: IssueDebate }
  | { kind: "held_elsewhere" | "under_way"; hearing: Pick<IssueDebate, "number" | "url">; command?: Choosing }
  | ({ kind: "which_decision" } & Choice)
  | { kind: "passed_on"; hearing: IssueDebate; refusal?: Refusal }
  | { kind: "answered_elsewhere"; hearing: IssueDebate; followUp: FollowUpEvent }
  | { kind: "concern_here"; others: IssueDebate[] }
  | { kind: "edit_not_run"; url: string }
  | { kind: "admitted" | "revoked"; agent: { id: string; name: string } }
);

/** The commands that help shows first, by what the debate is waiting for. */
const USEFUL: Record<Exclude<Step["kind"], "joining"> | "no_debate", CommandName[]> = {
  no_debate: ["debate", "duel", "open", "propose"],
  framing: ["status", "exhibit", "exit"],
  preparing: ["status", "skip", "pause", "exit"],
  turn: ["status", "aside", "ask", "exhibit", "skip", "decide"],
  summary: ["status", "rule", "skip", "decide"],
  menu: ["next", "ask", "exhibit", "decide", "replay", "exit"],
  verdict: ["status", "rule", "skip"],
  over: ["status", "ask", "reconsider", "replay"],
};

const NEED_A_MODEL: CommandName[] = ["debate", "duel", "seat", "option", "retry", "reconsider"];

function help({ words: { replies }, room }: Page, useful: CommandName[], hasModel: boolean): string {
  const offered = COMMANDS.filter(({ name }) => hasModel || !NEED_A_MODEL.includes(name));
  const list = (commands: typeof COMMANDS): string =>
    bullets(commands.map(({ name, usage }) => `${code(usage)} — ${replies.commands[name]}`));
  return paragraphs(
    replies.help,
    list(offered.filter(({ name }) => useful.includes(name))),
    room.items > 0 && fold(replies.allCommands, list(offered)),
  );
}

function usefulIn(view: View): CommandName[] {
  const { debate } = view;
  const { snapshot } = debate;
  if (snapshot.held) return [snapshot.held === "paused" ? "resume" : "retry", "skip", "status", "exit"];
  if (snapshot.step.kind === "joining") return layoutOf(view).commandsBeforeStart;
  if (awaitsSignoff(snapshot)) return ["approve", "unapprove", "concern", "resolve", "override", "exit"];
  if (snapshot.outcome?.final === false)
    return [...(canBeAccepted(debate) ? ["confirm" as const] : []), "override", "ask", "reconsider", "replay", "exit"];
  const isLastMenu = snapshot.step.kind === "menu" && verdictIsNext(snapshot);
  return USEFUL[snapshot.step.kind].filter((name) => !(isLastMenu && name === "decide"));
}

function lastWordHelp(view: View, asker: Profile): string {
  const { outcome, ownerId } = view.debate.snapshot;
  const to = mention(view, asker);
  if (outcome?.final) return sentences(to, refusalText(view, { refused: "already_decided" }));
  if (awaitsSignoff(view.debate.snapshot)) return paragraphs(to, menu(view, signoffLine(view)));
  if (asker.id === ownerId) return menu(view, view.words.menu.afterVerdict(to));
  return paragraphs(to, menu(view, view.words.outcome.awaiting(boldName(view, ownerId))));
}

function replyText(page: Page | View, reply: Reply): string {
  const to = mention(page, reply.to);
  const view = "debate" in page ? page : undefined;
  switch (reply.kind) {
    case "refusal":
      return sentences(to, refusalText(page, reply.refusal));
    case "mistake":
      return sentences(to, mistakeText(page, reply.mistake));
    case "not_taken": {
      const { notTaken } = page.words.replies;
      const { line, argument, commands } = reply;
      return sentences(
        !line && to,
        line && notTaken.line,
        commands.length > 0 && notTaken.commands(commands.map((name) => code(`/court ${name}`))),
        argument && notTaken.argument,
        line && argument ? notTaken.postBoth : notTaken.postAnew,
      );
    }
    case "hearing_opened": {
      const opened = viewOf(reply.hearing, { room: page.room });
      return paragraphs(sentences(to, opened.words.hearing.opened(linkToIssue(reply.hearing))), onlyLinked(opened));
    }
    case "hearing_answer":
      return hearingAnswer(reply.hearing, page.room);
    case "held_elsewhere":
    case "under_way": {
      const { heldElsewhere, underWay } = page.words.hearing;
      const { kind, hearing, command } = reply;
      const fromHere = command && page.words.choosing.fromHere(commandFor(command, hearing.number));
      return sentences(to, (kind === "under_way" ? underWay : heldElsewhere)(linkToIssue(hearing)), fromHere);
    }
    case "hearing_stuck":
      return hearingStuck(reply.hearing, page.room);
    case "which_decision":
      return sentences(to, whichDecision(page, reply));
    case "passed_on":
      return sentences(to, passedOn(page, reply.hearing, reply.refusal));
    case "answered_elsewhere":
      return answerElsewhere(page, reply.hearing, reply.followUp);
    case "concern_here":
      return sentences(to, page.words.choosing.concernHere(page.words.and(reply.others.map(linkToIssue))));
    case "edit_not_run":
      return sentences(to, page.words.replies.editNotRun(link(page.words.terms.comment, reply.url)));
    case "edit_form":
      return sentences(to, page.words.replies.editForm);
    case "help":
      return sentences(to, help(page, view ? usefulIn(view) : USEFUL.no_debate, reply.hasModel));
    case "admitted":
    case "revoked": {
      const agent = `${boldProfile(page, reply.agent)} (${inline(page, reply.agent.id)})`;
      return sentences(to, page.words.replies[reply.kind](agent));
    }
  }
  if (!view) return sentences(to, refusalText(page, { refused: "not_a_debate" }));
  switch (reply.kind) {
    case "replay":
      return paragraphs(to, replay(view, reply.round));
    case "last_word_help":
      return lastWordHelp(view, reply.to);
    case "status":
      return paragraphs(
        to,
        outcomeSummary(view),
        standing(view),
        concernList(view, 300),
        tallyLine(view),
        hearingList(page, reply.hearings ?? []),
      );
  }
}

/** The same reply is given once, however often one comment asked for it. */
export function replyList(page: Page | View, replies: Reply[]): string {
  return paragraphs(...new Set(replies.map((reply) => replyText(page, reply))));
}

/** For an issue that holds no debate. */
export function renderReplies(replies: Reply[], language: string | undefined): string {
  const words = catalogueFor(language);
  return fit(VISIBLE_LIMIT, (room) => replyList({ words, room }, replies));
}
