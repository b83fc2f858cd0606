import type { CommandName, Instruction } from "../../commands/instruction.ts";
import type { Actor } from "../../debate/actor.ts";
import type { Refusal } from "../../debate/refusal.ts";
import type { Draft } from "../moves/draft.ts";

/** Refusals of what was typed, which its writer might try to put right with an edit. */
const OF_WORDING: readonly Refusal["refused"][] = [
  "missing",
  "too_long",
  "fixed_by_format",
  "no_such_role",
  "no_such_seat",
  "no_such_invitee",
  "no_such_agent",
  "no_such_persona",
  "no_such_round",
  "no_such_precedent",
  "no_such_option",
  "ambiguous_agent",
  "option_count",
  "same_option",
  "bad_exhibit",
  "does_not_fit",
];

/** Whether the last command was ambiguous, or was refused by a hearing in another issue. Neither throws a refusal here. */
export function lastDidNothing({ replies }: Draft): boolean {
  const last = replies.at(-1);
  return last?.kind === "which_decision" || (last?.kind === "passed_on" && last.refusal !== undefined);
}

/** Adds a reply that lists the parts of a comment that had no effect: an `argument`, and the commands left `unrun`. */
export function sayWhatWasNotTaken(draft: Draft, by: Actor, argument: boolean, unrun: Instruction[] = []): void {
  const last = draft.replies.at(-1);
  const isFromForm = draft.replies.some(({ kind }) => kind === "edit_form");
  const isSlip = last?.kind === "mistake" || (last?.kind === "refusal" && OF_WORDING.includes(last.refusal.refused));
  const line = isSlip && !isFromForm;
  const commands = unrun.flatMap(({ type }): CommandName[] => (type === "mistake" || type === "aside" ? [] : [type]));
  if (line || argument || commands.length > 0) {
    draft.replies.push({ to: by.profile, kind: "not_taken", line, argument, commands: [...new Set(commands)] });
  }
}
