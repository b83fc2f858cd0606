import type { Role } from "../debate/formats.ts";
import type { Move, PlainSteer, Signature } from "../debate/moves.ts";
import { cleanLine } from "../text/clean.ts";
import type { ChoosingInstruction, CommandName, InstructionOf, Reading } from "./instruction.ts";
import {
  readAdmit,
  readAsk,
  readJoin,
  readLastWord,
  readOptionChange,
  readOverride,
  readReplay,
  readResolve,
  readSeat,
} from "./read-moves.ts";
import { readDuel, readHearing, readOpen, readProposal } from "./read-opening.ts";
import { readRuling, writeRuling } from "./ruling.ts";
import { readInvitee, readSeatName } from "./seat-names.ts";
import { asPairs, asText, asWord, isEnd, readName, readText } from "./words.ts";

/** The arguments of `steer_debate`. `who()` refuses the call if it was left out. */
export interface SteerInput {
  who(): string;
  role?: Role;
  text: string;
  reason: string;
}

export interface Syntax {
  /** The whole line, such as `/court invite WHO`. */
  usage: string;
  aliases?: readonly string[];
  /** Reads the cleaned text after the name. `support` has none: it belongs to an argument. */
  read?(text: string): Reading;
  /** Its text may go on in the lines below. */
  continues?: boolean;
}

export interface Writing<Written> {
  /** The words after the name that `read` takes back as the same instruction. */
  write(instruction: Written): (string | undefined)[];
}

interface Steering {
  /** The move as an action of `steer_debate`. False for one that agents make with another tool, or not at all. */
  steer: ((input: SteerInput) => Move) | false;
}

export type Writable =
  | Exclude<Move, { type: "argue" | ChoosingInstruction["type"] }>
  | ChoosingInstruction
  | InstructionOf<"open" | "admit" | "reconsider">;

type Row<Name> = Syntax &
  (Name extends Writable["type"] ? Writing<Writable & { type: Name }> : unknown) &
  (Name extends Move["type"] ? Steering : unknown);

type Bare = PlainSteer | Signature | "leave" | "retract" | "start";

function bare(type: Bare, ...aliases: string[]): Syntax & Writing<unknown> & Steering {
  const read = (text: string): Reading => (isEnd(text) ? { type } : undefined);
  return { usage: `/court ${type}`, aliases, read, write: () => [], steer: () => ({ type }) };
}

function lastWord(type: Parameters<typeof readLastWord>[0], ...aliases: string[]): Syntax & Writing<Chosen> & Steering {
  return { ...bare(type, ...aliases), read: (text) => readLastWord(type, text), write: (given) => [chosen(given)] };
}

type Chosen = { type: string; decision?: number };

function chosen({ decision }: Chosen): string | undefined {
  return decision === undefined ? undefined : `#${decision}`;
}

function readWho(type: "remove" | "revoke"): (text: string) => Reading {
  const read = type === "remove" ? readSeatName : readName;
  return (text) => (read(text) ? { type, who: read(text) } : undefined);
}

