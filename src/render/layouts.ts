import type { CommandName } from "../commands/instruction.ts";
import { kindOf } from "../debate/actor.ts";
import type { DebateEvent } from "../debate/events.ts";
import { type Format, formatOf } from "../debate/formats.ts";
import type { Settings } from "../debate/settings.ts";
import { speakerOf } from "../debate/state/standing.ts";
import { howToJoin, seatTable } from "./board/seats.ts";
import { framingLists } from "./comments/hearing.ts";
import { changedOptions, SHORT_QUESTION, seatingPrompt } from "./comments/seating.ts";
import { section } from "./markup.ts";
import { boldName, roundName } from "./names.ts";
import type { View } from "./view.ts";

type EventType = DebateEvent["type"];

/** The parts of the board and of the comments in which formats differ. */
interface Layout {
  /** The most characters of the question that the board shows. */
  questionLength: number;
  /** The number of rounds among the board's rules. With none, the word cap is left out too. */
  roundsShown(settings: Settings): number;
  seats(view: View): string;
  /** Sets the board's list of rounds apart from any list above it. */
  rounds(view: View, list: string): string;
  /** What the board says until the start. */
  beforeStart(view: View): string;
  /** The commands that help shows first until the start. */
  commandsBeforeStart: CommandName[];
  /** What follows a comment in which someone joins or leaves. */
  afterSeating?(view: View, events: DebateEvent[]): string;
  /** The round, as the line that opens a speech names it. */
  roundLabel(view: View, round: number): string;
  /** The comment with the ruling ends by saying how to question it. */
  offersAnsweringBack?: true;
  /** Whether an event has no text of its own in a comment with events of these `types`. */
  leavesOut?(type: EventType, types: EventType[]): boolean;
  /** Whether a comment with events of these `types` need not say who is next. */
  nextGoesWithoutSaying?(view: View, types: EventType[]): boolean;
}

const LAYOUTS: Record<Format["layoutKind"], Layout> = {
  rounds: {
    questionLength: SHORT_QUESTION,
    roundsShown: ({ rounds }) => rounds,
    seats: seatTable,
    rounds: (_, list) => list,
    beforeStart: howToJoin,
    commandsBeforeStart: ["join", "seat", "invite", "start"],
    afterSeating: seatingPrompt,
    roundLabel: ({ words }, round) => words.round(round),
  },
  answer: {
    questionLength: 300,
    roundsShown: () => 0,
    seats: framingLists,
    rounds: ({ words }, list) => section(words.hearing.proceedings, list),
    beforeStart: (view) => view.words.hearing.howToGoOn(boldName(view, view.debate.snapshot.ownerId)),
    commandsBeforeStart: ["option", "join", "exhibit", "start"],
    afterSeating: changedOptions,
    roundLabel: roundName,
    offersAnsweringBack: true,
    leavesOut(type, types) {
      if (type === "joined") return types.includes("opened") || types.includes("framed");
      // Each argument names its round. Only a start needs the banner, having nothing else to say.
      return type === "round_began" && !types.includes("started");
    },
    // That one of Court's own models is next goes without saying, unless there is nothing else to say.
    nextGoesWithoutSaying({ debate }, types) {
      const speaker = speakerOf(debate.snapshot);
      const saysMore = types.some((type) => type !== "step_began" && type !== "round_began");
      return speaker !== undefined && kindOf(speaker) === "house" && saysMore;
    },
  },
};

export function layoutOf({ debate }: View): Layout {
  return LAYOUTS[formatOf(debate.snapshot).layoutKind];
}
