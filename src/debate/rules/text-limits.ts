import { countCharacters } from "../../text/clean.ts";
import { containsKey } from "../limits.ts";
import type { Refusal } from "../refusal.ts";

export function checkOptionalText(field: string, text: string | undefined, limit: number): Refusal | undefined {
  if (!text) return undefined;
  if (containsKey(text)) return { refused: "contains_key", field };
  const length = countCharacters(text);
  return length > limit ? { refused: "too_long", field, limit, length } : undefined;
}

export function checkText(field: string, text: string, limit: number): Refusal | undefined {
  return text ? checkOptionalText(field, text, limit) : { refused: "missing", field };
}
