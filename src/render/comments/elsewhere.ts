import type { ChoosingInstruction } from "../../commands/instruction.ts";
import type { FollowUpEvent } from "../../debate/events.ts";
import type { Refusal } from "../../debate/refusal.ts";
import { type IssueDebate, questionOf } from "../../debate/state/debate.ts";
import { awaitsSignoff } from "../../debate/state/signoff.ts";
import { bullets, code, dotted, link, paragraphs, section, sentences } from "../markup.ts";
import { contradiction } from "../only-linked.ts";
import { lastWordLine } from "../outcome.ts";
import { decisionLine, signoffLine } from "../signoff.ts";
import { inline, type Page, some, viewOf } from "../view.ts";
import { followUpText } from "./answering-back.ts";
import { refusalText } from "./refusal.ts";

// Replies on an issue that holds or points to more than one decision.

export type Choosing = ChoosingInstruction["type"] | "ask" | "reconsider";

const ARGUMENTS: Partial<Record<Choosing, string>> = {
  override: " DECISION because REASON",
  ask: " QUESTION",
  reconsider: " NEW FACT",
};

export function linkToIssue({ number, url }: Pick<IssueDebate, "number" | "url">): string {
  return link(`#${number}`, url);
}

/** The command as it is typed to choose one decision. */
export function commandFor(command: Choosing, number: number): string {
  return code(`/court ${command} #${number}${ARGUMENTS[command] ?? ""}`);
}

function commandForRecord(page: Page, command: Choosing, path: string): string {
  return inline(page, `\`/court ${command} ${/\s/.test(path) ? `"${path}"` : path}${ARGUMENTS[command] ?? ""}\``);
}

/** A command that could mean several decisions. */
export interface Choice {
  command: Choosing;
  among: IssueDebate[];
  /** The number that was typed, if it names none of them. */
  asked?: number;
  /** The paths of decisions that have no debate. */
  records?: string[];
}

export function whichDecision(page: Page, { command, among, asked, records = [] }: Choice): string {
  const { choosing } = page.words;
  const lines = some(page, among, (debate) =>
    dotted(
      commandFor(command, debate.number),
      link(inline(page, questionOf(debate), 200), debate.url),
      decisionLine(viewOf(debate, page)) || choosing.noDecisionYet,
    ),
  );
  return paragraphs(
    asked === undefined ? choosing.several : choosing.noSuch(asked),
    bullets([...lines, ...some(page, records, (path) => commandForRecord(page, command, path))]),
    asked !== undefined && command === "override" && choosing.quoteIt,
  );
}

/** The hearings that were asked for in an issue and are held elsewhere. */
export function hearingList(page: Page, hearings: IssueDebate[]): string {
  const { choosing } = page.words;
  const lines = some(page, hearings, (hearing) =>
    dotted(linkToIssue(hearing), decisionLine(viewOf(hearing, page)) || choosing.noDecisionYet),
  );
  return section(choosing.askedHere, bullets(lines));
}

/** The answer to a question, in the issue where it was asked. */
export function answerElsewhere(page: Page, hearing: IssueDebate, followUp: FollowUpEvent): string {
  return followUpText(viewOf(hearing, page), followUp, linkToIssue(hearing));
}

/** What became of a command that was meant for a hearing in another issue. */
export function passedOn(page: Page, hearing: IssueDebate, refusal: Refusal | undefined): string {
  const view = viewOf(hearing, page);
  const { choosing } = page.words;
  if (refusal) return sentences(choosing.refusedIn(linkToIssue(hearing)), refusalText(view, refusal));
  return paragraphs(
    sentences(choosing.takenIn(linkToIssue(hearing)), lastWordLine(view)),
    decisionLine(view),
    contradiction(view),
    awaitsSignoff(hearing.snapshot) && signoffLine(view),
  );
}
