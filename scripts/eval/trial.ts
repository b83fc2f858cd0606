import { z } from "zod";
import type { ModelFailure } from "../../src/debate/events.ts";
import { memberOf } from "../../src/debate/state/debate.ts";
import { readAnswer } from "../../src/models/answer.ts";
import { fitPrompt } from "../../src/models/dossier.ts";
import { performWork } from "../../src/models/house.ts";
import { compose } from "../../src/models/prompt.ts";
import { Caller } from "../../src/models/transport/caller.ts";
import { ModelError } from "../../src/models/transport/failure.ts";
import type { ModelOffer } from "../../src/models/transport/offer.ts";
import { accountWith } from "../../src/models/transport/token-account.ts";
import { debateOf, MODERATOR, type Sample, speakersOf, type Turn } from "./samples.ts";

export interface Call {
  /** The speaker who won, if any did. */
  winner?: string;
  /** The outcome was the same with the order swapped. */
  steady: boolean;
}

export interface Judged {
  sample: Sample;
  court: Call;
  naive: Call;
}

export type Trial = { tokens: number } & (Judged | { sample: Sample; failure: ModelFailure });

const TOKENS_PER_JUDGE = 500_000;

/** The baseline: one pass, names shown, turns as given, nothing checked. */
async function naiveWinner(caller: Caller, model: string, question: string, turns: Turn[]): Promise<string> {
  const speakers = speakersOf(turns);
  const answer = z.object({ reasoning: z.string().catch(""), winner: z.enum(speakers) });
  const { prompt } = fitPrompt(
    {
      question,
      seats: speakers.map((seat) => ({ seat })),
      messages: turns.map(({ round, speaker, text }, index) => ({ id: index + 1, round, seat: speaker, text })),
    },
    (dossier) => compose(["Judge this debate. Who won?"], answer, dossier),
    { model, caller },
  );
  return (await caller.ask(model, prompt, (reply) => readAnswer(reply, answer))).winner;
}

export async function runTrial(offer: ModelOffer, sample: Sample): Promise<Trial> {
  const { signal } = new AbortController();
  const debate = debateOf(sample);
  const work = { kind: "verdict", actorId: MODERATOR.id, turnId: "verdict" } as const;
  const ruling = await performWork(offer, {
    debate,
    work,
    materials: { exhibits: [] },
    account: accountWith(TOKENS_PER_JUDGE),
    tokensLeft: TOKENS_PER_JUDGE,
    signal,
  });
  if ("failure" in ruling) return { sample, ...ruling };
  const { winnerId, method } = ruling.move.type === "rule" ? ruling.move.findings : {};
  const court = { winner: winnerId && memberOf(debate, winnerId).name, steady: !method?.readings };

  const caller = new Caller(offer, accountWith(TOKENS_PER_JUDGE), signal);
  const judge = (turns: Turn[]): Promise<string> => naiveWinner(caller, offer.models[0], sample.question, turns);
  try {
    const winner = await judge(sample.turns);
    // This second pass only measures the first one's consistency.
    const steady = winner === (await judge(sample.turns.toReversed().sort((a, b) => a.round - b.round)));
    return { sample, court, naive: { winner, steady }, tokens: ruling.tokens + caller.tokens };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { sample, failure: error.failure, tokens: ruling.tokens + caller.tokens };
  }
}
