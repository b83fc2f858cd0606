import type { Move } from "../debate/moves.ts";
import type { AskedSettings } from "../debate/settings.ts";

interface Opens {
  settings: AskedSettings;
  /** The options of a hearing. */
  options?: string[];
  /** What the comment says beside its commands. */
  context?: string;
}

const CHOOSING = ["confirm", "approve", "unapprove", "override", "exit"] as const;
type Choosing = (typeof CHOOSING)[number];

/** A command that takes `#N`, the issue of the `decision` that it means. */
export type ChoosingInstruction = Extract<Move, { type: Choosing }> & { decision?: number };

export function isChoosing(instruction: Instruction): instruction is ChoosingInstruction {
  return isChoosingName(instruction.type);
}

export function isChoosingName(name: string): name is Choosing {
  return CHOOSING.some((type) => type === name);
}

/** What a command line asks for. An argument is not one: it is the comment itself. */
export type Instruction =
  | Exclude<Move, { type: "argue" | "ask" | Choosing }>
  /** After the ruling nobody is named, so the question is all that was `typed`. */
  | (Extract<Move, { type: "ask" }> & { typed?: string })
  | { type: "reconsider"; text: string }
  | ChoosingInstruction
  | ({ type: "open"; question?: string; description?: string; stance?: string; observer?: boolean } & Opens)
  | ({ type: "duel"; proponent: string; opponent: string } & Opens)
  | ({ type: "debate"; question?: string } & Opens)
  | ({ type: "propose"; text: string; reason?: string } & Omit<Opens, "options">)
  | { type: "status" }
  | { type: "help" }
  | { type: "aside" }
  | { type: "replay"; round: number }
  | { type: "admit"; name: string; hash: string; persona?: string }
  | { type: "revoke"; who: string }
  | { type: "mistake"; mistake: Mistake };

export type InstructionOf<Type extends Instruction["type"]> = Extract<Instruction, { type: Type }>;

/**
 * Why a line could not be read. `typed`, `key` and `value` are outside text, cut to one short line. `decision` is a
 * number after the command, which may be that of the issue that was meant.
 */
export type Mistake =
  /** `suggestion` is a whole line to type, such as `/court start`; `/court help` when nothing is near. */
  | { kind: "unknown_command"; typed: string; suggestion: string; decision?: number }
  /** It asks for a debate in other words. `text` is outside text: what to put after `/court debate`. */
  | { kind: "use_debate"; text: string }
  /** Words for Court that are no command, once there is a ruling. `text` is outside text. */
  | { kind: "loose_words"; text: string }
  | { kind: "wrong_usage"; usage: string; decision?: number }
  | { kind: "unknown_key"; key: string; keys: string[] }
  /** `allowed` needs no translation: words to type, and ranges such as `1–10` or `30s–14d`. */
  | { kind: "bad_value"; key: string; value: string; allowed: string[] }
  /** `line` is outside text: the rest of the line, from the command on. */
  | { kind: "mid_line"; command: CommandName; line: string }
  /** A line that is plainly meant as a command, and is none because of `where` it stands. `line` is outside text, to post anew. */
  | { kind: "misplaced"; command: CommandName; line: string; where: Misplacement }
  | { kind: "text_above_ruling" }
  | { kind: "two_on_a_line" }
  /** A turn that has no vote, and holds the command for one in a sentence or in code. */
  | { kind: "vote_in_prose" }
  | { kind: "placeholder"; typed: string }
  /** A row of a ruling's table, which lacks a column. */
  | { kind: "short_row"; typed: string }
  | { kind: "too_many_commands"; limit: number };

export type Misplacement = "code" | "quote" | "indent" | "mail" | "unaddressed";

export type CommandName = Exclude<Instruction["type"], "mistake"> | "support";

/** Undefined when the words do not fit the command's usage. */
export type Reading = Instruction | undefined;
