import type { Options } from "../debate/settings.ts";
import { allowedValues, OPTION_KEYS, type OptionKey, readBoolean, readOption } from "../debate/typed-settings.ts";
import type { InstructionOf, Reading } from "./instruction.ts";
import { badValue, excerpt, isMistaken, type Mistaken, mistaken, slips } from "./mistakes.ts";
import { holdsVersus, matterIn, readChoices, readMatter } from "./options.ts";
import { readDecision } from "./read-moves.ts";
import { isEnd, readText, readValue, takeQuoted, takeUntil, takeWord, unquote } from "./words.ts";

const KEY = /^([\w-]+) ?=/;
const NEXT_KEY = /\s[\w-]+ ?=/;
const TEXT_KEYS = ["question", "description", "stance"] as const;
const OPEN_KEYS = [...OPTION_KEYS, ...TEXT_KEYS, "observer", "options"] as const;
/** For the commands whose name gives the format. */
const KEYS_BUT_FORMAT = OPTION_KEYS.filter((key) => key !== "format");

type Pair<Key> = [key: Key, typed: string];

/** A value runs to the next key, so `language=Brazilian Portuguese` needs no quotes. */
function readPairs<Key extends string>(text: string, keys: readonly Key[]): Pair<Key>[] | Mistaken | undefined {
  const pairs = new Map<Key, string>();
  for (let rest = text; rest; ) {
    const [head, typed = ""] = KEY.exec(rest) ?? [];
    if (!head) return undefined;
    const name = typed.toLowerCase().replaceAll("-", "_");
    const key = keys.find((known) => known === name || known === `${name}_sec`);
    if (!key) return mistaken({ kind: "unknown_key", key: excerpt(typed), keys: [...keys] });
    if (pairs.has(key)) return undefined;
    const taken = takeUntil(rest.slice(head.length).replace(/^ (?![\w-]+ ?=)/, ""), NEXT_KEY);
    pairs.set(key, taken.value.replace(/,$/, ""));
    rest = taken.rest;
  }
  return [...pairs];
}

export function readOptions(pairs: Pair<OptionKey>[]): Options | Mistaken {
  const options: Options = {};
  for (const [key, typed] of pairs) {
    const option = readOption(key, readValue(typed));
    if (!option) return badValue(key, typed, allowedValues(key));
    Object.assign(options, option);
  }
  return options;
}

export function readOpen(text: string): Reading {
  const first = takeWord(text);
  const implied = readOption("mode", first.value) ? "mode" : "format";
  const pairs = readPairs(!text || KEY.test(text) ? text : `${implied}=${first.value} ${first.rest}`, OPEN_KEYS);
  if (!Array.isArray(pairs)) return pairs;
  const extras: Omit<InstructionOf<"open">, "type" | "options" | "context"> = {};
  const chosen: Pair<OptionKey>[] = [];
  for (const [key, typed] of pairs) {
    if (key === "question" || key === "description" || key === "stance") extras[key] = readText(typed);
    else if (key === "options") extras.choices = readChoices(unquote(typed) ?? typed);
    else if (key !== "observer") chosen.push([key, typed]);
    else {
      extras.observer = readBoolean(readValue(typed));
      if (extras.observer === undefined) return badValue(key, typed, ["yes", "no"]);
    }
  }
  const options = readOptions(chosen);
  return isMistaken(options) ? options : { type: "open", options, ...extras };
}

export function readDuel(text: string): Reading {
  const first = takeUntil(text, /\s(vs\.?|versus)\s/i);
  const second = takeUntil(takeWord(first.rest).rest, NEXT_KEY);
  const [proponent, opponent] = [readValue(first.value), readValue(second.value)];
  if (!proponent || !opponent) return undefined;
  if (holdsVersus(second.value)) return mistaken({ kind: "use_debate", text: matterIn(text) });
  const pairs = readPairs(second.rest, KEYS_BUT_FORMAT);
  if (!Array.isArray(pairs)) return pairs;
  const options = readOptions(pairs);
  return isMistaken(options) ? options : { type: "duel", proponent, opponent, options };
}

/** Settings begin at the first key that is one, or nearly: a question may well hold `retries=3`. */
export function readHearing(text: string): Reading {
  const quoted = text.length - (takeQuoted(text)?.rest ?? text).length;
  const isSetting = (typed: string): boolean =>
    OPTION_KEYS.some((key) =>
      [key, key.replace(/_sec$/, "")].some((name) => slips(typed.toLowerCase().replaceAll("-", "_"), name) <= 1),
    );
  const first = [...text.matchAll(/(?<=^|\s)([\w-]+) ?=/g)].find(
    ({ 1: key = "", index }) => index >= quoted && isSetting(key),
  );
  const pairs = readPairs(text.slice(first?.index ?? text.length), KEYS_BUT_FORMAT);
  if (!Array.isArray(pairs)) return pairs;
  const options = readOptions(pairs);
  const matter = text.slice(0, first?.index).trim();
  return isMistaken(options) ? options : { type: "debate", options, ...readMatter(isEnd(matter) ? "" : matter) };
}

/** A decision is prose, and may hold `timeout=5`, so `supersedes` is the one setting that it takes. */
export function readProposal(typed: string): Reading {
  const [setting = "", earlier] = /(?:^|[ \t])supersedes ?= ?("[^"\n]*"|\S+)/i.exec(typed) ?? [];
  const options = readOptions(earlier ? [["supersedes", earlier]] : []);
  const decision = readDecision(typed.replace(setting, ""));
  if (isMistaken(options)) return options;
  return isEnd(decision.text) ? undefined : { type: "propose", ...decision, options };
}
