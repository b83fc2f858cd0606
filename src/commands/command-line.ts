import { cleanText } from "../debate/text.ts";
import { COMMANDS, type CommandEntry } from "./instruction.ts";
import type { Line } from "./lines.ts";
import { excerpt, isMistaken, type Mistaken, mistaken, slips } from "./mistakes.ts";
import { dropPunctuation, isEnd, readName } from "./words.ts";

export interface CommandLine {
  command: CommandEntry;
  /** What follows the command's name, cleaned. */
  text: string;
}

// Matched before cleaning, so that a zero-width space in or before `/court` disarms it.
// Direction marks are let through: right-to-left keyboards add them unasked.
const SLASH_WORD = /^[\s\u200e\u200f\u202a-\u202e\u2066-\u2069]*([/\\] ?)([a-z]+)(?![a-z\u200b])/i;

function commandNamed(word: string): CommandEntry | undefined {
  return COMMANDS.find(({ name, aliases }) => name === word || aliases.includes(word));
}

function nearestCommand(word: string, maxSlips: number): CommandEntry | undefined {
  const [nearest] = COMMANDS.toSorted((a, b) => slips(word, a.name) - slips(word, b.name));
  const isNear = nearest && slips(word, nearest.name) <= Math.min(maxSlips, word.length / 2);
  return commandNamed(word) ?? (isNear ? nearest : undefined);
}

function firstWord(text: string): { word: string; rest: string } {
  const [typed = ""] = text.split(/\s/, 1);
  return { word: dropPunctuation(typed).toLowerCase(), rest: text.slice(typed.length).trim() };
}

/** A command, a near miss of one, or undefined for a line that is not addressed to Court. */
export function readCommandLine(line: Line): CommandLine | Mistaken | undefined {
  const [head, slash, name = ""] = (line.live && SLASH_WORD.exec(line.text)) || [];
  if (!head) return undefined;
  const after = line.text.slice(head.length);
  const typed = name.toLowerCase();
  const { word, rest } = firstWord(cleanText(after).replace(/^[:,._-]\s*/, ""));
  const miss = (meant: CommandEntry | undefined): Mistaken =>
    mistaken({ kind: "unknown_command", typed: excerpt(line.text), suggestion: meant?.usage ?? "/court help" });

  if (typed === "court" && slash === "/" && (/^\s/.test(after) || isEnd(cleanText(after)))) {
    const command = commandNamed(word || "help");
    return command ? { command, text: rest } : miss(nearestCommand(word, 2));
  }
  if (typed === "court" && /^[:,]/.test(after)) return miss(nearestCommand(word, 2));
  const runTogether = COMMANDS.find((command) => typed === `court${command.name}`);
  if (runTogether) return after.startsWith("/") ? undefined : miss(runTogether);
  // `/count` may be another bot's command, so a mistyped `/court` counts only before one of ours.
  const meant = slips(typed, "court") <= 1 ? nearestCommand(word, 1) : undefined;
  return meant && miss(meant);
}

/** The WHO of a `/court support` line; empty when it names nobody. */
export function readSupport(line: Line): string | undefined {
  const read = readCommandLine(line);
  return read && !isMistaken(read) && read.command.name === "support" ? readName(read.text) : undefined;
}
