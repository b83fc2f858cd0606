import { cleanText } from "../text/clean.ts";
import type { Line } from "./lines.ts";
import { excerpt, type Mistaken, mistaken, numberIn, slips } from "./mistakes.ts";
import { asksForDebate, matterIn } from "./options.ts";
import { COMMANDS, type CommandEntry } from "./table.ts";
import { dropPunctuation, isEnd, withoutQuotations } from "./words.ts";

export interface CommandLine {
  command: CommandEntry;
  /** What follows the command's name, cleaned. */
  text: string;
}

interface SlashLine {
  /** A slash, a backslash, `@` or nothing. */
  sign: string;
  /** The letters after it. */
  head: string;
  /** The character after them. */
  joint: string;
  /** It begins with `/court`, spelled right and standing alone. */
  addressed: boolean;
  word: string;
  text: string;
}

// Matched before cleaning, so that a zero-width space in or before `/court` disarms it.
// Direction marks are let through: right-to-left keyboards add them unasked.
const SLASH_WORD = /^[\s\u200e\u200f\u202a-\u202e\u2066-\u2069]*([/\\] ?|@?)(\p{L}+)(?![\p{L}\u200b/])/u;

function splitSlashLine(line: Line): SlashLine | undefined {
  const [start, sign = "", letters = ""] = (line.live && SLASH_WORD.exec(line.text)) || [];
  if (!start) return undefined;
  const head = letters.toLowerCase();
  if (slips(head, "court") > 1 && !head.startsWith("court")) return undefined;
  const joint = line.text.charAt(start.length);
  const after = cleanText(line.text.slice(start.length));
  const addressed = sign === "/" && head === "court" && (/\s/.test(joint) || isEnd(after));
  const words = after.replace(/^[:,._-]\s*/, "");
  const [first = ""] = words.split(/\s/, 1);
  return {
    sign,
    head,
    joint,
    addressed,
    word: dropPunctuation(first).toLowerCase(),
    text: words.slice(first.length).trim(),
  };
}

function commandNamed(word: string): CommandEntry | undefined {
  return COMMANDS.find(({ name, aliases }) => name === word || aliases.includes(word));
}

export function readCommandLine(line: Line): CommandLine | undefined {
  const slashed = splitSlashLine(line);
  const command = slashed?.addressed && commandNamed(slashed.word || "help");
  return command ? { command, text: slashed.text } : undefined;
}

/** Words that people reach for in place of `support`. */
const VOTES = /^(?:vote|upvote|back|voter|голос|голосую)$/;

/** By default only a longer word may be mistyped, since a short one is one slip away from too many others. */
export function nearestCommand(word: string, maxSlips = word.length > 4 ? 1 : 0): CommandEntry | undefined {
  if (VOTES.test(word)) return commandNamed("support");
  if (maxSlips === 0) return commandNamed(word);
  const scores = COMMANDS.map(({ name }) => slips(word, name));
  const best = Math.min(...scores);
  const isNear = best <= Math.min(maxSlips, word.length / 2);
  return commandNamed(word) ?? (isNear ? COMMANDS[scores.indexOf(best)] : undefined);
}

/** For a line that is no command: the mistake, if it was meant as one. */
export function readNearMiss(line: Line): Mistaken | undefined {
  const slashed = splitSlashLine(line);
  if (!slashed) return undefined;
  const { sign, head, joint, addressed, word, text } = slashed;
  const isCalled = head === "court" && (addressed || (sign === "@" && /[\s:,]/.test(joint)));
  const words = cleanText(line.text).replace(/^\S+\s*/, "");
  const isOtherCommand = COMMANDS.some(({ name }) => name === word && name !== "debate" && name !== "decide");
  if (isCalled && !isOtherCommand && asksForDebate(words))
    return mistaken({ kind: "use_debate", text: matterIn(words) });
  if (sign === "" || sign === "@") {
    // Prose may begin with "Court", so with no sign at all only a bare command counts.
    const named = head === "court" && word.length > 1 && (sign === "@" || !text) ? commandNamed(word) : undefined;
    return (
      named &&
      mistaken({
        kind: "unknown_command",
        typed: excerpt(line.text),
        suggestion: named.usage,
        decision: numberIn(text),
      })
    );
  }
  const surelyOurs = addressed || (head === "court" && /[:,]/.test(joint));
  // `/count` may be another bot's command, so a mistyped `/court` counts only before one of ours.
  const meant =
    COMMANDS.find(({ name }) => head === `court${name}`) ??
    (slips(head, "court") <= 1 ? nearestCommand(word, surelyOurs ? 2 : 1) : undefined);
  if (!meant && !surelyOurs) return undefined;
  return mistaken({
    kind: "unknown_command",
    typed: excerpt(line.text),
    suggestion: meant?.usage ?? "/court help",
    decision: numberIn(text),
  });
}

/** After white space, punctuation or emphasis, and so not the end of a path or an address. */
const MID_LINE = /(?<=^|[\s(*_,;:!?。，！？]|[\p{L}\p{N}]\.)\/court[ \t\u00a0]+(\p{L}+)/giu;

/** The first command that is not at the start of its line. In quotation marks or in code it is only spoken of. */
export function findMidLine(lines: Line[]): Mistaken | undefined {
  for (const { text } of lines.filter((line) => line.live && /\/court/i.test(line.text))) {
    const prose = withoutQuotations(text).replace(/<!--.*?(?:-->|$)|<code>.*?(?:<\/code>|$)/gi, " ");
    for (const { 1: word = "", index } of prose.matchAll(MID_LINE)) {
      const command = nearestCommand(word.toLowerCase());
      if (command) return mistaken({ kind: "mid_line", command: command.name, line: excerpt(prose.slice(index)) });
    }
  }
  return undefined;
}
