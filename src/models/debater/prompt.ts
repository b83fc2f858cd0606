import { z } from "zod";
import type { Profile } from "../../debate/actor.ts";
import { roundOf } from "../../debate/formats.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { seatNumberOf } from "../../debate/state/seats.ts";
import type { Snapshot } from "../../debate/state/snapshot.ts";
import type { Dossier } from "../dossier.ts";
import { compose, type Prompt, writingRule } from "../prompt.ts";

export interface TurnAnswer {
  argument: string;
  support?: string;
}

export function turnAnswer(snapshot: Snapshot): z.ZodType<TurnAnswer> {
  const argument = z.string().min(1).describe("Your turn, in Markdown.");
  if (!methodOf(snapshot).seatsVote) return z.object({ argument });
  // Any way of naming a seat is taken; the schema shows the surest.
  const support = z.coerce
    .string()
    .meta({ enum: snapshot.seats.map((_, index) => String(index + 1)), description: "The seat that you vote for." });
  return z.object({ argument, support: support.catch("") });
}

const CROSS_EXAMINATION = `This is a cross-examination. Answer the owner's question in "cross_examination" directly, in your first sentence, then give your grounds. Do not restate your case.`;

const BLIND =
  "This is your opening. The other openings are withheld so that yours is your own. There is nothing to answer or concede yet.";

const VOTE =
  'The votes decide this debate. In "support", back the seat whose position you now find best: your own, unless another has convinced you.';

export function debaterPrompt(snapshot: Snapshot, me: Profile, blind: boolean, dossier: Dossier): Prompt {
  const { settings, round } = snapshot;
  const { task, duty } = roundOf(settings.format, round.number);
  const examined = dossier.cross_examination !== undefined;
  return compose(
    [
      `You are ${me.name}, seat ${seatNumberOf(snapshot, me.id)} in a debate that will inform a real decision. Argue for your stance in "seats". If you have none, a proponent argues for the question, an opponent against it, and anyone else takes the position they find best.`,
      me.persona && `Your voice, which you keep throughout: ${me.persona}`,
      me.expertise && `Your expertise: ${me.expertise}.`,
      `This is round ${round.number} of ${settings.rounds}. ${examined ? CROSS_EXAMINATION : task}`,
      blind && BLIND,
      !examined && duty,
      methodOf(snapshot).seatsVote && VOTE,
      "Invent no facts, figures, sources or quotations, and say so when you are unsure. Cite an exhibit as path:line or path:first-last. Add no title or signature.",
      writingRule(settings),
      settings.wordCap !== undefined && `Use at most ${settings.wordCap} words.`,
    ],
    turnAnswer(snapshot),
    dossier,
  );
}
