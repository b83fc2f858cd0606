import type { Instruction } from "./instruction.ts";
import { joinLines, splitLines } from "./lines.ts";
import { excerpt, isMistaken, type Mistaken, mistaken } from "./mistakes.ts";
import { withoutQuotations } from "./words.ts";

/** What Court's prompts show for a command, beside the words of its usage. */
const ALSO_SHOWN: Record<string, string> = { invite: "LOGIN YOUR-LOGIN", rule: "ARGUMENT CONCESSION RISK" };
const MOST_CHECKED = 20;
const BLANK = /^(?:[A-Z-]{2,}|…)$/;
const ALTERNATIVES = /^[[<]?[a-z]+(?:\|[a-z]+)+/i;

function wordsOf(text: string): string[] {
  return text.replace(/\.{3}/g, "…").match(/…|[^\s|[\]<>….`]+/g) ?? [];
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(textsIn) : [];
}

/** A part of a prompt that was pasted and not filled in. In quotes or in code, the same words are meant. */
export function findPlaceholder(usage: string, typed: string, instruction: Instruction): Mistaken | undefined {
  const shown = new Set(wordsOf(`${usage} ${ALSO_SHOWN[instruction.type] ?? ""} …`));
  const isShown = (text: string): boolean => wordsOf(text).every((word) => shown.has(word));
  const [alternatives] = ALTERNATIVES.exec(typed) ?? [];
  if (alternatives && isShown(alternatives)) return mistaken({ kind: "placeholder", typed: excerpt(alternatives) });
  if (isMistaken(instruction)) return undefined;

  const bare = withoutQuotations(joinLines(splitLines(typed).filter((line) => line.live)));
  const lines = textsIn(instruction).flatMap((text) => splitLines(text).filter((line) => line.live));
  const unfilled = new Set(
    lines.map(({ text }) => text).filter((text) => isShown(text) && wordsOf(text).some((word) => BLANK.test(word))),
  );
  const left = [...unfilled].slice(0, MOST_CHECKED).find((text) => bare.includes(text));
  return left ? mistaken({ kind: "placeholder", typed: excerpt(left) }) : undefined;
}
