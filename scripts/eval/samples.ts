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
import { decodeText } from "../../src/text/decode.ts";

const Turn = z.object({ round: z.int().min(1), speaker: z.string().trim().min(1), text: z.string() });
export type Turn = z.infer<typeof Turn>;

/** The speaker of that name in any letter case, as their first turn spells it. */
function speakerNamed(turns: Turn[], name: string): string | undefined {
  return turns.find(({ speaker }) => speaker.toLowerCase() === name.trim().toLowerCase())?.speaker;
}

export function speakersOf(turns: Turn[]): string[] {
  return [...new Set(turns.flatMap(({ speaker }) => speakerNamed(turns, speaker) ?? []))];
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

/** A judge's vote for nobody. */
export const TIE_VOTE = "tie";
const TIE = /^(?:tie|draw)$/i;

export const MODERATOR = houseProfile(ARBITER);

/** A label that names nobody would be scored as a miss, so it is refused. */
function withOneSpelling({ question, turns, human_winners, weakened }: z.infer<typeof Sample>): z.infer<typeof Sample> {
  const spell = (name: string): string => {
    const speaker = speakerNamed(turns, name);
    if (speaker) return speaker;
    throw new Error(`${JSON.stringify(name)} is none of its speakers (${speakersOf(turns).join(", ")})`);
  };
  return {
    question,
    turns: turns.map((turn) => ({ ...turn, speaker: spell(turn.speaker) })),
    human_winners: human_winners?.map((name) =>
      TIE.test(name) ? (speakerNamed(turns, name) ?? TIE_VOTE) : spell(name),
    ),
    weakened: weakened && { side: spell(weakened.side) },
  };
}

/** Reads every file before any is judged, so that a bad one costs no tokens. */
export function readSamples(folder: string): Sample[] {
  const files = readdirSync(folder).filter((file) => /\.json$/i.test(file));
  if (files.length === 0) throw new Error(`${folder} holds no .json debates.`);
  return files.sort().map((file) => {
    try {
      return { ...withOneSpelling(Sample.parse(JSON.parse(decodeText(readFileSync(join(folder, file)))))), file };
    } catch (error) {
      const why = error instanceof z.ZodError ? z.prettifyError(error) : error instanceof Error ? error.message : error;
      throw new Error(`${file} is not a debate: ${why}`);
    }
  });
}

/** The sample as a roundtable that awaits its verdict. It is told as events, since it need not obey Court's rules. */
export function debateOf({ question, turns }: Sample): Debate {
  const speakers = speakersOf(turns);
  const idOf = (speaker: string): string => actorId("agent", speakers.indexOf(speaker));
  const repo = { defaults: {}, joinNeedsWrite: false };
  const motion = { question, description: "", settings: {} };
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
