import { z } from "zod";
import type { Profile } from "../../debate/actor.ts";
import type { LookupHelp } from "../../debate/evidence.ts";
import { roundOf } from "../../debate/formats.ts";
import { type MethodName, methodNameOf } from "../../debate/methods/table.ts";
import { seatNumberOf } from "../../debate/state/seats.ts";
import type { Snapshot } from "../../debate/state/snapshot.ts";
import { counted } from "../../text/fitting.ts";
import type { Dossier } from "../dossier.ts";
import type { LookupOffer } from "../investigate.ts";
import { compose, type Prompt, writingRule } from "../prompt.ts";

export interface TurnAnswer {
  argument: string;
  support?: string;
}

const CROSS_EXAMINATION = `This is a cross-examination. Answer the owner's question in "cross_examination" directly, in your first sentence, then give your grounds. Do not restate your case.`;

const BLIND =
  "This is your opening. The other openings are withheld so that yours is your own. There is nothing to answer or concede yet.";

const VOTE =
  'The votes decide this debate. In "support", back the seat whose position you now find best: your own, unless another has convinced you.';

const ADVOCACY =
  'Each seat is the advocate of one option, which is its stance. "turns_on" is what the moderator thinks the decision turns on. The team needs the right answer more than a winner: an advocate that honestly gives up a wrong option has done its job.';

const ROLE =
  "You hold a seat in a debate that will inform a team's real decision. Find the fact that decides it, and show it. The judge cannot open the repository or the discussion: it reads the arguments and what they cite. A point that no citation shows is marked unverified, however sure you are.";

const INVESTIGATE =
  'Investigate before you write: do now whatever you would otherwise advise the team to check. "repository" is only an outline. Read the code that the question turns on, and look for what would prove you wrong: callers, tests, config, docs.';

/** Advice on when to use a look-up, keyed by a word of its help. A model is told only of the look-ups that it has. */
const USES = {
  '"blame"':
    "Before you call odd code safe to change or remove, find out why it is there: blame it, and read that commit.",
  '"issues"': "The team may have met this before, so search its issues.",
  '"pkg:"': "Where a dependency's behaviour matters, read its installed source rather than recall it.",
  '"run"':
    "Where a run can settle a fact, run it, and cite it as run:ID. Write it as an assertion, so that its exit code carries the claim.",
};

const NO_LOOKUPS = "You cannot look anything up in this turn. Argue from what you are given.";

export const CITE = `Lead with the deciding fact, and cite each claim right after it. Cite code by its whole path, as src/adr.ts:200-212, and keep to the lines that show the point. Cite a comment in "discussion" by its url. To quote, write "the exact words" (src/adr.ts:204); a quote may run over line ends. Code checks every citation. Say plainly what you looked for and did not find, what you could not check, and what you only recall. Take a constraint in the description or the discussion seriously, above all one from someone with write access. Invent no facts, figures, sources or quotations. Add no title or signature.`;

function howToInvestigate(offered: readonly LookupHelp[]): string {
  const uses = Object.entries(USES).filter(([word]) => offered.some(({ help }) => help.includes(word)));
  return [INVESTIGATE, ...uses.map(([, use]) => use)].join(" ");
}

/** What a seat is told about "support", in the prompt and in the answer's schema. */
const SUPPORT: Record<MethodName, { rule: string; description: string } | undefined> = {
  moderator: undefined,
  hybrid: { rule: VOTE, description: "The seat that you vote for." },
  backing: { rule: ADVOCACY, description: "The seat whose option you now find best, your own or another." },
};

export function turnAnswer(snapshot: Snapshot): z.ZodType<TurnAnswer> {
  const argument = z.string().min(1).describe("Your turn, in Markdown.");
  const asked = SUPPORT[methodNameOf(snapshot)];
  if (!asked) return z.object({ argument });
  // Any way of naming a seat is taken; the schema shows the surest.
  const support = z.coerce.string().meta({
    enum: snapshot.seats.map((_, index) => String(index + 1)),
    description: asked.description,
  });
  return z.object({ argument, support: support.catch("") });
}

export interface TurnBrief {
  snapshot: Snapshot;
  me: Profile;
  blind: boolean;
  /** Absent if the turn has no look-ups. */
  offer?: LookupOffer;
  offered?: readonly LookupHelp[];
}

export function debaterPrompt({ snapshot, me, blind, offer, offered = [] }: TurnBrief, dossier: Dossier): Prompt {
  const { settings, round } = snapshot;
  const { task, duty } = roundOf(settings.format, round.number);
  const examined = dossier.cross_examination !== undefined;
  const mayLookUp = offer !== undefined;
  const closing = [
    `You are ${JSON.stringify(me.name)}, seat ${seatNumberOf(snapshot, me.id)} in this debate. Argue for your stance in "seats". If you have none, a proponent argues for the question, an opponent against it, and anyone else takes the position they find best.`,
    me.persona && `Your voice, which you keep throughout: ${JSON.stringify(me.persona)}`,
    me.expertise && `Your expertise: ${JSON.stringify(me.expertise)}`,
    `This is round ${round.number} of ${settings.rounds}. ${examined ? CROSS_EXAMINATION : task}`,
    blind && round.number === 1 && BLIND,
    !examined && duty,
    mayLookUp
      ? `You have up to ${counted(offer.steps, "step")} of look-ups. Answer with look-ups, or with your turn.`
      : "Answer with your turn.",
  ];
  return compose(
    [
      ROLE,
      mayLookUp ? `${howToInvestigate(offered)}\n\n${offer.rules}` : NO_LOOKUPS,
      CITE,
      SUPPORT[methodNameOf(snapshot)]?.rule,
      writingRule(settings),
      settings.wordCap !== undefined && `Use at most ${settings.wordCap} words in your turn.`,
    ],
    turnAnswer(snapshot),
    dossier,
    { closing, mayLookUp },
  );
}
