import type { Mistake } from "../../commands/instruction.ts";
import { withoutKeys } from "../../debate/limits.ts";
import type { Refusal } from "../../debate/refusal.ts";
import { withValues } from "../../debate/typed-settings.ts";
import { word } from "../languages/wording.ts";
import { code, codeBlock, paragraphs, sentences } from "../markup.ts";
import { decisionLine } from "../signoff.ts";
import { inline, type Page, some, type View } from "../view.ts";
import { looseWordsText } from "./answering-back.ts";

const LONGEST_FACT = 100;

/** The same refusal with its outside text quoted, and its field in the reader's words. */
function printable(page: Page, refusal: Refusal): Refusal {
  const show = (text: string): string => inline(page, text, LONGEST_FACT);
  const showAll = (texts: string[]): string[] => some(page, texts, show);
  const fields: Partial<Record<string, string>> = page.words.replies.fields;
  switch (refusal.refused) {
    case "missing":
    case "too_long":
    case "contains_key":
      return { ...refusal, field: fields[refusal.field] ?? show(refusal.field) };
    case "no_such_seat": {
      const seats = some(page, [...refusal.seats.entries()], ([index, name]) => {
        const stance = refusal.stances?.[index];
        return sentences(show(name), stance && `(${page.words.quoted(show(stance))})`);
      });
      return { ...refusal, who: show(refusal.who), seats };
    }
    case "no_such_record":
      return {
        ...refusal,
        path: show(refusal.path),
        folder: refusal.folder === undefined ? undefined : show(refusal.folder),
      };
    case "no_such_invitee":
    case "no_such_agent":
      return { ...refusal, who: show(refusal.who) };
    case "ambiguous_agent":
      return { ...refusal, who: show(refusal.who), ids: showAll(refusal.ids) };
    case "no_such_persona":
      return { ...refusal, who: show(refusal.who), personas: showAll(refusal.personas) };
    case "model_not_offered":
      return { ...refusal, model: show(refusal.model), offered: showAll(refusal.offered) };
    case "not_decider":
      return { ...refusal, deciders: showAll(refusal.deciders) };
    case "against_votes":
      return { ...refusal, winner: refusal.winner && show(refusal.winner) };
    case "same_option":
      return { ...refusal, text: show(refusal.text) };
    case "no_such_option":
      return { ...refusal, options: showAll(refusal.options) };
    case "not_your_turn":
      return { ...refusal, speaker: show(refusal.speaker) };
    case "already_joined":
    case "already_an_exhibit":
    case "bad_exhibit":
      return { ...refusal, name: show(refusal.name) };
    case "bad_config":
      return {
        ...refusal,
        file: show(refusal.file),
        key: refusal.key && show(refusal.key),
        fix: inline(
          page,
          refusal.fix.replace(/[.?]?$/, (end) => end || "."),
          1_000,
        ),
      };
    default:
      return refusal;
  }
}

/** What these advise can be done only before the verdict. */
const BEFORE_VERDICT: readonly Refusal["refused"][] = [
  "no_ruling_due",
  "not_moderator",
  "not_seated",
  "nothing_to_retract",
];

/** These answer an approval, so they say which decision it was taken to be for. */
const OF_APPROVALS: readonly Refusal["refused"][] = ["already_approved", "early_approval"];

export function refusalText(page: Page | View, refusal: Refusal): string {
  const { refusals } = page.words.replies;
  if ("debate" in page && page.debate.snapshot.outcome && BEFORE_VERDICT.includes(refusal.refused)) {
    return refusals.wrong_status({ refused: "wrong_status", action: "rule", status: "concluded" });
  }
  const successor = "debate" in page && page.debate.snapshot.outcome?.supersededBy;
  if (successor && refusal.refused === "already_decided") return page.words.answering.goTo(`#${successor}`);
  const namesDecision = "debate" in page && OF_APPROVALS.includes(refusal.refused);
  return paragraphs(word(refusals, printable(page, refusal)), namesDecision && decisionLine(page));
}

export function mistakeText(page: Page, mistake: Mistake): string {
  const { replies } = page.words;
  const show = (text: string): string => inline(page, text, LONGEST_FACT);
  switch (mistake.kind) {
    case "unknown_command":
      return replies.unknownCommand(show(mistake.typed), code(mistake.suggestion));
    case "use_debate":
      return paragraphs(replies.useDebate, codeBlock("text", `/court debate ${withoutKeys(mistake.text)}`));
    case "loose_words":
      return looseWordsText(page, mistake.text);
    case "wrong_usage":
      return replies.wrongUsage(code(mistake.usage));
    case "unknown_key":
      return replies.unknownKey(show(mistake.key), mistake.keys.map(withValues).map(code));
    case "bad_value":
      return replies.badValue(show(mistake.key), show(mistake.value), mistake.allowed.map(code));
    case "mid_line":
      return replies.midLine(show(mistake.line));
    case "misplaced":
      return paragraphs(replies.misplaced[mistake.where], codeBlock("text", withoutKeys(mistake.line)));
    case "text_above_ruling":
      return replies.textAboveRuling;
    case "two_on_a_line":
      return replies.twoOnALine;
    case "vote_in_prose":
      return replies.voteInProse;
    case "placeholder":
      return replies.placeholder(show(mistake.typed));
    case "short_row":
      return replies.shortRow(show(mistake.typed));
    case "too_many_commands":
      return replies.tooManyCommands(mistake.limit);
  }
}
