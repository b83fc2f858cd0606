import { z } from "zod";
import { groundsOf } from "../../debate/grounds.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import { type Debate, entriesOf, memberOf, verdictOf } from "../../debate/state/debate.ts";
import { seatNumberOf } from "../../debate/state/seats.ts";
import { concernsOf, standingProposal } from "../../debate/state/signoff.ts";
import { shorten } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import { readAnswer } from "../answer.ts";
import type { Assignment } from "../assignment.ts";
import { CITE } from "../debater/prompt.ts";
import { asWritten, background, citedBy, contentOf, type Dossier, fitPrompt, surroundings } from "../dossier.ts";
import { filesRead, investigate, type LookupOffer } from "../investigate.ts";
import { compose, type Prompt, writingRule } from "../prompt.ts";
import { tidy, trimTo } from "../prose.ts";
import { flag } from "./answers.ts";

const WORDS = 300;
/** How much of the earlier questions and answers is shown, so that a question can build on the last. */
const EARLIER = { count: 3, characters: 2_000 };

const FollowUpAnswer = z.object({
  answer: z.string().min(1).describe(`Your answer, in Markdown, in at most ${WORDS} words.`),
  needs_new_hearing: flag(
    "True only if the question brings a fact that the hearing lacked and that could change its ruling.",
  ).optional(),
});

const ROLE =
  'You are the impartial moderator of a hearing that has had its ruling, which is in "outcome". Someone now asks the question in "follow_up". Answer it directly, in your first sentence, then give your grounds. Do not defend the ruling for its own sake: say so where it missed something. You cannot change the decision, so never say that you do.';

export interface ModeratorAnswer {
  text: string;
  needsHearing: boolean | undefined;
  model: string;
  read: string[];
}

function outcomeOf(debate: Debate): object {
  const { outcome } = debate.snapshot;
  const verdict = verdictOf(debate);
  const { text, findings } = verdict?.type === "ruled" ? verdict : {};
  const own = debate.lastWord?.text ? debate.lastWord : standingProposal(debate);
  return {
    state: outcome?.supersededBy ? "superseded" : outcome?.state,
    ruling: text,
    reasons:
      findings &&
      groundsOf(debate, findings).map(({ text, basis, evidence }) => {
        return { text, basis, evidence: evidence.map(({ cited }) => cited) };
      }),
    dissent: findings?.dissent,
    conditions: findings?.conditions,
    would_change: findings?.wouldChange,
    open_questions: findings?.unresolved,
    in_the_teams_own_words: own && { decision: own.text, reason: own.reason },
    concerns: concernsOf(debate).map(({ text, state }) => ({ text: shorten(text, EARLIER.characters / 4), state })),
  };
}

function dossierFor(assignment: Assignment, question: string): Dossier {
  const { debate, exhibits, caller, cited } = assignment;
  const numberOf = (id: string): string => String(seatNumberOf(debate.snapshot, id));
  const argued = entriesOf(debate, "argued").filter(({ text }) => text);
  return {
    ...background(debate, exhibits, asWritten),
    ...surroundings(assignment, caller.promptRoom),
    seats: debate.snapshot.seats.map(({ id, side }) => ({
      seat: numberOf(id),
      side,
      stance: memberOf(debate, id).stance,
    })),
    messages: argued.map((entry) => ({
      id: entry.seq,
      round: entry.round,
      seat: numberOf(entry.speakerId),
      ...contentOf(debate, entry, asWritten),
    })),
    cited: citedBy(argued, cited).map(({ cited, text }) => ({ cited, content: text })),
    outcome: outcomeOf(debate),
    earlier_questions: entriesOf(debate, "answered")
      .slice(-EARLIER.count)
      .map(({ question, text }) => ({ question, answer: shorten(text, EARLIER.characters) })),
    follow_up: question,
  };
}

function promptFor({ snapshot }: Debate, offer: LookupOffer | undefined, dossier: Dossier): Prompt {
  const closing = offer
    ? `You have up to ${counted(offer.steps, "step")} of look-ups, for what the hearing does not show. Answer with look-ups, or with your answer.`
    : "You cannot look anything up. Give your answer.";
  const rules = [ROLE, offer?.rules, CITE, writingRule(snapshot.settings)];
  return compose(rules, FollowUpAnswer, dossier, { closing: [closing], mayLookUp: offer !== undefined });
}

/** Answers a question about a hearing that is over. With no look-ups it takes one call. */
export async function answerFollowUp(assignment: Assignment, question: string): Promise<ModeratorAnswer> {
  const { debate, model } = assignment;
  const dossier = dossierFor(assignment, question);
  const write = (offer?: LookupOffer): Prompt =>
    fitPrompt(dossier, (fitted) => promptFor(debate, offer, fitted), assignment).prompt;
  const answer = await investigate(assignment, write, (reply) => {
    const { value, complaint } = readAnswer(reply, FollowUpAnswer);
    const text = value && trimTo(tidy(value.answer), CHARACTERS.argument, 2 * WORDS);
    if (!text) return { complaint: complaint ?? 'It had no "answer".' };
    return { value: { text, needsHearing: value.needs_new_hearing || undefined } };
  });
  return { ...answer, model, read: filesRead(assignment, answer.text) };
}
