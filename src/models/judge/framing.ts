import { z } from "zod";
import { OPTIONS } from "../../debate/limits.ts";
import type { FramingResult } from "../../debate/moves.ts";
import { isSameOption } from "../../debate/rules/options.ts";
import type { Debate } from "../../debate/state/debate.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import type { Attempt } from "../answer.ts";
import { objectsFitting } from "../answer.ts";
import type { Assignment } from "../assignment.ts";
import type { Dossier } from "../dossier.ts";
import { background, fitPrompt, surroundings } from "../dossier.ts";
import { filesRead, investigate, LOOKUP_RULES } from "../investigate.ts";
import type { Prompt } from "../prompt.ts";
import { compose, writingRule } from "../prompt.ts";
import { tidy } from "../prose.ts";
import { listOf, optionalText } from "./answers.ts";

const LENGTH = { question: 300, option: 120, voice: 300, point: 240, needs: 600 };
const MAX_POINTS = 4;

const Option = z.preprocess(
  (given) => (typeof given === "string" ? { text: given } : given),
  z.object({
    text: z.string().min(1).describe("The option, as something to do, in at most 12 words."),
    persona: optionalText("Who would argue it best, and how they think, in one sentence. A role, never a name."),
  }),
);

const FramingAnswer = z.object({
  question: optionalText("What is to be decided, as one neutral question that stands on its own."),
  turns_on: listOf(z.string()).describe("Up to four matters of fact that the decision turns on, a sentence each."),
  options: listOf(Option).describe(`${OPTIONS.min} to ${OPTIONS.max} options.`),
  needs: optionalText(
    "Empty, unless there is nothing to decide. Then: what you must be told first, in at most 60 words.",
  ),
});

const ROLE =
  "You are the impartial moderator of a hearing that will inform a team's real decision, and you now frame it. An advocate will argue each option from the repository's code, and then a judge will rule. Take no side, and do not answer the question.";
const INVESTIGATE =
  "Look at the repository first, just enough to learn what is there today and which options are real. The advocates will do the digging.";
const NAMED = 'The owner has named the options, in "named_options". Give exactly those, in that order.';
const UNNAMED = `Find the options that the description, the discussion and the code put on the table. They must exclude each other and each deserve an advocate; two or three are usual. Keeping things as they are is often one. A yes-or-no question has two. If the question is too vague to have options, or asks for no decision, give none and fill in "needs".`;

function promptFor({ snapshot, choices }: Debate, steps: number, dossier: Dossier): Prompt {
  const mayLookUp = steps > 0;
  const closing = [
    choices ? NAMED : UNNAMED,
    mayLookUp
      ? `You have up to ${counted(steps, "step")} of look-ups. Answer with look-ups, or with your framing.`
      : "Answer with your framing.",
  ];
  const rules = [ROLE, mayLookUp && `${INVESTIGATE}\n\n${LOOKUP_RULES}`, writingRule(snapshot.settings)];
  return compose(rules, FramingAnswer, dossier, { closing, mayLookUp });
}

function readFraming({ question: asked, choices }: Debate, reply: string): Attempt<FramingResult> {
  const answer = objectsFitting(reply, FramingAnswer)?.findLast(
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
  if (choices) return { value: { framing, advocates } };
  if (advocates.length >= OPTIONS.min) return { value: { framing, advocates: advocates.slice(0, OPTIONS.max) } };
  const needs = line(answer.needs, LENGTH.needs);
  return needs
    ? { value: { needs } }
    : { complaint: `It must have ${OPTIONS.min} to ${OPTIONS.max} different options, or else "needs".` };
}

export async function frameHearing(assignment: Assignment): Promise<FramingResult> {
  const { debate, exhibits, model, caller } = assignment;
  const room = caller.promptRoom;
  const dossier = {
    ...background(debate, exhibits, (text) => text),
    ...surroundings(assignment, room),
    named_options: debate.choices,
    seats: [],
    messages: [],
  };
  const write = (steps: number): Prompt =>
    fitPrompt(dossier, (fitted) => promptFor(debate, steps, fitted), { model, room }).prompt;
  const result = await investigate(assignment, write, (reply) => readFraming(debate, reply));
  if ("needs" in result) return result;
  return {
    ...result,
    framing: { ...result.framing, model, read: filesRead(assignment, result.framing.turnsOn.join(" ")) },
  };
}
