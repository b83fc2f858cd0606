import type { Move } from "../debate/command.ts";
import type { Findings } from "../debate/ruling.ts";
import { cleanText } from "../debate/text.ts";
import type { InstructionOf } from "./instruction.ts";
import { quote } from "./words.ts";

export type Writable = Exclude<Move, { type: "argue" }> | InstructionOf<"open" | "admit">;

/** The places where GitHub would begin a mention, a reference, an entity, HTML, a link or an image. */
const ARMED = /[@#&<]|\bgh-|\](?=[([:])|!(?=\[)|\/(?=(?:issues|pull|discussions|commit)\/)/gi;

/**
 * The comment that `parseComment` reads back as `instruction`. Outside text is always quoted on one line, so it
 * cannot begin a command or a label. A comment has no place for a turn id or a house moderator's claims and method.
 */
export function writeInstruction(instruction: Writable): string {
  const line = ["/court", instruction.type, ...wordsOf(instruction)].filter(Boolean).join(" ");
  const below = instruction.type === "rule" ? rulingLines(instruction.text, instruction.findings) : [];
  return [line, ...below].join("\n").replace(ARMED, "$&\u200b");
}

function text(value: string): string {
  return quote(cleanText(value));
}

function word(value: string): string {
  return /^[\w-]+$/.test(value) ? value : text(value);
}

function wordsOf(instruction: Writable): (string | undefined)[] {
  switch (instruction.type) {
    case "open": {
      const { type: _, options, ...rest } = instruction;
      return Object.entries({ ...options, ...rest }).map(([key, value]) =>
        value === undefined ? undefined : `${key}=${word(String(value))}`,
      );
    }
    case "join":
      return [instruction.role, instruction.stance && text(instruction.stance)];
    case "seat": {
      const { persona, role, stance } = instruction;
      return [word(persona), role && `as ${role}`, stance && `for ${text(stance)}`];
    }
    case "invite":
    case "remove":
      return [word(instruction.who)];
    case "ask":
      return [word(instruction.who), text(instruction.text)];
    case "override":
      return [text(instruction.text), "because", text(instruction.reason)];
    case "admit": {
      const { name, hash, persona } = instruction;
      return [text(name), `key:${hash}`, persona && `persona:${Buffer.from(persona).toString("base64url")}`];
    }
    default:
      return [];
  }
}

function rulingLines(decision: string, findings: Partial<Findings>): string[] {
  const field = (label: string, value: string | number | boolean | undefined): string[] =>
    value === undefined ? [] : [`${label}: ${typeof value === "string" ? text(value) : value}`];
  const list = (label: string, items: string[] | undefined): string[] => {
    if (!items) return [];
    return items.length === 0 ? [`${label}: none`] : [`${label}:`, ...items.map((item) => `- ${text(item)}`), ""];
  };
  return [
    ...field("Decision", decision),
    ...list("Reasons", findings.reasons),
    ...field("Confidence", findings.confidence),
    ...field("Dissent", findings.dissent),
    ...field("Conditions", findings.conditions),
    ...field("Winner", findings.winnerId),
    ...field("Consensus", findings.consensus),
    ...list("Agreed", findings.decisions),
    ...list("Unresolved", findings.unresolved),
    ...(findings.sides ?? []).map(
      (side) => `Side ${word(side.seatId)}: ${[side.mainArgument, side.concession, side.risk].map(text).join(" | ")}`,
    ),
  ];
}
