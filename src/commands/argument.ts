import { methodOf } from "../debate/methods/table.ts";
import type { MoveOf } from "../debate/moves.ts";
import { Refused } from "../debate/refusal.ts";
import type { Debate } from "../debate/state/debate.ts";
import { visibleText } from "../markdown/visible-text.ts";
import { nearestCommand, readCommandLine } from "./command-line.ts";
import { splitEmail } from "./email.ts";
import { isQuoted, joinLines, type Line, splitLines, withoutOuterBlanks } from "./lines.ts";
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

/** Whether a vote's command stands anywhere in a text, in prose or in code. In a quote it is someone else's. */
export function speaksOfVote(text: string): boolean {
  const own = joinLines(splitLines(text).filter((line) => !isQuoted(line)));
  const commands = [...own.matchAll(/(?<![\p{L}\p{N}/])\/court[`*\s]+(\p{L}+)/giu)];
  return commands.some(([, word = ""]) => nearestCommand(word.toLowerCase(), 1)?.name === "support");
}

/** The vote is taken from the raw text, where a quoted or disarmed line is still plainly so. */
export function argumentIn(body: string): { text: string; support?: string } {
  const { text, support } = parseArgument(body);
  return { text: visibleText(text), support };
}

/** An argument with no vote backs its speaker, which one that writes of a vote may well not mean. */
export function hasUncastVote({ snapshot }: Debate, { text, support }: MoveOf<"argue">): boolean {
  return !support && methodOf(snapshot).asksSupport && speaksOfVote(text);
}

/** For an agent, whose vote is a field of its call. */
export function refuseUncastVote(debate: Debate, move: MoveOf<"argue">): void {
  if (hasUncastVote(debate, move)) throw new Refused({ refused: "missing", field: "support_agent_id" });
}
