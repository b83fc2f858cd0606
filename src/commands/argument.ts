import { visibleText } from "../markdown/visible-text.ts";
import { readCommandLine, readNearMiss } from "./command-line.ts";
import { dropEmailHistory } from "./email.ts";
import type { Mistake } from "./instruction.ts";
import { isBlank, joinLines, type Line, splitLines } from "./lines.ts";
import { readName } from "./words.ts";

/**
 * Parts a comment into the argument and its vote; `support` is empty when the line names nobody. The lines that stay
 * are as sent. Clean them afterwards: cleaning removes the indent and the zero-width space that disarm a line.
 */
export function parseArgument(body: string): { text: string; support?: string } {
  const all = splitLines(body);
  const lines = dropEmailHistory(all);
  const votes = lines.map(readVote);
  const kept = lines.filter((_, index) => votes[index] === undefined);
  const text = kept.length === all.length ? body : joinLines(withoutOuterBlanks(kept));
  const support = votes.findLast((vote) => vote !== undefined);
  return support === undefined ? { text } : { text, support };
}

/** A line that was meant as a vote. Left in the argument, it would count as a vote for its own writer. */
export function findMistypedVote(body: string): Mistake | undefined {
  const mistakes = dropEmailHistory(splitLines(body)).map((line) => !readCommandLine(line) && readNearMiss(line));
  return mistakes
    .map((mistaken) => (mistaken ? mistaken.mistake : undefined))
    .find((mistake) => mistake?.kind === "unknown_command" && mistake.suggestion.startsWith("/court support"));
}

function readVote(line: Line): string | undefined {
  const read = readCommandLine(line);
  return read?.command.name === "support" ? readName(read.text) : undefined;
}

function withoutOuterBlanks(lines: Line[]): Line[] {
  const written = lines.map((line) => !isBlank(line));
  return lines.slice(written.indexOf(true), written.lastIndexOf(true) + 1);
}

/** The vote is taken from the raw text, where a quoted or disarmed line is still plainly so. */
export function argumentIn(body: string): { text: string; support?: string } {
  const { text, support } = parseArgument(body);
  return { text: visibleText(text), support };
}
