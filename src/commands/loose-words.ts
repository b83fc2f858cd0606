import { cleanLine, shorten } from "../text/clean.ts";
import { splitEmail } from "./email.ts";
import type { Instruction } from "./instruction.ts";
import { splitLines } from "./lines.ts";
import { mistakeIn } from "./mistakes.ts";

const ADDRESSED = /^\s*[/@]court[\s:,]+(?=\S)/i;
const LONGEST = 300;

/** A near miss has a better answer, and so has a request for a debate on something else. */
function isNoCommand(instruction: Instruction, words: string): boolean {
  const mistake = mistakeIn(instruction);
  if (mistake?.kind === "use_debate") return !/\b(?:debate|hearing|vs|versus)\b/i.test(words);
  return mistake?.kind === "unknown_command" && mistake.suggestion === "/court help";
}

/** What a comment says to Court in plain words, given the `instructions` that were read in it. */
export function looseWordsIn(body: string, instructions: Instruction[]): string | undefined {
  if (!/[/@]court/i.test(body)) return undefined;
  const line = splitEmail(splitLines(body)).own.find(({ live, text }) => live && ADDRESSED.test(text));
  const words = cleanLine(line?.text.replace(ADDRESSED, "") ?? "");
  const isLoose = words && !/^support\b/i.test(words) && instructions.every((each) => isNoCommand(each, words));
  return isLoose ? shorten(words, LONGEST) : undefined;
}
