import { cleanText } from "../text/clean.ts";
import { type CommandLine, readCommandLine, readNearMiss } from "./command-line.ts";
import { dropEmailHistory } from "./email.ts";
import type { Instruction } from "./instruction.ts";
import { isBlank, joinLines, type Line, splitLines } from "./lines.ts";
import { mistaken } from "./mistakes.ts";

const MAX_COMMANDS = 10;

/** The commands that lead a comment; none for an argument or a remark. A mistake or an aside is always the last. */
export function parseComment(body: string): Instruction[] {
  return takeInstructions(dropEmailHistory(splitLines(body))).instructions;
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
  return command.read?.(whole) ?? mistaken({ kind: "wrong_usage", usage: command.usage });
}
