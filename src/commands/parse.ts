import { cleanText } from "../debate/text.ts";
import { type CommandLine, readCommandLine } from "./command-line.ts";
import { dropEmailHistory } from "./email.ts";
import type { Instruction } from "./instruction.ts";
import { isBlank, joinLines, type Line, splitLines } from "./lines.ts";
import { isMistaken, mistaken } from "./mistakes.ts";

const MAX_COMMANDS = 10;

/** The commands that lead a comment; none for an argument or a remark. A mistake or an aside is always the last. */
export function parseComment(body: string): Instruction[] {
  return takeInstructions(dropEmailHistory(splitLines(body))).instructions;
}

/** Reads the leading commands, and gives back the lines below them. */
export function takeInstructions(lines: Line[]): { instructions: Instruction[]; rest: Line[] } {
  const end = lines.findIndex((line) => !isBlank(line) && !readCommandLine(line));
  const leading = (end < 0 ? lines : lines.slice(0, end)).flatMap((line) => readCommandLine(line) ?? []);
  const rest = end < 0 ? [] : lines.slice(end);
  const commands = leading.filter((line) => isMistaken(line) || line.command.read);

  const instructions: Instruction[] = [];
  for (const line of commands) {
    if (instructions.length === MAX_COMMANDS) {
      return { instructions: [mistaken({ kind: "too_many_commands", limit: MAX_COMMANDS })], rest };
    }
    const instruction = isMistaken(line)
      ? line
      : readInstruction(line, line === commands.at(-1) ? below(lines, end) : "");
    instructions.push(instruction);
    if (instruction.type === "mistake" || instruction.type === "aside") break;
  }
  return { instructions, rest };
}

/** The text from line `start` on, with the paragraph break that may come before it. */
function below(lines: Line[], start: number): string {
  const previous = lines[start - 1];
  return previous ? joinLines(lines.slice(isBlank(previous) ? start - 1 : start)) : "";
}

function readInstruction({ command, text }: CommandLine, following: string): Instruction {
  const whole = command.continues ? cleanText(`${text}\n${following}`) : text;
  return command.read?.(whole) ?? mistaken({ kind: "wrong_usage", usage: command.usage });
}
