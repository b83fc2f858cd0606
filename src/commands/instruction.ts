import type { Move } from "../debate/command.ts";
import type { Options } from "../debate/settings.ts";

/** What a command line asks for. An argument is not one: it is the comment itself. */
export type Instruction =
  | Exclude<Move, { type: "argue" }>
  | { type: "open"; options: Options; question?: string; description?: string; stance?: string; observer?: boolean }
  | { type: "duel"; proponent: string; opponent: string; options: Options }
  | { type: "status" }
  | { type: "help" }
  | { type: "aside" }
  | { type: "replay"; round: number }
  | { type: "admit"; name: string; hash: string; persona?: string }
  | { type: "revoke"; who: string }
  | { type: "mistake"; mistake: Mistake };

export type InstructionOf<Type extends Instruction["type"]> = Extract<Instruction, { type: Type }>;

/** Why a line could not be read. `typed`, `key` and `value` are outside text, cut to one short line. */
export type Mistake =
  /** `suggestion` is a whole line to type, such as `/court start`; `/court help` when nothing is near. */
  | { kind: "unknown_command"; typed: string; suggestion: string }
  | { kind: "wrong_usage"; usage: string }
  | { kind: "unknown_key"; key: string; keys: string[] }
  /** `allowed` needs no translation: words to type, and ranges such as `1–10` or `30s–14d`. */
  | { kind: "bad_value"; key: string; value: string; allowed: string[] }
  | { kind: "too_many_commands"; limit: number };

export type CommandName = Exclude<Instruction["type"], "mistake"> | "support";

export interface CommandEntry {
  name: CommandName;
  aliases: readonly string[];
  /** The whole line, such as `/court invite WHO`. */
  usage: string;
}

/** Every command, in the order that help lists them. */
export const COMMANDS: readonly CommandEntry[] = [
  { name: "duel", aliases: [], usage: "/court duel A vs B" },
  { name: "open", aliases: [], usage: "/court open [roundtable|duel] [key=value …]" },
  { name: "join", aliases: [], usage: "/court join [proponent|opponent|moderator|arbitrator] [STANCE]" },
  { name: "leave", aliases: [], usage: "/court leave" },
  { name: "seat", aliases: [], usage: "/court seat PERSONA [as ROLE] [for STANCE]" },
  { name: "invite", aliases: [], usage: "/court invite WHO" },
  { name: "remove", aliases: [], usage: "/court remove WHO" },
  { name: "start", aliases: [], usage: "/court start" },
  { name: "support", aliases: [], usage: "/court support WHO" },
  { name: "aside", aliases: [], usage: "/court aside REMARK" },
  { name: "next", aliases: ["n"], usage: "/court next" },
  { name: "ask", aliases: ["q", "question"], usage: "/court ask WHO|both QUESTION" },
  { name: "decide", aliases: ["d"], usage: "/court decide" },
  { name: "replay", aliases: ["r"], usage: "/court replay ROUND" },
  { name: "exit", aliases: ["e"], usage: "/court exit" },
  { name: "rule", aliases: [], usage: "/court rule DECISION" },
  { name: "confirm", aliases: [], usage: "/court confirm" },
  { name: "override", aliases: [], usage: "/court override DECISION because REASON" },
  { name: "pause", aliases: [], usage: "/court pause" },
  { name: "resume", aliases: [], usage: "/court resume" },
  { name: "skip", aliases: [], usage: "/court skip" },
  { name: "retry", aliases: [], usage: "/court retry" },
  { name: "status", aliases: [], usage: "/court status" },
  { name: "help", aliases: [], usage: "/court help" },
  { name: "admit", aliases: [], usage: '/court admit "NAME" key:HASH' },
  { name: "revoke", aliases: [], usage: "/court revoke AGENT" },
];
