import type { AskedSettings } from "../debate/settings.ts";
import { allowedValues, readBoolean, readSetting, SETTING_KEYS, type SettingKey } from "../debate/typed-settings.ts";
import type { InstructionOf, Reading } from "./instruction.ts";
import { badValue, excerpt, isMistaken, type Mistaken, mistaken, slips } from "./mistakes.ts";
import { endOfMatter, holdsVersus, matterIn, readMatter, readOptions } from "./options.ts";
import { readDecision } from "./read-moves.ts";
import { isEnd, maskCode, readText, readValue, takeUntil, takeWord, unquote } from "./words.ts";

const KEY = /^([\w-]+) ?=/;
const NEXT_KEY = /\s[\w-]+ ?=/;
const TEXT_KEYS = ["question", "description", "stance"] as const;
const OPEN_KEYS = [...SETTING_KEYS, ...TEXT_KEYS, "observer", "options"] as const;
/** For the commands whose name gives the format. */
const KEYS_BUT_FORMAT = SETTING_KEYS.filter((key) => key !== "format");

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

export function readSettings(pairs: Pair<SettingKey>[]): AskedSettings | Mistaken {
  const settings: AskedSettings = {};
  for (const [key, typed] of pairs) {
    const setting = readSetting(key, readValue(typed));
    if (!setting) return badValue(key, typed, allowedValues(key));
    Object.assign(settings, setting);
  }
  return settings;
}

export function readOpen(text: string): Reading {
  const first = takeWord(text);
  const implied = readSetting("mode", first.value) ? "mode" : "format";
  const pairs = readPairs(!text || KEY.test(text) ? text : `${implied}=${first.value} ${first.rest}`, OPEN_KEYS);
  if (!Array.isArray(pairs)) return pairs;
  const extras: Omit<InstructionOf<"open">, "type" | "settings" | "context"> = {};
  const chosen: Pair<SettingKey>[] = [];
  for (const [key, typed] of pairs) {
    if (key === "question" || key === "description" || key === "stance") extras[key] = readText(typed);
    else if (key === "options") extras.options = readOptions(unquote(typed) ?? typed);
    else if (key !== "observer") chosen.push([key, typed]);
    else {
      extras.observer = readBoolean(readValue(typed));
      if (extras.observer === undefined) return badValue(key, typed, ["yes", "no"]);
    }
  }
  const settings = readSettings(chosen);
  return isMistaken(settings) ? settings : { type: "open", settings, ...extras };
}

export function readDuel(text: string): Reading {
  const first = takeUntil(text, /\s(vs\.?|versus)\s/i);
  const second = takeUntil(takeWord(first.rest).rest, NEXT_KEY);
  const [proponent, opponent] = [readValue(first.value), readValue(second.value)];
  if (!proponent || !opponent) return undefined;
  const isQuestion = /[?？]$/.test(second.value) && !readMatter(`${first.value} vs ${second.value}`).options;
  if (isQuestion || holdsVersus(second.value)) return mistaken({ kind: "use_debate", text: matterIn(text) });
  const pairs = readPairs(second.rest, KEYS_BUT_FORMAT);
  if (!Array.isArray(pairs)) return pairs;
  const settings = readSettings(pairs);
  return isMistaken(settings) ? settings : { type: "duel", proponent, opponent, settings };
}

/** Settings begin after the question, at the first key that is one, or nearly: it may well end in `retries=3`. */
export function readHearing(text: string): Reading {
  const from = endOfMatter(text);
  const isSetting = (typed: string): boolean =>
    SETTING_KEYS.some((key) =>
      [key, key.replace(/_sec$/, "")].some((name) => slips(typed.toLowerCase().replaceAll("-", "_"), name) <= 1),
    );
  const first = [...maskCode(text).matchAll(/(?<=^|\s)([\w-]+) ?=/g)].find(
    ({ 1: key = "", index }) => index >= from && isSetting(key),
  );
  const pairs = readPairs(text.slice(first?.index ?? text.length), KEYS_BUT_FORMAT);
  if (!Array.isArray(pairs)) return pairs;
  const settings = readSettings(pairs);
  const matter = text.slice(0, first?.index).trim();
  return isMistaken(settings) ? settings : { type: "debate", settings, ...readMatter(isEnd(matter) ? "" : matter) };
}

/** A decision is prose, and may hold `timeout=5`, so `supersedes` is the one setting that it takes. */
export function readProposal(typed: string): Reading {
  const [setting = "", earlier] = /(?:^|[ \t])supersedes ?= ?("[^"\n]*"|\S+)/i.exec(typed) ?? [];
  const settings = readSettings(earlier ? [["supersedes", earlier]] : []);
  const decision = readDecision(typed.replace(setting, ""));
  if (isMistaken(settings)) return settings;
  return isEnd(decision.text) ? undefined : { type: "propose", ...decision, settings };
}
