import type { ReadExhibit } from "../debate/evidence.ts";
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

/** About what the rest of a hearing costs. */
export function costOfHearing(debate: Debate, { exhibits, discussion, answer }: HearingSize): HearingCost {
  const { step, round, seats, settings } = debate.snapshot;
  const request = TOKENS.instructions + estimateTokens(debate.question, debate.description) + answer;
  const advocates = seats.length || (debate.namedOptions?.length ?? USUAL_OPTIONS);
  let argued = entriesOf(debate, "argued").reduce(
    (sum, { text, checks = [] }) => sum + estimateTokens(text) + checks.length * TOKENS.citation,
    0,
  );
  const turns: number[] = [];
  const addTurns = (count: number): void => {
    turns.push(...Array<number>(count).fill(request + exhibits.all + TOKENS.outline + discussion + argued));
  };
  if (seats.length === 0) addTurns(1);
  const inThisRound = round.queue.length + (step.kind === "turn" ? 1 : 0);
  const laterRounds = Array<number>(Math.max(0, settings.rounds - round.number)).fill(advocates);
  for (const speakers of step.kind === "verdict" ? [] : [inThisRound, ...laterRounds]) {
    addTurns(speakers);
    argued += speakers * TOKENS.argument;
  }
  const ruling = 2 * settings.panel * (request + exhibits.forJudge + argued);
  return { turns, ruling, total: turns.reduce((sum, turn) => sum + turn, ruling) };
}
