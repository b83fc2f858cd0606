import { z } from "zod";
import { CHARACTERS, DAY_SEC } from "./limits.ts";
import { Options } from "./settings.ts";
import { cleanLine } from "./text.ts";

// Options as people type them, in a command, the issue form or the config.

export type OptionKey = keyof Options;
export const OPTION_KEYS = Options.keyof().options;

const UNITS = [
  { letter: "w", seconds: 7 * DAY_SEC, spelling: /^(w|wks?|weeks?)$/ },
  { letter: "d", seconds: DAY_SEC, spelling: /^(d|days?)$/ },
  { letter: "h", seconds: 3_600, spelling: /^(h|hrs?|hours?)$/ },
  { letter: "m", seconds: 60, spelling: /^(m|mins?|minutes?)$/ },
  { letter: "s", seconds: 1, spelling: /^(s|secs?|seconds?)$/ },
];

export function isDuration(key: string): boolean {
  return key.endsWith("_sec");
}

/** Seconds in `90m`, `1h30m`, `1.5h` or `2 days`. */
function readDuration(text: string): number | undefined {
  let total = 0;
  let read = 0;
  for (const [part, amount, word = ""] of text.matchAll(/(\d+(?:\.\d+)?) ?([a-z]+) ?/gy)) {
    total += Number(amount) * (UNITS.find((unit) => unit.spelling.test(word))?.seconds ?? Number.NaN);
    read += part.length;
  }
  return read > 0 && read === text.length ? Math.round(total) : undefined;
}

function writeDuration(seconds: number): string {
  const unit = UNITS.slice(1).find((each) => seconds > 0 && seconds % each.seconds === 0);
  return unit ? `${seconds / unit.seconds}${unit.letter}` : `${seconds}s`;
}

export function readBoolean(typed: unknown): boolean | undefined {
  if (typeof typed !== "string") return typeof typed === "boolean" ? typed : undefined;
  if (/^(yes|y|true|on)$/i.test(typed)) return true;
  return /^(no|n|false|off)$/i.test(typed) ? false : undefined;
}

/** What a typed value stands for. One that means nothing is left for the option's schema to refuse. */
export function normaliseOption(key: OptionKey, typed: unknown): unknown {
  if (typeof typed !== "string") return typed;
  if (key === "language") return cleanLine(typed);
  const text = cleanLine(typed).normalize("NFKC").toLowerCase().replace(/\.$/, "");
  const digits = key === "supersedes" ? text.replace(/^#/, "") : text;
  if (/^\d+$/.test(digits)) return Number(digits);
  return isDuration(key) ? (readDuration(text) ?? text) : text;
}

export function readOption(key: OptionKey, typed: string): Options | undefined {
  return Options.safeParse({ [key]: normaliseOption(key, typed) }).data;
}

/** The words or the range that an option takes, in no language. */
export function allowedValues(key: OptionKey): string[] {
  const schema = Options.shape[key].unwrap();
  if (schema instanceof z.ZodEnum) return schema.options;
  if (schema instanceof z.ZodString) return ["English", "Français", `… (≤ ${CHARACTERS.language})`];
  if (key === "supersedes") return ["#1", "#2", "…"];
  const ends = [schema.minValue, schema.maxValue].map(Number);
  return [(isDuration(key) ? ends.map(writeDuration) : ends).join("–")];
}
