import { kindOf } from "../../debate/actor.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { concernsOf, standingProposal } from "../../debate/state/signoff.ts";
import { quote } from "../../markdown/quote.ts";
import { quoteInline } from "../../markdown/quote-inline.ts";
import { en } from "../languages/en.ts";
import { bullets, dayOf, paragraphs, sentences } from "../markup.ts";
import { decisionOf, setAsideProposals } from "../plain.ts";
import { part } from "./madr-prose.ts";

// What people did once the arguments were over: proposals, concerns and the final decision.

type Concern = ReturnType<typeof concernsOf>[number];

export function decidersOf({ lastWord }: IssueDebate): string[] {
  return (lastWord?.signedOff?.by ?? (lastWord ? [lastWord.by] : [])).map(({ id, name }) =>
    kindOf(id) === "agent" ? `${name} (agent)` : name,
  );
}

export function whoDecided(debate: IssueDebate): string {
  const { lastWord } = debate;
  const proposal = standingProposal(debate);
  const who = en.and(decidersOf(debate).map((name) => quoteInline(name)));
  const verb = lastWord?.signedOff ? "Approved" : lastWord?.state === "overridden" ? "Decided" : "Confirmed";
  return sentences(
    proposal && proposal.text === decisionOf(debate)?.text && `Proposed by ${quoteInline(proposal.by.name)}.`,
    lastWord && `${verb} by ${who}${lastWord.signedOff ? ", and final" : ""} on ${dayOf(lastWord.at)}.`,
  );
}

export function overriddenProposals(debate: IssueDebate): string {
  const texts = setAsideProposals(debate).map(({ by, postedAt, text, reason }) =>
    paragraphs(
      `${quoteInline(by.name)} proposed, on ${dayOf(postedAt)}:`,
      quote(text),
      reason && paragraphs("Because:", quote(reason)),
    ),
  );
  return part(`### The Overridden Proposal${texts.length > 1 ? "s" : ""}`, paragraphs(...texts));
}

function closersOf({ state, answers }: Concern): Concern["answers"] {
  return answers.filter((answer) => state === "set_aside" || answer.state === "resolved");
}

/** One that was resolved with a note was settled on terms, and those are part of the decision. */
function kindOfConcern(concern: Concern): Concern["state"] | "settled" {
  return concern.state === "resolved" && closersOf(concern).some(({ note }) => note) ? "settled" : concern.state;
}

function concernText(concern: Concern): string {
  const { by, postedAt, text, state } = concern;
  const closers = closersOf(concern);
  const closed = closers.at(-1);
  const who = en.and([...new Set(closers.map((answer) => quoteInline(answer.by.name)))]);
  const notes = closers.flatMap(({ note }) => (note ? `“${quoteInline(note)}”` : []));
  const verb = state === "set_aside" ? "Set aside" : notes.length > 0 ? "Settled" : "Withdrawn";
  return sentences(
    `${quoteInline(by.name)} raised a concern on ${dayOf(postedAt)}: “${quoteInline(text)}”`,
    state === "open" && "It is still open.",
    closed && `${verb} by ${who} on ${dayOf(closed.postedAt)}${notes.length > 0 ? ":" : "."}`,
    ...notes,
  );
}

export function concernList(debate: IssueDebate, ...kinds: ReturnType<typeof kindOfConcern>[]): string {
  return bullets(concernsOf(debate).map((concern) => kinds.includes(kindOfConcern(concern)) && concernText(concern)));
}
