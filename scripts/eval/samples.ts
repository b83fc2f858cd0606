import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { actorId } from "../../src/debate/actor.ts";
import type { DebateEvent } from "../../src/debate/events.ts";
import { evolve, initialState } from "../../src/debate/evolve.ts";
import { FORMATS } from "../../src/debate/formats.ts";
import { MIN_SEATS } from "../../src/debate/limits.ts";
import { ARBITER, houseProfile } from "../../src/debate/personas.ts";
import { orThrow } from "../../src/debate/refusal.ts";
import { open } from "../../src/debate/rules/opening.ts";
import type { Debate } from "../../src/debate/state/debate.ts";
import { cleanText } from "../../src/text/clean.ts";

const Turn = z.object({ round: z.int().min(1), speaker: z.string().min(1), text: z.string() });
export type Turn = z.infer<typeof Turn>;

export function speakersOf(turns: Turn[]): string[] {
  return [...new Set(turns.map((turn) => turn.speaker))];
}

const { maxSeats } = FORMATS.roundtable;

const Sample = z.object({
  question: z.string().min(1),
  turns: z.array(Turn).refine((turns) => {
    const { length } = speakersOf(turns);
    return length >= MIN_SEATS && length <= maxSeats;
  }, `needs ${MIN_SEATS} to ${maxSeats} speakers`),
  human_winners: z.array(z.string()).optional(),
  weakened: z.object({ side: z.string() }).optional(),
});
export type Sample = z.infer<typeof Sample> & { file: string };

export const MODERATOR = houseProfile(ARBITER);

/** Reads every file before any is judged, so that a bad one costs no tokens. */
export function readSamples(folder: string): Sample[] {
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  if (files.length === 0) throw new Error(`${folder} holds no .json debates.`);
  return files.sort().map((file) => {
    try {
      return { ...Sample.parse(JSON.parse(readFileSync(join(folder, file), "utf8"))), file };
    } catch (error) {
      throw new Error(`${file} is not a debate: ${error instanceof z.ZodError ? z.prettifyError(error) : error}`);
    }
  });
}

/** The sample as a roundtable that awaits its verdict. It is told as events, since it need not obey Court's rules. */
export function debateOf({ question, turns }: Sample): Debate {
  const speakers = speakersOf(turns);
  const idOf = (speaker: string): string => actorId("agent", speakers.indexOf(speaker));
  const repo = { defaults: {}, joinNeedsWrite: false };
  const motion = { question, description: "", options: {} };
  const opened = orThrow(open({ ...motion, owner: MODERATOR, repo, ownsIssue: true, precedents: [] }));
  const events: DebateEvent[] = [
    ...speakers.map((name): DebateEvent => ({ type: "joined", profile: { id: idOf(name), name } })),
    { type: "joined", profile: MODERATOR, role: "moderator" },
    ...turns.map(({ round, speaker, text }, index): DebateEvent => {
      const seq = index + 1;
      return { type: "argued", seq, round, speakerId: idOf(speaker), turnId: `t${seq}`, text: cleanText(text) };
    }),
    { type: "step_began", step: { kind: "verdict" } },
  ];
  const origin = { at: 0, commentId: 0 };
  return events.reduce((debate, event) => evolve(debate, event, origin), initialState(opened, origin));
}
