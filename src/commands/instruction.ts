import type { Move, PlainSteer } from "../debate/command.ts";
import type { Options } from "../debate/settings.ts";
import { readAdmit, readAsk, readJoin, readOverride, readReplay, readSeat } from "./read-moves.ts";
import { readDuel, readOpen } from "./read-opening.ts";
import { readRuling } from "./read-ruling.ts";
import { isEnd, readName } from "./words.ts";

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

/** Undefined when the words do not fit the command's usage. */
export type Reading = Instruction | undefined;

export interface CommandEntry {
  name: CommandName;
  aliases: readonly string[];
  /** The whole line, such as `/court invite WHO`. */
  usage: string;
  /** Reads the cleaned text after the name. `support` has none: it belongs to an argument. */
  read?: (text: string) => Reading;
  /** Its text may go on in the lines below. */
  continues?: boolean;
}

function bare(name: PlainSteer | "leave" | "start" | "status", ...aliases: string[]): CommandEntry {
  return { name, aliases, usage: `/court ${name}`, read: (text) => (isEnd(text) ? { type: name } : undefined) };
}

function naming(name: "invite" | "remove" | "revoke", placeholder: string): CommandEntry {
  const read = (text: string): Reading => (readName(text) ? { type: name, who: readName(text) } : undefined);
  return { name, aliases: [], usage: `/court ${name} ${placeholder}`, read };
}

/** Every command, in the order that help lists them. */
export const COMMANDS: readonly CommandEntry[] = [
  { name: "duel", aliases: [], usage: "/court duel A vs B", read: readDuel },
  { name: "open", aliases: [], usage: "/court open [roundtable|duel] [key=value …]", read: readOpen },
  {
    name: "join",
    aliases: [],
    usage: "/court join [proponent|opponent|moderator|arbitrator] [STANCE]",
    read: readJoin,
  },
  bare("leave"),
  { name: "seat", aliases: [], usage: "/court seat PERSONA [as ROLE] [for STANCE]", read: readSeat },
  naming("invite", "WHO"),
  naming("remove", "WHO"),
  bare("start"),
  { name: "support", aliases: [], usage: "/court support WHO" },
  { name: "aside", aliases: [], usage: "/court aside REMARK", read: () => ({ type: "aside" }) },
  bare("next", "n"),
  { name: "ask", aliases: ["q", "question"], usage: "/court ask WHO|both QUESTION", read: readAsk, continues: true },
  bare("decide", "d"),
  { name: "replay", aliases: ["r"], usage: "/court replay ROUND", read: readReplay },
  bare("exit", "e"),
  { name: "rule", aliases: [], usage: "/court rule DECISION", read: readRuling, continues: true },
  bare("confirm"),
  {
    name: "override",
    aliases: [],
    usage: "/court override DECISION because REASON",
    read: readOverride,
    continues: true,
  },
  bare("pause"),
  bare("resume"),
  bare("skip"),
  bare("retry"),
  bare("status"),
  { name: "help", aliases: [], usage: "/court help", read: () => ({ type: "help" }) },
  { name: "admit", aliases: [], usage: '/court admit "NAME" key:HASH', read: readAdmit },
  naming("revoke", "AGENT"),
];
