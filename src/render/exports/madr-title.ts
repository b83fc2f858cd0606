import { decidingRuling } from "../../debate/methods/ruling-weight.ts";
import { isSameOption } from "../../debate/rules/options.ts";
import { type IssueDebate, questionOf } from "../../debate/state/debate.ts";
import { canBeAccepted } from "../../debate/state/signoff.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { decisionOf, ownWords } from "../plain.ts";
import { optionsIn } from "./madr-options.ts";

const TITLE_LENGTH = 200;
const FEWEST_WORDS = 3;
const YES_OR_NO = /^(?:yes|no|oui|non|да|нет)\s*(?:[,.:;!]|[-–—] )\s*(?=\S)/i;
/** "Keep it as it is" needs the question beside it. */
const POINTS_BACK = /^(?:\S+ ){0,2}(?:it|them|this|that|so|as[ -]is|cela|ça|его|е[её]|их|это)(?![\p{L}-])/iu;
const END_OF_ANSWER = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?](?: |$)|; |,? because /;

function answerIn(text: string): string {
  const line = cleanLine(text);
  const rest = line.replace(YES_OR_NO, "");
  const [answer = ""] = rest.split(END_OF_ANSWER);
  return rest === line
    ? answer
    : answer.replace(/^\p{Ll}+(?= )/u, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

/** The decision's words, less a first sentence that only names the option again. */
export function beyondOption(text: string, option: string): string {
  const rest = text.replace(YES_OR_NO, "");
  const [first = ""] = rest.split(/(?<=[.!])\s/, 1);
  return isSameOption(option, first) ? rest.slice(first.length).trim() : isSameOption(option, text) ? "" : text;
}

function standsAlone(answer: string): boolean {
  return answer.split(" ").length >= FEWEST_WORDS && !POINTS_BACK.test(answer);
}

/** What was decided. A question above "status: accepted" would read as a yes, whatever the answer was. */
export function decisionTitle(debate: IssueDebate): string {
  const question = cleanLine(questionOf(debate));
  const { chosen } = optionsIn(debate);
  const isOpen = debate.snapshot.outcome?.state === "proposed" && !canBeAccepted(debate);
  if (!chosen || isOpen) return shorten(question, TITLE_LENGTH);
  const worded = ownWords(debate) || decidingRuling(debate) ? decisionOf(debate)?.text : undefined;
  const [option = "", ...others] = [chosen.title, worded ?? ""].map(answerIn);
  const answer = [option, ...others].find(standsAlone);
  return shorten(answer ?? `${option} (${question})`, TITLE_LENGTH);
}
