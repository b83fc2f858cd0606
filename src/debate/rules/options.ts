import { shorten } from "../../text/clean.ts";
import { kindOf, type Profile } from "../actor.ts";
import type { DebateEvent } from "../events.ts";
import { CHARACTERS, OPTIONS } from "../limits.ts";
import type { Advocate, CommandOf, Decided } from "../moves.ts";
import { advocateNumberOf, advocateProfile } from "../personas.ts";
import type { Refusal } from "../refusal.ts";
import type { Debate } from "../state/debate.ts";
import { memberOf } from "../state/debate.ts";
import { seatedIds, seatNumberOf } from "../state/seats.ts";
import { checkText } from "./text-limits.ts";

// In a hearing each option is a seat, and its text is that seat's stance.

export function optionsOf(debate: Debate): string[] {
  return debate.snapshot.seats.map(({ id }) => memberOf(debate, id).stance ?? "");
}

export function isSameOption(a: string, b: string): boolean {
  const fold = (text: string): string =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s.!?]+$|\s+/g, "");
  return fold(a) === fold(b);
}

export function checkOptions(texts: string[]): Refusal | undefined {
  const { min, max } = OPTIONS;
  if (texts.length < min || texts.length > max) return { refused: "option_count", count: texts.length, min, max };
  const repeated = texts.find((text, index) => texts.slice(0, index).some((earlier) => isSameOption(earlier, text)));
  const refusal = texts.map((text) => checkText("option", text, CHARACTERS.stance)).find(Boolean);
  return refusal ?? (repeated === undefined ? undefined : { refused: "same_option", text: shorten(repeated, 100) });
}

/** The number of the option that `which` names, by that number or by its text. */
export function findOption(debate: Debate, which = ""): number | Refusal {
  const options = optionsOf(debate);
  const number = Number(/^(?:option\s*)?#?(\d+)\.?$/i.exec(which.trim())?.[1]);
  const found =
    number >= 1 && number <= options.length ? number : options.findIndex((text) => isSameOption(text, which)) + 1;
  return found || { refused: "no_such_option", options };
}

/** Seats the house for each text, in place of `option` or else after the last. */
export function seatAdvocates(debate: Debate, wanted: Advocate[], option?: number): DebateEvent[] {
  const last = Math.max(0, ...[...Object.keys(debate.members), ...seatedIds(debate.snapshot)].map(advocateNumberOf));
  return wanted.map(({ option: stance, voice }, index) => ({
    type: "joined",
    profile: advocateProfile(last + 1 + index, voice),
    stance,
    option,
  }));
}

/** Only the house gives up its seat to whoever asks. */
export function takeOption(debate: Debate, profile: Profile, which: string | undefined): Decided {
  const option = findOption(debate, which);
  if (typeof option !== "number") return option;
  if (kindOf(debate.snapshot.seats[option - 1]?.id ?? "") !== "house")
    return { refused: "option_taken", number: option };
  return [{ type: "joined", profile, stance: optionsOf(debate)[option - 1], option }];
}

function removeOption(debate: Debate, number: number): Decided {
  const actorId = debate.snapshot.seats[number - 1]?.id ?? "";
  return checkOptions(optionsOf(debate).toSpliced(number - 1, 1)) ?? [{ type: "left", actorId, removed: true }];
}

/** An option outlives a person or an agent who leaves its seat: the house takes it back. */
export function vacateOption(debate: Debate, actorId: string, removed: boolean): Decided {
  const left: DebateEvent = { type: "left", actorId, removed };
  const number = seatNumberOf(debate.snapshot, actorId);
  if (number === 0) return [left];
  if (kindOf(actorId) === "house") return removeOption(debate, number);
  return [...seatAdvocates(debate, [{ option: optionsOf(debate)[number - 1] ?? "" }], number), left];
}

export function addOrRemoveOption(debate: Debate, { change, text }: CommandOf<"option">): Decided {
  if (change === "add") return checkOptions([...optionsOf(debate), text]) ?? seatAdvocates(debate, [{ option: text }]);
  const number = findOption(debate, text);
  return typeof number === "number" ? removeOption(debate, number) : number;
}
