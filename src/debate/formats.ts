export const FORMAT_NAMES = ["roundtable", "duel"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export const SIDES = ["proponent", "opponent"] as const;
export type Side = (typeof SIDES)[number];
export type Role = Side | "moderator";

export type RoundName = "discussion" | "opening" | "rebuttal" | "final";

export interface Round {
  /** Each language's catalogue words the round's title and task under this name. */
  name: RoundName;
  /** What a turn must deliver, as agents and house models are told. */
  task: string;
  /** Who speaks, in order. Without it, every seat in joining order. */
  order?: readonly Side[];
  /** House seats write without seeing each other's words, since models drift towards a peer's answer. */
  blind: boolean;
  /** What a house seat owes to the points of the others. */
  duty?: string;
}

export interface Format {
  /** Without sides, seats are alike. */
  sides?: readonly Side[];
  maxSeats: number;
  rounds: readonly [Round, ...Round[]];
  /** A fixed format plays each round once, to the end. Otherwise the last repeats until `rounds` or consensus. */
  fixed: boolean;
  wordCap?: number;
  /** The pace when a person opens it. An agent's debate runs straight through unless it asks otherwise. */
  paceForPeople: "auto" | "guided";
  moderatorTitle: "moderator" | "arbitrator";
  /** What the moderator writes after each round but the last. The last entry repeats. */
  summaryTasks: readonly [string, ...string[]];
  verdictTask: string;
}

const DISCUSSION = {
  name: "discussion",
  task: "Answer named points, repeat nothing, concede what convinces you, write two to four paragraphs, and seek the best answer rather than the win.",
} as const;

const ENGAGE =
  "Answer the other seats' points by naming the seat and the point. Check their evidence: do the cited lines show what they claim? Concede a point only if it deserves it, and then say what it changes.";

export const FORMATS: Record<FormatName, Format> = {
  roundtable: {
    maxSeats: 10,
    rounds: [
      { ...DISCUSSION, blind: true },
      { ...DISCUSSION, blind: false, duty: ENGAGE },
    ],
    fixed: false,
    paceForPeople: "auto",
    moderatorTitle: "moderator",
    summaryTasks: [
      "Sum up the round: the main claims, the questions still unresolved, and whether the seats have reached consensus.",
    ],
    verdictTask: "Give the verdict: the decision, its reasons, your confidence, the dissent and any conditions.",
  },
  duel: {
    sides: SIDES,
    maxSeats: 2,
    rounds: [
      {
        name: "opening",
        task: "Give two or three specific, actionable arguments for your stance.",
        blind: true,
        order: ["proponent", "opponent"],
      },
      {
        name: "rebuttal",
        task: "Answer each of the other side's arguments, add one new point, and concede what deserves it.",
        blind: false,
        duty: ENGAGE,
        order: ["opponent", "proponent"],
      },
      {
        name: "final",
        task: "Give your strongest point, an honest concession and a recommendation.",
        blind: false,
        duty: ENGAGE,
        order: ["proponent", "opponent"],
      },
    ],
    fixed: true,
    wordCap: 600,
    paceForPeople: "guided",
    moderatorTitle: "arbitrator",
    summaryTasks: ["Note the points of tension between the sides.", "Note what converges and what stays contested."],
    verdictTask:
      "Rule: the decision, three reasons, your confidence from 0 to 1, the dissent (the losing side's best unanswered point), any conditions, and each side's main argument, concession and risk.",
  },
};

function nthOrLast<T>(items: readonly [T, ...T[]], position: number): T {
  return items[Math.min(position, items.length) - 1] ?? items[0];
}

export function roundOf(format: FormatName, round: number): Round {
  return nthOrLast(FORMATS[format].rounds, round);
}

export function summaryTaskOf(format: FormatName, round: number): string {
  return nthOrLast(FORMATS[format].summaryTasks, round);
}
