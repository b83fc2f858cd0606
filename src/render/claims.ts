import { kindOf } from "../debate/actor.ts";
import type { EntryOf } from "../debate/state/debate.ts";
import { type Debate, entriesOf } from "../debate/state/debate.ts";
import { markUnfound } from "../debate/unfound.ts";
import { cleanLine, countWords } from "../text/clean.ts";
import { catalogueOf } from "./languages/catalogue.ts";

const SEARCHED_CHARACTERS = 3_000;
const SENTENCE_WORDS = 6;
const CODE = /^ {0,3}(?:```|~~~)/;
const NOT_PROSE = /^\s*(?:[#|>]|\/court\b)/i;
const COURTESY = /^(?:thanks?|good (?:morning|evening)|ladies|honou?rable|let me|let's)\b/i;

function argumentsOf(debate: Debate, seatId: string): EntryOf<"argued">[] {
  return entriesOf(debate, "argued").filter((entry) => entry.speakerId === seatId);
}

/** What a seat claimed, by the moderator's account: the latest that says anything of it, since later ones restate. */
export function claimsOf(debate: Debate, seatId: string): string[] {
  const forItself = argumentsOf(debate, seatId).filter(({ supportId = seatId }) => supportId === seatId);
  const seqs = new Set(forItself.map((entry) => entry.seq));
  const accounts = [...entriesOf(debate, "summarised"), ...entriesOf(debate, "ruled")].map(({ findings }) => {
    const main = findings.sides?.find((side) => side.seatId === seatId)?.mainArgument;
    const own = findings.claims.filter(
      ({ citations }) => citations.length > 0 && citations.every((seq) => seqs.has(seq)),
    );
    return distinct([main ?? "", ...own.map((claim) => claim.text)]);
  });
  return accounts.findLast((account) => account.length > 0) ?? [];
}

/**
 * A seat's claims or, with none, the lead of its first and last arguments. Never a person's: their comment must stay the
 * only copy of their words.
 */
export function pointsOf(debate: Debate, seatId: string): string[] {
  const own = argumentsOf(debate, seatId);
  const accounts = claimsOf(debate, seatId);
  if (accounts.length > 0 || kindOf(seatId) === "person") return accounts;
  const { marks } = catalogueOf(debate);
  return distinct([own[0], own.at(-1)].map((entry) => markUnfound(debate, leadOf(entry?.text ?? ""), marks.not_found)));
}

function distinct(texts: string[]): string[] {
  return [...new Set(texts.map(cleanLine))].filter(Boolean);
}

/** The first sentence that says something, without its Markdown. */
function leadOf(text: string): string {
  let inCode = false;
  const sentences = text
    .slice(0, SEARCHED_CHARACTERS)
    .split("\n")
    .filter((line) => {
      if (CODE.test(line)) inCode = !inCode;
      return !inCode && !CODE.test(line) && !NOT_PROSE.test(line);
    })
    .map((line) => line.replace(/^\s*(?:[-+*]|\d+[.)]) |\*\*|`|\]\([^\s()]*\)/g, ""))
    .flatMap((line) => line.split(/(?<=[.!?]) |(?<=。)/))
    .filter((sentence) => countWords(sentence) > 0);
  const telling = (sentence: string): boolean => countWords(sentence) >= SENTENCE_WORDS && !COURTESY.test(sentence);
  return sentences.find(telling) ?? sentences[0] ?? "";
}
