import type { Instruction } from "../../commands/instruction.ts";
import { Refused } from "../../debate/refusal.ts";
import { optionsOf } from "../../debate/rules/options.ts";
import { type Debate, memberOf } from "../../debate/state/debate.ts";

const NUMBER = /^(?:option\s*)?#?([1-9]\d?)\.?$/i;

/** For each seat that was `seen`, its number `now`, or 0 if it is gone. An option outlives the holder of its seat. */
function numbersNow(seen: Debate, now: Debate): number[] {
  const keysOf = (debate: Debate): string[] =>
    debate.framing ? optionsOf(debate) : debate.snapshot.seats.map(({ id }) => id);
  const keys = keysOf(now);
  return keysOf(seen).map((key) => keys.indexOf(key) + 1);
}

/**
 * A number in a comment means the seat or option that its writer saw under it, though a command further up has since
 * removed another. A number past the end of that list counts on among those that the comment adds.
 */
export function renumbered(instruction: Instruction, seen: Debate | undefined, now: Debate | undefined): Instruction {
  if (!seen || !now) return instruction;
  const numbers = numbersNow(seen, now);
  const removed = numbers.filter((number) => number === 0).length;
  if (removed === 0) return instruction;

  const meant = (typed: string): string => {
    const number = Number(NUMBER.exec(typed)?.[1]);
    if (!number) return typed;
    if (numbers[number - 1] !== 0) return String(numbers[number - 1] ?? number - removed);
    if (now.framing) throw new Refused({ refused: "no_such_option", options: optionsOf(now) });
    const seats = now.snapshot.seats.map(({ id }) => memberOf(now, id).name);
    throw new Refused({ refused: "no_such_seat", field: "who", who: typed, seats });
  };
  switch (instruction.type) {
    case "option":
      return instruction.change === "remove" ? { ...instruction, text: meant(instruction.text) } : instruction;
    case "join":
      return now.framing && instruction.stance ? { ...instruction, stance: meant(instruction.stance) } : instruction;
    case "remove":
      return { ...instruction, who: meant(instruction.who) };
    case "ask":
      return { ...instruction, who: meant(instruction.who), others: instruction.others?.map(meant) };
    default:
      return instruction;
  }
}
