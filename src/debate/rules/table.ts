import { CHARACTERS } from "../limits.ts";
import type { CommandOf, Decided, Move } from "../moves.ts";
import type { Refusal } from "../refusal.ts";
import { textsOf } from "../ruling.ts";
import type { Debate } from "../state/debate.ts";
import type { Status } from "../state/standing.ts";
import { STATUSES } from "../state/standing.ts";
import { exhibit } from "./exhibiting.ts";
import { approve, confirm, exit, override, raiseConcern, resolveConcern, unapprove } from "./last-word.ts";
import { changeOptions, invite, join, leave, remove, start, takeSeat } from "./seating.ts";
import { argue, retract, rule } from "./speaking.ts";
import { ask, goToVerdict, next, pause, release, skip } from "./steering.ts";
import { checkOptionalText, checkText } from "./text-limits.ts";

interface MoveRule<Type extends Move["type"]> {
  /** `steerers` are the owner and maintainers. So is the `last_word` on a verdict, unless the repo names deciders. */
  who: "anyone" | "steerers" | "deciders" | "last_word";
  when: readonly Status[];
  /** Checks its outside text, which its sender has already cleaned. */
  texts?(command: CommandOf<Type>): Refusal | undefined;
  decide(debate: Debate, command: CommandOf<Type>, now: number): Decided;
}

const OPEN: Status[] = ["open"];
const CONCLUDED: Status[] = ["concluded"];
const IN_ROUNDS: Status[] = ["running", "moderating"];
const UNDER_WAY: Status[] = ["preparing", ...IN_ROUNDS];

const checkStance = ({ stance }: { stance?: string }): Refusal | undefined =>
  checkOptionalText("stance", stance, CHARACTERS.stance);

/** Who may make each move, when, and the rule that says what it does. */
export const MOVES: { [Type in Move["type"]]: MoveRule<Type> } = {
  join: { who: "anyone", when: OPEN, texts: checkStance, decide: join },
  leave: { who: "anyone", when: OPEN, decide: leave },
  argue: {
    who: "anyone",
    when: STATUSES,
    texts: ({ text }) => checkText("text", text, CHARACTERS.argument),
    decide: argue,
  },
  retract: { who: "anyone", when: STATUSES, decide: retract },
  rule: {
    who: "anyone",
    when: STATUSES,
    texts: ({ text, findings }) =>
      checkText("text", text, CHARACTERS.argument) ??
      checkOptionalText("findings", textsOf(findings).join(" "), CHARACTERS.findings),
    decide: rule,
  },
  seat: {
    who: "steerers",
    when: OPEN,
    texts: checkStance,
    decide: (debate, { profile, role, stance }) => takeSeat(debate, profile, role, stance),
  },
  invite: { who: "steerers", when: OPEN, decide: invite },
  remove: { who: "steerers", when: OPEN, decide: remove },
  option: {
    who: "steerers",
    when: OPEN,
    texts: ({ text }) => checkText("option", text, CHARACTERS.stance),
    decide: changeOptions,
  },
  start: { who: "steerers", when: OPEN, decide: start },
  next: { who: "steerers", when: IN_ROUNDS, decide: next },
  ask: {
    who: "steerers",
    when: IN_ROUNDS,
    texts: ({ text }) => checkText("text", text, CHARACTERS.remark),
    decide: ask,
  },
  exhibit: {
    who: "steerers",
    when: [...OPEN, ...UNDER_WAY],
    texts: ({ text }) => checkText("text", text, CHARACTERS.remark),
    decide: exhibit,
  },
  decide: { who: "steerers", when: IN_ROUNDS, decide: goToVerdict },
  skip: { who: "steerers", when: UNDER_WAY, decide: skip },
  pause: { who: "steerers", when: UNDER_WAY, decide: pause },
  resume: { who: "steerers", when: UNDER_WAY, decide: release },
  retry: { who: "steerers", when: UNDER_WAY, decide: release },
  exit: { who: "last_word", when: STATUSES, decide: exit },
  confirm: { who: "last_word", when: CONCLUDED, decide: confirm },
  override: {
    who: "last_word",
    when: CONCLUDED,
    texts: ({ text, reason }) =>
      checkText("text", text, CHARACTERS.remark) ?? checkText("reason", reason, CHARACTERS.remark),
    decide: override,
  },

  approve: { who: "deciders", when: CONCLUDED, decide: approve },
  unapprove: { who: "deciders", when: CONCLUDED, decide: unapprove },
  concern: {
    who: "deciders",
    when: STATUSES,
    texts: ({ text }) => checkText("text", text, CHARACTERS.remark),
    decide: raiseConcern,
  },
  resolve: {
    who: "deciders",
    when: STATUSES,
    texts: ({ note }) => checkOptionalText("text", note, CHARACTERS.remark),
    decide: resolveConcern,
  },
};

/** Whether the action is a move that can be made only at this status. */
export function isOnlyWhen(action: string, status: Status): boolean {
  return Object.entries(MOVES).some(([type, { when }]) => type === action && when.every((each) => each === status));
}
