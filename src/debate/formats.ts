/** Those that an opener can choose. */
export const ARGUED_FORMATS = ["roundtable", "duel", "hearing"] as const;
export const FORMAT_NAMES = [...ARGUED_FORMATS, "proposal"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export const SIDES = ["proponent", "opponent"] as const;
export type Side = (typeof SIDES)[number];
export type Role = Side | "moderator";

export type RoundName = "discussion" | "opening" | "rebuttal" | "final" | "advocacy" | "scrutiny";

export interface Round {
  /** Each language's catalogue words the round's title and task under this name. */
  name: RoundName;
  /** What a turn must deliver, as agents and house models are told. */
  task: string;
  /** Who speaks, in order. Without it, every seat in joining order. */
  order?: readonly Side[];
  /** House seats write without seeing the others' words of this round, since models drift towards a peer's answer. */
  blind: boolean;
  /** In a blind round, the house's calls start together. Their results are still recorded in seat order. */
  together?: boolean;
  /** What a house seat owes to the points of the others. */
  duty?: string;
}

export interface Format {
  /** Without sides, seats are alike. */
  sides?: readonly Side[];
  maxSeats: number;
  rounds: readonly Round[];
  /** A fixed format plays each round once, to the end. Otherwise the last repeats until `rounds` or consensus. */
  fixed: boolean;
  /** Each seat speaks once a round in joining order, so an export need not list the turns. */
  keepsJoiningOrder: boolean;
  /** What starts it: its owner's command, or the moderator's framing of the question. */
  startKind: "owner" | "framing";
  /** What a seat stands for: whoever joined, or an option that outlives its holder. */
  seatKind: "member" | "option";
  /** How it comes to its decision. Without it, the `mode` setting chooses. */
  methodKind?: "backing";
  /** Which model a house seat has unless one was chosen: the first on offer, or the next one dealt. */
  castingKind: "first" | "dealt";
  /** What the verdict holds besides its decision and reasons: nothing, each side's case, or each option's. */
  verdictKind: "plain" | "sides" | "options";
  /** What its board and comments are arranged around: the rounds, or the question and its answer. */
  layoutKind: "rounds" | "answer";
  wordCap?: number;
  /** The pace when a person opens it. An agent's debate runs straight through unless it asks otherwise. */
  paceForPeople: "auto" | "guided";
  moderatorTitle: "moderator" | "arbitrator";
  /** What the moderator writes after each round but the last. The last entry repeats. Empty for nothing. */
  summaryTasks: readonly string[];
  verdictTask: string;
}

const DISCUSSION = {
  name: "discussion",
  task: "Answer named points, repeat nothing, concede what convinces you, write two to four paragraphs, and seek the best answer rather than the win.",
} as const;

const ENGAGE =
  "Answer the other seats' points by naming the seat and the point. Check their evidence: do the cited lines show what they claim? Concede a point only if it deserves it, and then say what it changes.";

/** What formats share in which people, agents and personas join, and the owner starts the rounds. */
const AMONG_MEMBERS = {
  startKind: "owner",
  seatKind: "member",
  castingKind: "first",
  layoutKind: "rounds",
} as const;

export const FORMATS: Record<FormatName, Format> = {
  roundtable: {
    ...AMONG_MEMBERS,
    keepsJoiningOrder: true,
    verdictKind: "plain",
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
    ...AMONG_MEMBERS,
    keepsJoiningOrder: false,
    verdictKind: "sides",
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
  hearing: {
    keepsJoiningOrder: false,
    startKind: "framing",
    seatKind: "option",
    methodKind: "backing",
    castingKind: "dealt",
    verdictKind: "options",
    layoutKind: "answer",
    maxSeats: 5,
    rounds: [
      {
        name: "advocacy",
        task: "Make the case for your option from the code, and give the strongest fact against it. If you find that your option is wrong, say so and back another.",
        blind: true,
        together: true,
      },
      {
        name: "scrutiny",
        task: "Check the evidence of the other openings, answer what they hold against your option, and concede what deserves it. Back another option if it is now the better one.",
        blind: true,
        together: true,
        duty: "Name each option by its text. Do not repeat your opening.",
      },
    ],
    fixed: true,
    wordCap: 300,
    paceForPeople: "auto",
    moderatorTitle: "moderator",
    summaryTasks: [],
    verdictTask:
      "Rule for a reader who will read nothing else: the decision, which may combine options or be none of them; its reasons, each with its evidence; your confidence from 0 to 1; the dissent; any conditions; what speaks for and against each option; what would change the decision; and the next steps.",
  },
  // `/court propose`: nothing is argued, and it opens at its sign-off.
  proposal: {
    ...AMONG_MEMBERS,
    keepsJoiningOrder: true,
    verdictKind: "plain",
    maxSeats: 0,
    rounds: [],
    fixed: true,
    paceForPeople: "auto",
    moderatorTitle: "moderator",
    summaryTasks: [],
    verdictTask: "",
  },
};

export function formatOf({ settings }: { settings: { format: FormatName } }): Format {
  return FORMATS[settings.format];
}

export function roundOf(format: FormatName, round: number): Round {
  const { rounds } = FORMATS[format];
  return rounds[Math.max(round, 1) - 1] ?? rounds.at(-1) ?? { ...DISCUSSION, blind: false };
}

export function summaryTaskOf(format: FormatName, round: number): string | undefined {
  const tasks = FORMATS[format].summaryTasks;
  return tasks[round - 1] ?? tasks.at(-1);
}
