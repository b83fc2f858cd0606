import { visibleText } from "../markdown/visible-text.ts";
import { cleanText } from "../text/clean.ts";
import { type CommandLine, findMidLine, readCommandLine, readNearMiss } from "./command-line.ts";
import { splitEmail } from "./email.ts";
import type { Instruction } from "./instruction.ts";
import { isBlank, isQuoted, joinLines, type Line, splitLines, withoutOuterBlanks } from "./lines.ts";
import { findInLoneBlock, findInMail, findMisplaced, findUnaddressed } from "./misplaced.ts";
import { isMistaken, mistaken, numberIn } from "./mistakes.ts";
import { matterIn } from "./options.ts";
import { findPlaceholder } from "./placeholders.ts";

const MAX_COMMANDS = 10;

interface Parts {
  /** In the order written, and then at most one for a command that stands where it does not count. */
  instructions: Instruction[];
  /** The lines that belong to no command, and the words of an aside. */
  rest: Line[];
  hasVote: boolean;
}

function partsOf(body: string): Parts {
  const { own, history } = splitEmail(splitLines(body));
  return takeInstructions(own, history);
}

/** The hint for a command that lacks `/court`. Outside a debate, such a line is for another bot. */
export function unaddressedIn(body: string): Instruction | undefined {
  const { rest, hasVote } = partsOf(body);
  return hasVote ? undefined : findUnaddressed(rest);
}

/** The commands of a comment; none for an argument or a remark. */
export function parseComment(body: string): Instruction[] {
  const { instructions, rest } = partsOf(body);
  const context = joinLines(rest);
  if (!context) return instructions;
  return instructions.map((instruction) => ("settings" in instruction ? { ...instruction, context } : instruction));
}

/** What a comment adds to the discussion: a concern, but no other command, nor what they have made part of the debate. */
export function proseIn(body: string): string {
  const { instructions, rest } = partsOf(body);
  if (instructions.some((instruction) => "settings" in instruction)) return "";
  const concerns = instructions.flatMap((instruction) => (instruction.type === "concern" ? instruction.text : []));
  return [joinLines(rest), ...concerns].filter(Boolean).join("\n\n");
}

/** What a comment holds beside its commands that its writer may have meant as an argument. */
export function unarguedIn(body: string): "vote" | "text" | undefined {
  const { instructions, rest, hasVote } = partsOf(body);
  if (hasVote) return "vote";
  const isClaimed = instructions.some((instruction) => instruction.type === "aside" || "settings" in instruction);
  return rest.length > 0 && !isClaimed ? "text" : undefined;
}

/** `history` is the earlier mail that was dropped from below the lines. */
export function takeInstructions(lines: Line[], history: Line[] = []): Parts {
  const instructions: Instruction[] = [];
  const rest: Line[] = [];
  let hasVote = false;
  let taken = 0;
  for (const [index, line] of lines.entries()) {
    if (index < taken) continue;
    const commandLine = readCommandLine(line);
    if (commandLine?.command.name === "support") {
      hasVote = true;
      continue;
    }
    const own = commandLine?.command.continues ? linesOwned(lines.slice(index + 1)) : [];
    taken = index + 1 + own.length;
    const read = commandLine ? readInstruction(commandLine, own) : readNearMiss(line);
    const losesText = commandLine?.command.name === "rule" && holdsOwnWords(rest) && !instructions.some(isAside);
    const instruction = losesText ? mistaken({ kind: "text_above_ruling" }) : read;
    if (!instruction) rest.push(line);
    else if (instructions.push(instruction) > MAX_COMMANDS) {
      return { instructions: [mistaken({ kind: "too_many_commands", limit: MAX_COMMANDS })], rest, hasVote };
    }
    if (instruction?.type === "aside" && commandLine) rest.push({ text: commandLine.text, live: false });
  }
  const isAnswered = instructions.some((instruction) => isAside(instruction) || isMistaken(instruction));
  // Whoever has voted knows how, and only shows the other line.
  const misplaced = hasVote ? undefined : (findMisplaced(rest) ?? findInLoneBlock(lines) ?? findInMail(history));
  const hint = isAnswered ? undefined : (findMidLine(rest) ?? misplaced);
  return { instructions: hint ? [...instructions, hint] : instructions, rest: withoutOuterBlanks(rest), hasVote };
}

function isAside({ type }: Instruction): boolean {
  return type === "aside";
}

/** A quote above a command is what it replies to. */
function holdsOwnWords(lines: Line[]): boolean {
  return visibleText(joinLines(lines.filter((line) => !isQuoted(line)))) !== "";
}

/** Up to the next command. Further down, a near miss is text, or it would cut a ruling short. */
function linesOwned(below: Line[]): Line[] {
  const next = below.find((line) => !isBlank(line));
  if (next && readNearMiss(next) && !readCommandLine(next)) return [];
  const end = below.findIndex((line) => readCommandLine(line));
  return end < 0 ? below : below.slice(0, end);
}

function readInstruction({ command, text }: CommandLine, below: Line[]): Instruction {
  const whole = cleanText(`${text}\n${joinLines(below)}`);
  // "/court decide whether to use pnpm" and "/court next vs nuxt" begin with a command only by chance.
  const line = `${command.name} ${text}`;
  const asksInWords = /^(?:decide (?:whether|if|between|which)\b|(?!debate |duel )\w+ (?:vs\.?|versus) )/i.test(line);
  if (asksInWords) return mistaken({ kind: "use_debate", text: matterIn(line) });
  // Otherwise "/court join Tabs /court start" would be a stance. A question or a remark may well speak of a command.
  const isProse = command.continues || ["aside", "debate", "help"].includes(command.name);
  if (!isProse && findMidLine([{ text, live: true }])) return mistaken({ kind: "two_on_a_line" });
  const instruction =
    command.read?.(whole) ?? mistaken({ kind: "wrong_usage", usage: command.usage, decision: numberIn(whole) });
  return findPlaceholder(command.usage, whole, instruction) ?? instruction;
}