/** Every command, in the order that help lists them: how it is typed, written for an account, and sent by an agent. */
export const COMMAND_TABLE: { [Name in CommandName]: Row<Name> } = {
  debate: { usage: "/court debate [QUESTION | A vs B vs …]", read: readHearing },
  duel: { usage: "/court duel A vs B", read: readDuel },
  propose: { usage: "/court propose DECISION [because REASON]", read: readProposal, continues: true },
  open: {
    usage: "/court open [roundtable|duel|hearing] [key=value …]",
    read: readOpen,
    write: ({ type: _, settings, options, ...rest }) => asPairs({ ...settings, ...rest, options: options?.join("\n") }),
  },
  join: {
    usage: "/court join [proponent|opponent|moderator|arbitrator] [STANCE]",
    read: readJoin,
    write: ({ role, stance }) => [role, stance && asText(stance)],
    steer: false,
  },
  leave: { ...bare("leave"), steer: false },
  seat: {
    usage: "/court seat PERSONA [as ROLE] [for STANCE]",
    read: readSeat,
    write: ({ persona, role, stance }) => [asWord(persona), role && `as ${role}`, stance && `for ${asText(stance)}`],
    steer: ({ who, role, text }) => ({ type: "seat", persona: who(), role, stance: cleanLine(text) || undefined }),
  },
  invite: {
    usage: "/court invite WHO [as ROLE]",
    read: (text) => (readInvitee(text).who ? { type: "invite", ...readInvitee(text) } : undefined),
    write: ({ who, role }) => [asWord(who), role && `as ${role}`],
    steer: ({ who, role }) => ({ type: "invite", who: who(), role }),
  },
  remove: {
    usage: "/court remove WHO",
    read: readWho("remove"),
    write: ({ who }) => [asWord(who)],
    steer: ({ who }) => ({ type: "remove", who: who() }),
  },
  option: {
    usage: "/court option add TEXT | remove N",
    read: readOptionChange,
    write: ({ change, text }) => [change, asText(text)],
    steer: ({ who, text }) =>
      text
        ? { type: "option", change: "add", text: cleanLine(text) }
        : { type: "option", change: "remove", text: who() },
  },
  start: { ...bare("start"), steer: false },
  support: { usage: "/court support WHO" },
  aside: { usage: "/court aside REMARK", read: () => ({ type: "aside" }) },
  retract: { ...bare("retract"), steer: false },
  next: bare("next", "n"),
  ask: {
    usage: "/court ask [WHO|both] QUESTION",
    aliases: ["q", "question"],
    read: readAsk,
    continues: true,
    write: ({ who, others = [], text }) => [who && [who, ...others].map(asWord).join(" and "), asText(text)],
    steer: ({ who, text }) => ({ type: "ask", who: who(), text }),
  },
  exhibit: {
    usage: "/court exhibit REF…",
    read: (text) => (isEnd(text) ? undefined : { type: "exhibit", text: readText(text) }),
    continues: true,
    write: ({ text }) => [asText(text)],
    steer: ({ text }) => ({ type: "exhibit", text }),
  },
  decide: bare("decide", "d"),
  replay: { usage: "/court replay ROUND", aliases: ["r"], read: readReplay },
  exit: lastWord("exit", "e"),
  rule: {
    usage: "/court rule DECISION",
    read: readRuling,
    continues: true,
    write: ({ text, findings }) => [writeRuling(text, findings)],
    steer: false,
  },
  confirm: lastWord("confirm"),
  override: {
    usage: "/court override DECISION because REASON",
    read: readOverride,
    continues: true,
    write: (given) => [chosen(given), asText(given.text), "because", asText(given.reason)],
    steer: ({ text, reason }) => ({ type: "override", text, reason }),
  },
  reconsider: {
    usage: "/court reconsider NEW FACT",
    read: (text) => ({ type: "reconsider", text: isEnd(text) ? "" : readText(text) }),
    continues: true,
    write: ({ text }) => [asText(text)],
  },
  approve: { ...lastWord("approve"), steer: false },
  unapprove: { ...lastWord("unapprove"), steer: false },
  concern: {
    usage: "/court concern TEXT",
    read: (text) => (isEnd(text) ? undefined : { type: "concern", text: readText(text) }),
    continues: true,
    write: ({ text }) => [asText(text)],
    steer: false,
  },
  resolve: {
    usage: "/court resolve N [NOTE]",
    read: readResolve,
    continues: true,
    write: ({ number, note }) => [String(number), note && asText(note)],
    steer: false,
  },
  pause: bare("pause"),
  resume: bare("resume"),
  skip: bare("skip"),
  retry: bare("retry"),
  status: { usage: "/court status", read: (text) => (isEnd(text) ? { type: "status" } : undefined) },
  help: { usage: "/court help", read: () => ({ type: "help" }) },
  admit: {
    usage: '/court admit "NAME" key:HASH',
    read: readAdmit,
    write: ({ name, hash, persona }) => [
      asText(name),
      `key:${hash}`,
      persona && `persona:${Buffer.from(persona).toString("base64url")}`,
    ],
  },
  revoke: { usage: "/court revoke AGENT", read: readWho("revoke") },
};

export type CommandEntry = Syntax & Partial<Steering> & { name: CommandName; aliases: readonly string[] };

/** The table as a list. */
export const COMMANDS: readonly CommandEntry[] = (Object.keys(COMMAND_TABLE) as CommandName[]).map((name) => ({
  name,
  aliases: [],
  ...COMMAND_TABLE[name],
}));
