import { z } from "zod";
import type { Precedent } from "../../debate/evidence.ts";
import { OPTIONS } from "../../debate/limits.ts";
import type { FramingResult } from "../../debate/moves.ts";
import { MAX_PRECEDENTS, shortlist } from "../../debate/precedent.ts";
import { isSameOption } from "../../debate/rules/options.ts";
import type { Debate } from "../../debate/state/debate.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import type { Attempt } from "../answer.ts";
import { objectsFitting } from "../answer.ts";
import type { Assignment } from "../assignment.ts";
import { asWritten, background, type Dossier, fitPrompt, surroundings } from "../dossier.ts";
import { filesRead, investigate, type LookupOffer } from "../investigate.ts";
import { forModels } from "../precedents.ts";
import type { Prompt } from "../prompt.ts";
import { compose, writingRule } from "../prompt.ts";
import { tidy } from "../prose.ts";
import { listOf, optionalText } from "./answers.ts";

const LENGTH = { question: 300, option: 120, voice: 300, point: 240, needs: 600 };
const MAX_POINTS = 4;
/** A character of each precedent's text for so many tokens of room, so that ten of them take a tenth of the prompt. */
const OFFERED_SHARE = 40;

/** With the options named, the start of each exhibit says enough of what the question is about. */
const GLANCE_TOKENS = 1_000;

const Option = z.preprocess(
  (given) => (typeof given === "string" ? { text: given } : given),
  z.object({
    text: z.string().min(1).describe("The option, as something to do, in at most 12 words."),
    persona: optionalText("Who would argue it best, and how they think, in one sentence. A role, never a name."),
  }),
);

const FramingAnswer = z.object({
  question: optionalText("What is to be decided, as one neutral question that stands on its own."),
  turns_on: listOf(z.string()).describe(
    "Up to four facts that would decide it and can be checked, as a question each.",
  ),
  options: listOf(Option).describe(`${OPTIONS.min} to ${OPTIONS.max} options.`),
  needs: optionalText(
    "Empty, unless there is nothing to decide. Then: what you must be told first, in at most 60 words.",
  ),
});

/** Only asked for where there is something to pick from. */
const PickingAnswer = FramingAnswer.extend({
  precedents: z
    .array(z.int())
    .optional()
    .describe(
      `The "number" of each precedent that bears on this question, best first. At most ${MAX_PRECEDENTS}, and often none.`,
    ),
});
const Picks = FramingAnswer.extend({ precedents: z.unknown().optional() });

const ROLE =
  "You are the impartial moderator of a hearing that will inform a team's real decision, and you now frame it. An advocate will argue each option from the repository's code, and then a judge will rule. Take no side, and do not answer the question.";
const INVESTIGATE =
  "Look at the repository first, just enough to learn what is there today and which options are real. The advocates will do the digging.";
const NAMED = 'The owner has named the options, in "named_options". Give exactly those, in that order.';
const UNNAMED = `Find the options that the description, the discussion and the code put on the table. They must exclude each other and each deserve an advocate; two or three are usual. Keeping things as they are is often one. A yes-or-no question has two. If the question is too vague to have options, or asks for no decision, give none and fill in "needs".`;

function promptFor({ snapshot, namedOptions }: Debate, offer: LookupOffer | undefined, dossier: Dossier): Prompt {
  const mayLookUp = offer !== undefined;
  const closing = [
    namedOptions ? NAMED : UNNAMED,
    mayLookUp
      ? `You have up to ${counted(offer.steps, "step")} of look-ups. Answer with look-ups, or with your framing.`
      : "Answer with your framing.",
  ];
  const rules = [ROLE, mayLookUp && `${INVESTIGATE}\n\n${offer.rules}`, writingRule(snapshot.settings)];
  return compose(rules, dossier.precedents?.length ? PickingAnswer : FramingAnswer, dossier, { closing, mayLookUp });
}

/** Undefined if the answer names none that was offered, unless it says in so many words that none applies. */
function pickFrom(offered: Precedent[], picks: unknown): Precedent[] | undefined {
  const named = (pick: unknown): Precedent | undefined => {
    const word = z
      .union([z.string(), z.number(), z.object({ number: z.int() }).transform(({ number }) => number)])
      .safeParse(pick).data;
    return offered.find(({ title }, index) => title === word || String(word).replace(/^#/, "") === `${index + 1}`);
  };
  const chosen = [picks].flat().flatMap((pick) => named(pick) ?? []);
  const isAnswer = chosen.length > 0 || (Array.isArray(picks) && picks.length === 0);
  return isAnswer && offered.length > 0 ? shortlist(chosen, offered) : undefined;
}

function readFraming(
  { question: asked, namedOptions }: Debate,
  offered: Precedent[],
  reply: string,
): Attempt<FramingResult> {
  const answer = objectsFitting(reply, Picks)?.findLast(
    ({ question, options, needs }) => question || needs || options.length > 0,
  );
  if (!answer) return { complaint: 'It held no JSON object with "question" and "options".' };
  const line = (text: string, length: number): string => shorten(cleanLine(tidy(text)), length);
  const advocates = answer.options
    .map(({ text, persona }) => ({ option: line(text, LENGTH.option), voice: line(persona, LENGTH.voice) }))
    .filter(
      ({ option }, index, all) => option && all.findIndex((other) => isSameOption(other.option, option)) === index,
    );
  const turnsOn = answer.turns_on
    .map((point) => line(point, LENGTH.point))
    .filter(Boolean)
    .slice(0, MAX_POINTS);
  const framing = { question: line(answer.question, LENGTH.question) || line(asked, LENGTH.question), turnsOn };
  const precedents = pickFrom(offered, answer.precedents);
  if (namedOptions) return { value: { framing, advocates, precedents } };
  if (advocates.length >= OPTIONS.min)
    return { value: { framing, advocates: advocates.slice(0, OPTIONS.max), precedents } };
  const needs = line(answer.needs, LENGTH.needs);
  return needs
    ? { value: { needs } }
    : { complaint: `It must have ${OPTIONS.min} to ${OPTIONS.max} different options, or else "needs".` };
}

export async function frameHearing(given: Assignment): Promise<FramingResult> {
  // Look-ups are for finding the options.
  const isNamed = given.debate.namedOptions !== undefined;
  const assignment = isNamed ? { ...given, investigator: undefined } : given;
  const { debate, exhibits, model, caller, candidates = [] } = assignment;
  const room = caller.promptRoom;
  const challenged = debate.precedents.filter((precedent) => precedent.challenged);
  const offered = [...challenged, ...candidates.filter(({ url }) => !challenged.some((each) => each.url === url))];
  const dossier = {
    ...background(debate, exhibits, asWritten),
    ...surroundings(assignment, room),
    precedents: forModels(offered, (text) => shorten(text, Math.floor(room / OFFERED_SHARE))).map((each, index) => ({
      number: index + 1,
      ...each,
    })),
    named_options: debate.namedOptions,
    seats: [],
    messages: [],
  };
  const write = (offer?: LookupOffer): Prompt =>
    fitPrompt(dossier, (fitted) => promptFor(debate, offer, fitted), assignment, isNamed ? GLANCE_TOKENS : undefined)
      .prompt;
  const result = await investigate(assignment, write, (reply) => readFraming(debate, offered, reply));
  if ("needs" in result) return result;
  return {
    ...result,
    framing: { ...result.framing, model, read: filesRead(assignment, result.framing.turnsOn.join(" ")) },
  };
}
