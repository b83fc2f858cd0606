import { z } from "zod";
import { cleanLine } from "../text/clean.ts";
import { readDuration, writeDuration } from "../text/durations.ts";
import { CHARACTERS } from "./limits.ts";
import { AskedSettings, RECORD_PATH } from "./settings.ts";

// Settings as people type them, in a command, the issue form or the config.

export type SettingKey = keyof AskedSettings;
export const SETTING_KEYS = AskedSettings.keyof().options;

export function isDuration(key: string): boolean {
  return key.endsWith("_sec");
}

export function readBoolean(typed: unknown): boolean | undefined {
  if (typeof typed !== "string") return typeof typed === "boolean" ? typed : undefined;
  if (/^(yes|y|true|on)$/i.test(typed)) return true;
  return /^(no|n|false|off)$/i.test(typed) ? false : undefined;
}

/** A decision record's path or address, less the marks that people put around one. */
export function recordPathIn(typed: string): string | undefined {
  const path = cleanLine(typed)
    .replace(/^[`<]|[`>]?\.?$/g, "")
    .replace(/^(https?:[^?#]*).*/, "$1");
  return RECORD_PATH.test(path) ? path : undefined;
}

/** What a typed value stands for. One that means nothing is left for the setting's schema to refuse. */
export function normaliseSetting(key: SettingKey, typed: unknown): unknown {
  if (typeof typed !== "string") return typed;
  if (key === "language") return cleanLine(typed);
  const path = key === "supersedes" && recordPathIn(typed);
  if (path) return path;
  const text = cleanLine(typed).normalize("NFKC").toLowerCase().replace(/\.$/, "");
  const digits = key === "supersedes" ? text.replace(/^#/, "") : text;
  if (/^\d+$/.test(digits)) return Number(digits);
  return isDuration(key) ? (readDuration(text) ?? text) : text;
}

export function readSetting(key: SettingKey, typed: string): AskedSettings | undefined {
  return AskedSettings.safeParse({ [key]: normaliseSetting(key, typed) }).data;
}

/** The words or the range that a setting takes, in no language. */
export function allowedValues(key: SettingKey): string[] {
  const schema = AskedSettings.shape[key].unwrap();
  if (schema instanceof z.ZodEnum) return schema.options;
  if (schema instanceof z.ZodString) return ["English", "Français", `… (≤ ${CHARACTERS.language})`];
  if (schema instanceof z.ZodUnion) return ["#1", "#2", "…", "docs/decisions/0007-….md"];
  const ends = [schema.minValue, schema.maxValue].map(Number);
  return [(isDuration(key) ? ends.map(writeDuration) : ends).join("–")];
}

/** `mode=moderator|hybrid` for a key that takes one of a few words, and any other key as it is. */
export function withValues(key: string): string {
  const setting = SETTING_KEYS.find((known) => known === key);
  const schema = setting && AskedSettings.shape[setting].unwrap();
  return schema instanceof z.ZodEnum ? `${key}=${schema.options.join("|")}` : key;
}
