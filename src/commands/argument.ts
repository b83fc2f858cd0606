import { visibleText } from "../markdown/visible-text.ts";
import { readCommandLine } from "./command-line.ts";
import { splitEmail } from "./email.ts";
import { joinLines, type Line, splitLines, withoutOuterBlanks } from "./lines.ts";
import { readSeatName } from "./seat-names.ts";

/**
 * Parts a comment into the argument and its vote; `support` is empty when the line names nobody. The lines that stay
 * are as sent. Clean them afterwards: cleaning removes the indent and the zero-width space that disarm a line.
 */
export function parseArgument(body: string): { text: string; support?: string } {
  const all = splitLines(body);
  const lines = splitEmail(all).own;
  const votes = lines.map(readVote);
  const kept = lines.filter((_, index) => votes[index] === undefined);
  const text = kept.length === all.length ? body : joinLines(withoutOuterBlanks(kept));
  const support = votes.findLast((vote) => vote !== undefined);
  return support === undefined ? { text } : { text, support };
}

function readVote(line: Line): string | undefined {
  const read = readCommandLine(line);
  return read?.command.name === "support" ? readSeatName(read.text) : undefined;
}

/** The vote is taken from the raw text, where a quoted or disarmed line is still plainly so. */
export function argumentIn(body: string): { text: string; support?: string } {
  const { text, support } = parseArgument(body);
  return { text: visibleText(text), support };
}
