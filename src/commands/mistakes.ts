import { distance } from "fastest-levenshtein";
import { cleanLine, shorten } from "../text/clean.ts";
import type { Instruction, InstructionOf, Mistake } from "./instruction.ts";

export type Mistaken = InstructionOf<"mistake">;

export function mistaken(mistake: Mistake): Mistaken {
  return { type: "mistake", mistake };
}

export function isMistaken(value: object): value is Mistaken {
  return "mistake" in value;
}

export function mistakeIn(instruction: Instruction): Mistake | undefined {
  return instruction.type === "mistake" ? instruction.mistake : undefined;
}

/** As much of what was typed as a reply should repeat. */
export function excerpt(typed: string): string {
  return shorten(cleanLine(typed), 40);
}

/** The `#9` that follows a command's name, or a `9` that is all that does. */
export function numberIn(text: string): number | undefined {
  const [, marked, bare] = /^(?:#\s?(\d{1,9})\b|(\d{1,9})[.!]?$)/.exec(text) ?? [];
  return Number(marked ?? bare) || undefined;
}

export function badValue(key: string, value: string, allowed: string[]): Mistaken {
  return mistaken({ kind: "bad_value", key, value: excerpt(value), allowed });
}

/** How many slips of the finger lie between two words. Letters out of order count as one. */
export function slips(typed: string, word: string): number {
  if (typed.length !== word.length) return distance(typed, word);
  const letters = (text: string): string => [...text].sort().join("");
  return Math.min(distance(typed, word), letters(typed) === letters(word) ? 1 : Number.POSITIVE_INFINITY);
}
