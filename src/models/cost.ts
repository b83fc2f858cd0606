import type { ReadExhibit } from "../debate/evidence.ts";
import type { Settings } from "../debate/settings.ts";
import { type Debate, entriesOf } from "../debate/state/debate.ts";
import { HEARING_VERDICT } from "./judge/hearing-verdict.ts";
import { estimateTokens } from "./transport/exchange.ts";

/** Rough sizes, in tokens. An argument that is yet to be made includes the lines that it will cite. */
const TOKENS = { instructions: 1_500, outline: 1_000, argument: 1_000, citation: 250 };
/** What is allowed for each answer until a longer one is seen. A reasoning model's thoughts are most of it. */
export const USUAL_ANSWER_TOKENS = 4_000;
/** How many options a hearing usually has, if the question names none. */
export const USUAL_OPTIONS = 3;

/** The parts of a hearing's requests whose size its record does not give, in tokens. */
export interface HearingSize {
  exhibits: { all: number; forJudge: number };
  /** The judge does not read it. */
  discussion: number;
  answer: number;
}

/** In tokens, with no look-ups. */
export interface HearingCost {
  /** Each turn that is still to come, the framing included, in order. */
  turns: number[];
  ruling: number;
  total: number;
}

export function sizeOfExhibits(exhibits: ReadExhibit[]): HearingSize["exhibits"] {
  const sizeOf = (some: ReadExhibit[]): number => estimateTokens(...some.map(({ content = "" }) => content));
  return { all: sizeOf(exhibits), forJudge: sizeOf(exhibits.filter(HEARING_VERDICT.reads)) };
}

/** What a hearing has still to do, and the tokens of what it has so far. */
interface Remainder {
  isFramed: boolean;
  /** How many advocates are yet to speak in each round. */
  rounds: number[];
  panel: number;
  asked: number;
  argued: number;
}

function costOf(remainder: Remainder, { exhibits, discussion, answer }: HearingSize): HearingCost {
  const request = TOKENS.instructions + remainder.asked + answer;
  let { argued } = remainder;
  const turns: number[] = [];
  const addTurns = (count: number): void => {
    turns.push(...Array<number>(count).fill(request + exhibits.all + TOKENS.outline + discussion + argued));
  };
  if (!remainder.isFramed) addTurns(1);
  for (const speakers of remainder.rounds) {
    addTurns(speakers);
    argued += speakers * TOKENS.argument;
  }
  const ruling = 2 * remainder.panel * (request + exhibits.forJudge + argued);
  return { turns, ruling, total: turns.reduce((sum, turn) => sum + turn, ruling) };
}

/** About what the rest of a hearing costs. */
export function costOfHearing(debate: Debate, size: HearingSize): HearingCost {
  const { step, round, seats, settings } = debate.snapshot;
  const advocates = seats.length || (debate.namedOptions?.length ?? USUAL_OPTIONS);
  const argued = entriesOf(debate, "argued").reduce(
    (sum, { text, checks = [] }) => sum + estimateTokens(text) + checks.length * TOKENS.citation,
    0,
  );
  const inThisRound = round.queue.length + (step.kind === "turn" ? 1 : 0);
  const laterRounds = Array<number>(Math.max(0, settings.rounds - round.number)).fill(advocates);
  const rounds = step.kind === "verdict" ? [] : [inThisRound, ...laterRounds];
  const asked = estimateTokens(debate.question, debate.description);
  return costOf({ isFramed: seats.length > 0, rounds, panel: settings.panel, asked, argued }, size);
}

/** What a new hearing with so many options must reserve, apart from its question and exhibits. */
export function leastCostOfHearing(options: number, settings: Settings, maxOutputTokens = USUAL_ANSWER_TOKENS): number {
  const rounds = Array<number>(settings.rounds).fill(options);
  const answer = Math.min(USUAL_ANSWER_TOKENS, maxOutputTokens);
  const size = { exhibits: { all: 0, forJudge: 0 }, discussion: 0, answer };
  return costOf({ isFramed: false, rounds, panel: settings.panel, asked: 0, argued: 0 }, size).total;
}
