import { cleanLine, cleanText, shorten } from "../text/clean.ts";
import { nearestCommand } from "./command-line.ts";
import { belowFooter } from "./email.ts";
import type { Misplacement } from "./instruction.ts";
import { isBlank, type Line } from "./lines.ts";
import { isMistaken, type Mistaken, mistaken } from "./mistakes.ts";

// Lines that are meant as commands and do not count as any. None is run, since it may be only an example.

/** A line that is one code span, perhaps as a list item or in bold, and at most one word more. */
const IN_CODE =
  /^\s*(?:(?:[-*+]|\d{1,9}[.)]) +)?\*{0,2}(?:`{1,3}|<code>)([^`]+?)(?:`{1,3}|<\/code>)\*{0,2}(?: +([^\s`]+)|[.!]?)\s*$/i;
const FENCE = /^\s*(?:```|~~~)/;
const LONGEST_LINE = 300;
const MOST_WORDS_IN_NAME = 3;

function withoutBackticks(text: string): string | undefined {
  const [, inner, word = ""] = IN_CODE.exec(text) ?? [];
  return inner && `${inner} ${word}`.trim();
}

function hint(text: string | undefined, where: Misplacement): Mistaken | undefined {
  const [, word] = /^\s*\/court\s+(\p{L}+)/iu.exec(text ?? "") ?? [];
  const command = word && nearestCommand(word.toLowerCase());
  if (!text || !command) return undefined;
  const line = shorten(cleanLine(text.replace(/^\s*\S+\s+\p{L}+/u, `/court ${command.name}`)), LONGEST_LINE);
  return mistaken({ kind: "misplaced", command: command.name, line, where });
}

function firstHint(lines: Line[], read: (line: Line) => Mistaken | undefined): Mistaken | undefined {
  for (const line of lines) {
    const found = read(line);
    if (found) return found;
  }
  return undefined;
}

/** The first command that is alone in backticks, or that a quote or a list above it has swallowed. */
export function findMisplaced(lines: Line[]): Mistaken | undefined {
  return firstHint(lines, ({ text, live, swallowedBy }) => {
    if (!live && !swallowedBy) return undefined;
    return hint(withoutBackticks(text), "code") ?? (swallowedBy && hint(text, swallowedBy));
  });
}

/** A block of code among other words is an example. A comment that is nothing but the block is meant. */
export function findInLoneBlock(lines: Line[]): Mistaken | undefined {
  const written = lines.filter((line) => !isBlank(line));
  const [first, second] = written;
  if (!first || written.some(({ live }) => live)) return undefined;
  return FENCE.test(first.text) ? hint(second?.text, "code") : hint(first.text, "indent");
}

/** A command that was dropped with the earlier mail below a reply. */
export function findInMail(history: Line[]): Mistaken | undefined {
  return firstHint(belowFooter(history), ({ text, live }) => (live ? hint(text, "mail") : undefined));
}

/** `/support alice`. A path or another bot's command begins alike, so the rest of the line must fit the command. */
export function findUnaddressed(lines: Line[]): Mistaken | undefined {
  return firstHint(lines, ({ text, live, swallowedBy }) => {
    const inCode = withoutBackticks(text);
    const [, name, words = ""] = /^\s*\/(\p{L}{2,})(?:\s(.*))?$/u.exec(inCode ?? text) ?? [];
    const command = name && (live || swallowedBy) ? nearestCommand(name.toLowerCase(), 0) : undefined;
    if (!command) return undefined;
    const typed = cleanText(words);
    const reading = inCode ? undefined : command.read?.(typed);
    const fits =
      command.name === "support"
        ? typed !== "" && typed.split(/\s+/).length <= MOST_WORDS_IN_NAME
        : (reading && !isMistaken(reading)) || (command.continues && !inCode && !typed);
    return fits ? hint(`/court ${command.name} ${typed}`, "unaddressed") : undefined;
  });
}
