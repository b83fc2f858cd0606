import { readCommandLine } from "./command-line.ts";
import { dropEmailHistory } from "./email.ts";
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

function readVote(line: Line): string | undefined {
  const read = readCommandLine(line);
  return read?.command.name === "support" ? readName(read.text) : undefined;
}

function withoutOuterBlanks(lines: Line[]): Line[] {
  const written = lines.map((line) => !isBlank(line));
  return lines.slice(written.indexOf(true), written.lastIndexOf(true) + 1);
}
