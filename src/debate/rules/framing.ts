import { shorten } from "../../text/clean.ts";
import type { DebateEvent, EventOf } from "../events.ts";
import type { Advocate, CommandOf, Decided, FramingResult } from "../moves.ts";
import type { Debate } from "../state/debate.ts";
import { andThen, firstStep, nextPlace, stepTo } from "./flow.ts";
import { checkOptions, isSameOption, seatAdvocates } from "./options.ts";

/** A hearing begins with its moderator and its code, and has no seats until it is framed. */
export function convene({ moderator, code, exhibits }: CommandOf<"convene">): DebateEvent[] {
  return [
    { type: "joined", profile: moderator, role: "moderator" },
    ...(code ? [{ type: "pinned", code } as const] : []),
    ...(exhibits.length > 0 ? [{ type: "exhibited", exhibits } as const] : []),
    ...stepTo({ kind: "framing" }),
  ];
}

/** Options that the owner named are argued exactly as named, whatever the moderator made of them. */
export function frame(debate: Debate, result: FramingResult): Decided {
  const { snapshot, namedOptions } = debate;
  if ("needs" in result) {
    return frameAsNamed(debate) ?? [{ type: "ended", ...nextPlace(snapshot), reason: "unclear", needs: result.needs }];
  }
  const voiceFor = (option: string, index: number): string | undefined => {
    const same = result.advocates.find((advocate) => isSameOption(advocate.option, option));
    if (same) return same.voice;
    const inPlace = result.advocates[index];
    const isForAnother = namedOptions?.some((other) => isSameOption(other, inPlace?.option ?? ""));
    return isForAnother ? undefined : inPlace?.voice;
  };
  const advocates =
    namedOptions?.map((option, index) => ({ option, voice: voiceFor(option, index) })) ?? result.advocates;
  const { framing, precedents } = result;
  return checkOptions(advocates.map(({ option }) => option)) ?? seatAndGoOn(debate, { framing, precedents }, advocates);
}

/** Goes on with no word from the moderator. Undefined where no options were named. */
export function frameAsNamed(debate: Debate): DebateEvent[] | undefined {
  const { question, namedOptions } = debate;
  return (
    namedOptions &&
    seatAndGoOn(
      debate,
      { framing: { question: shorten(question, 300), turnsOn: [] } },
      namedOptions.map((option) => ({ option })),
    )
  );
}

function seatAndGoOn(debate: Debate, found: Omit<EventOf<"framed">, "type">, advocates: Advocate[]): DebateEvent[] {
  return andThen(debate.snapshot, [...seatAdvocates(debate, advocates), { type: "framed", ...found }], (framed) =>
    framed.settings.pace === "guided" ? stepTo({ kind: "joining" }) : firstStep(framed),
  );
}
