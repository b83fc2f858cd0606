import type { Command } from "./command.ts";
import { CHARACTERS, containsKey } from "./limits.ts";
import type { Refusal } from "./refusal.ts";
import { textsOf } from "./ruling.ts";
import { countCharacters } from "./text.ts";

export function checkOptionalText(field: string, text: string | undefined, limit: number): Refusal | undefined {
  if (!text) return undefined;
  if (containsKey(text)) return { refused: "contains_key", field };
  const length = countCharacters(text);
  return length > limit ? { refused: "too_long", field, limit, length } : undefined;
}

export function checkText(field: string, text: string, limit: number): Refusal | undefined {
  return text ? checkOptionalText(field, text, limit) : { refused: "missing", field };
}

/** Checks the outside text in a command, which its sender has already cleaned. */
export function checkTexts(command: Command): Refusal | undefined {
  switch (command.type) {
    case "join":
    case "seat":
      return checkOptionalText("stance", command.stance, CHARACTERS.stance);
    case "argue":
      return checkText("text", command.text, CHARACTERS.argument);
    case "rule":
      return (
        checkText("text", command.text, CHARACTERS.argument) ??
        checkOptionalText("findings", textsOf(command.findings).join(" "), CHARACTERS.findings)
      );
    case "ask":
      return checkText("text", command.text, CHARACTERS.remark);
    case "override":
      return (
        checkText("text", command.text, CHARACTERS.remark) ?? checkText("reason", command.reason, CHARACTERS.remark)
      );
    default:
      return undefined;
  }
}
