import { CHARACTERS } from "../limits.ts";
import type { CommandOf, Decided, Move } from "../moves.ts";
import type { Refusal } from "../refusal.ts";
import { textsOf } from "../ruling.ts";
import type { Debate } from "../state/debate.ts";
import type { Status } from "../state/standing.ts";
import { STATUSES } from "../state/standing.ts";
import { exhibit } from "./exhibiting.ts";
import { changeOptions } from "./options.ts";
import { invite, join, leave, remove, start, takeSeat } from "./seating.ts";
import { argue, rule } from "./speaking.ts";
import { ask, goToVerdict, lastWord, next, pause, release, skip } from "./steering.ts";
import { checkOptionalText, checkText } from "./text-limits.ts";

interface MoveRule<Type extends Move["type"]> {
  /** Only the owner or a maintainer may make it. */
  steers: boolean;
  when: readonly Status[];
  /** Checks its outside text, which its sender has already cleaned. */
  texts?(command: CommandOf<Type>): Refusal | undefined;
  decide(debate: Debate, command: CommandOf<Type>): Decided;
}

const OPEN: Status[] = ["open"];
const IN_ROUNDS: Status[] = ["running", "moderating"];
const UNDER_WAY: Status[] = ["preparing", ...IN_ROUNDS];

const checkStance = ({ stance }: { stance?: string }): Refusal | undefined =>
  checkOptionalText("stance", stance, CHARACTERS.stance);

/** Who may make each move, when, and the rule that says what it does. */
export const MOVES: { [Type in Move["type"]]: MoveRule<Type> } = {
  join: { steers: false, when: OPEN, texts: checkStance, decide: join },
  leave: { steers: false, when: OPEN, decide: leave },
  argue: {
    steers: false,
    when: STATUSES,
    texts: ({ text }) => checkText("text", text, CHARACTERS.argument),
    decide: argue,
  },
  rule: {
    steers: false,
    when: STATUSES,
    texts: ({ text, findings }) =>
      checkText("text", text, CHARACTERS.argument) ??
      checkOptionalText("findings", textsOf(findings).join(" "), CHARACTERS.findings),
    decide: rule,
  },
  seat: {
    steers: true,
    when: OPEN,
    texts: checkStance,
    decide: (debate, { profile, role, stance }) => takeSeat(debate, profile, role, stance),
  },
  invite: { steers: true, when: OPEN, decide: invite },
  remove: { steers: true, when: OPEN, decide: remove },
  option: {
    steers: true,
    when: OPEN,
    texts: ({ text }) => checkText("option", text, CHARACTERS.stance),
    decide: changeOptions,
  },
  start: { steers: true, when: OPEN, decide: start },
  next: { steers: true, when: IN_ROUNDS, decide: next },
  ask: { steers: true, when: IN_ROUNDS, texts: ({ text }) => checkText("text", text, CHARACTERS.remark), decide: ask },
  exhibit: {
    steers: true,
    when: [...OPEN, ...UNDER_WAY],
    texts: ({ text }) => checkText("text", text, CHARACTERS.remark),
    decide: exhibit,
  },
  decide: { steers: true, when: IN_ROUNDS, decide: goToVerdict },
  skip: { steers: true, when: UNDER_WAY, decide: skip },
  pause: { steers: true, when: UNDER_WAY, decide: pause },
  resume: { steers: true, when: UNDER_WAY, decide: release },
  retry: { steers: true, when: UNDER_WAY, decide: release },
  exit: { steers: true, when: STATUSES, decide: lastWord },
  confirm: { steers: true, when: ["concluded"], decide: lastWord },
  override: {
    steers: true,
    when: ["concluded"],
    texts: ({ text, reason }) =>
      checkText("text", text, CHARACTERS.remark) ?? checkText("reason", reason, CHARACTERS.remark),
    decide: lastWord,
  },
};

/** Whether the action is a move that can be made only at this status. */
export function isOnlyWhen(action: string, status: Status): boolean {
  return Object.entries(MOVES).some(([type, { when }]) => type === action && when.every((each) => each === status));
}
