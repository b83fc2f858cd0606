import { cleanText } from "../text/clean.ts";
import { matterIn } from "./choices.ts";
import { type CommandLine, readCommandLine, readNearMiss } from "./command-line.ts";
import { dropEmailHistory } from "./email.ts";
import type { Instruction } from "./instruction.ts";
import { isBlank, joinLines, type Line, splitLines } from "./lines.ts";
import { mistaken } from "./mistakes.ts";
import { COMMANDS } from "./table.ts";

const MAX_COMMANDS = 10;

/** The commands that lead a comment; none for an argument or a remark. A mistake or an aside is always the last. */
export function parseComment(body: string): Instruction[] {
  const { instructions, rest } = takeInstructions(dropEmailHistory(splitLines(body)));
  const context = joinLines(rest);
  if (!context.trim() || ownsLinesBelow(instructions.at(-1))) return instructions;
  return instructions.map((instruction) => ("options" in instruction ? { ...instruction, context } : instruction));
}

function ownsLinesBelow(instruction: Instruction | undefined): boolean {
  return COMMANDS.some(({ name, continues }) => name === instruction?.type && continues);
}

/** What a comment adds to the discussion: not its commands, nor what they have made part of the debate. */
export function proseIn(body: string): string {
  const lines = dropEmailHistory(splitLines(body));
  const { instructions, rest } = takeInstructions(lines);
  const last = instructions.at(-1);
  if (ownsLinesBelow(last) || instructions.some((instruction) => "options" in instruction)) return "";
  const aside = last?.type === "aside" ? lines.at(-1 - rest.length) : undefined;
  return [aside && readCommandLine(aside)?.text, joinLines(rest)].filter(Boolean).join("\n");
}

/** Reads the leading commands, and gives back the lines below them. */
export function takeInstructions(lines: Line[]): { instructions: Instruction[]; rest: Line[] } {
  const instructions: Instruction[] = [];
  for (const [index, line] of lines.entries()) {
    const commandLine = readCommandLine(line);
    if (isBlank(line) || commandLine?.command.name === "support") continue;
    const rest = lines.slice(index + 1);
    const instruction = commandLine ? readInstruction(commandLine, rest) : readNearMiss(line);
    if (!instruction) return { instructions, rest: [line, ...rest] };
    if (instructions.length === MAX_COMMANDS) {
      return { instructions: [mistaken({ kind: "too_many_commands", limit: MAX_COMMANDS })], rest };
    }
    instructions.push(instruction);
    if (instruction.type === "mistake" || instruction.type === "aside") return { instructions, rest };
  }
  return { instructions, rest: [] };
}

function readInstruction({ command, text }: CommandLine, below: Line[]): Instruction {
  const next = below.find((line) => !isBlank(line));
  const continues = command.continues && next && !readCommandLine(next) && !readNearMiss(next);
  const whole = continues ? cleanText(`${text}\n${joinLines(below)}`) : text;
  // "/court decide whether to use pnpm" and "/court next vs nuxt" begin with a command only by chance.
  const line = `${command.name} ${text}`;
  const asksInWords = /^(?:decide (?:whether|if|between|which)\b|(?!debate |duel )\w+ (?:vs\.?|versus) )/i.test(line);
  if (asksInWords) return mistaken({ kind: "use_debate", text: matterIn(line) });
  return command.read?.(whole) ?? mistaken({ kind: "wrong_usage", usage: command.usage });
}
