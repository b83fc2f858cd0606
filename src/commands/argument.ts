import { cleanText } from "../debate/text.ts";
import { readSupport } from "./command-line.ts";
import { dropEmailHistory } from "./email.ts";
import { joinLines, splitLines } from "./lines.ts";

/**
 * Parts a comment into the argument and its vote; `support` is empty when the line names nobody.
 * Give it the comment as sent: cleaning removes the indent and the zero-width space that disarm a line.
 */
export function parseArgument(body: string): { text: string; support?: string } {
  const lines = dropEmailHistory(splitLines(body));
  const votes = lines.map(readSupport);
  const text = cleanText(joinLines(lines.filter((_, index) => votes[index] === undefined)));
  const support = votes.findLast((vote) => vote !== undefined);
  return support === undefined ? { text } : { text, support };
}
