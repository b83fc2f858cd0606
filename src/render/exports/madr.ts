import { posix } from "node:path";
import { kindOf } from "../../debate/actor.ts";
import { type Ground, groundsOf } from "../../debate/grounds.ts";
import { decidingRuling, supportingRuling } from "../../debate/methods/ruling-weight.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { isSameOption } from "../../debate/rules/options.ts";
import { confidenceLevel, type Findings, NO_FINDINGS } from "../../debate/ruling.ts";
import { shortfallsOf } from "../../debate/state/conduct.ts";
import { type IssueDebate, questionOf, urlBeside, verdictOf } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { concernsOf, standingProposal } from "../../debate/state/signoff.ts";
import { quote } from "../../markdown/quote.ts";
import { quoteInline, quoteTitle } from "../../markdown/quote-inline.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { en } from "../languages/en.ts";
import { bullets, dayOf, joined, link, type Part, paragraphs, relativeAddress, sentences } from "../markup.ts";
import { type Decision, decisionOf, messageText, ownWords, plainVotes } from "../plain.ts";
import type { Option } from "./madr-options.ts";
import { namesOf, optionsIn, Points, prosAndCons } from "./madr-options.ts";

const STATUS: Record<Decision["state"], string> = {
  proposed: "proposed",
  confirmed: "accepted",
  overridden: "accepted",
  none: "undecided",
};
const TITLE_LENGTH = 200;

/**
 * The decision as a MADR file. Its headings stay in English, since tools look for them, and it holds nothing that
 * happens after the last word, so that it can be printed again byte for byte.
 */
export function decisionRecord(debate: IssueDebate): string {
  const findings = supportingRuling(debate)?.findings ?? NO_FINDINGS;
  const title = shorten(cleanLine(questionOf(debate)), TITLE_LENGTH);
  const { options, chosen } = optionsIn(debate);
  const points = new Points();
  const decision = outcome(debate, chosen, findings, points);
  const weighed = paragraphs(...options.map((option) => prosAndCons(debate, option, findings, points)));
  const context = paragraphs(
    (title !== debate.question || !debate.description) && quote(debate.question),
    debate.description && quote(debate.description),
  );
  const record = paragraphs(
    frontMatter(debate),
    `# ${quoteInline(title)}`,
    part("## Context and Problem Statement", context),
    part("## Considered Options", bullets(options.map((option) => quoteInline(option.title)))),
    part("## Decision Outcome", decision),
    part("### Consequences", consequences(debate, findings, points)),
    part("## Pros and Cons of the Options", weighed),
    part("## Dissent", dissent(debate, findings, points)),
    part(
      "## Concerns",
      bullets(concernsOf(debate).map((concern) => concern.state !== "set_aside" && concernText(concern))),
    ),
    part("## More Information", moreInformation(debate)),
  );
  return `${record}\n`;
}

function part(heading: string, body: Part): string {
  return body ? paragraphs(heading, body) : "";
}

function decidersOf({ lastWord }: IssueDebate): string[] {
  return (lastWord?.signedOff?.by ?? (lastWord ? [lastWord.by] : [])).map(({ id, name }) =>
    kindOf(id) === "agent" ? `${name} (agent)` : name,
  );
}

function frontMatter(debate: IssueDebate): string {
  const { lastWord, proposal, snapshot } = debate;
  // With only these characters, a name is inert whether it is read as YAML or as Markdown.
  const names = (list: string[]): string =>
    `[${list.map((name) => `"${quoteTitle(name.replace(/[^\p{L}\p{M}\p{N}.@_/()-]+/gu, " "))}"`).join(", ")}]`;
  const deciders = decidersOf(debate);
  const speakers = seatedIds(snapshot).flatMap((id) => namesOf(debate, id));
  const others = [...(proposal ? [proposal] : []), ...debate.concerns].map(({ by }) => by.name);
  return joined(
    "\n",
    "---",
    `status: ${STATUS[snapshot.outcome?.state ?? "none"]}`,
    `date: ${dayOf((lastWord ?? proposal ?? verdictOf(debate))?.at ?? debate.createdAt)}`,
    `decision-makers: ${names(deciders)}`,
    `consulted: ${names([...new Set([...speakers, ...others.filter((name) => !deciders.includes(name))])])}`,
    `debate: ${debate.url}`,
    "---",
  );
}

function withEvidence({ text, basis, evidence }: Ground): string {
  if (basis === "unverified") return `${en.bases.unverified}: ${quoteInline(text)}`;
  return `${quoteInline(text)} (${evidence.map(({ cited, url }) => link(quoteInline(cited), url)).join(", ")})`;
}

function grounds(debate: IssueDebate, findings: Findings, points: Points): string {
  const { confidence } = findings;
  const listed = groundsOf(debate, findings).map((ground) => points.isNew(ground.text) && withEvidence(ground));
  return paragraphs(
    part("Reasons:", bullets(listed)),
    sentences(
      confidence !== undefined && `Confidence of the ruling: ${confidenceLevel(confidence)} (${confidence}).`,
      methodOf(debate.snapshot).uncontested(debate.snapshot) && "It was uncontested: every advocate backed one option.",
    ),
    part(`${en.terms.shortfalls}:`, bullets(shortfallsOf(debate, findings).map((each) => en.shortfalls[each]))),
  );
}

function whoDecided(debate: IssueDebate): string {
  const { lastWord } = debate;
  const proposal = standingProposal(debate);
  const who = en.and(decidersOf(debate).map((name) => quoteInline(name)));
  const verb = lastWord?.signedOff ? "Approved" : lastWord?.state === "overridden" ? "Decided" : "Confirmed";
  return sentences(
    proposal && proposal.text === decisionOf(debate)?.text && `Proposed by ${quoteInline(proposal.by.name)}.`,
    lastWord
      ? `${verb} by ${who}${lastWord.signedOff ? ", and final" : ""} on ${dayOf(lastWord.at)}.`
      : "Not yet confirmed.",
  );
}

function outcome(debate: IssueDebate, chosen: Option | undefined, findings: Findings, points: Points): string {
  const { text = "", reason } = decisionOf(debate) ?? {};
  const verdict = verdictOf(debate);
  const verdictText = verdict && quote(messageText(debate, verdict));
  if (!chosen) return paragraphs("No decision was made.", verdictText && "The verdict was:", verdictText);
  const choice = paragraphs(
    `Chosen option: "${quoteInline(chosen.title)}"`,
    !isSameOption(chosen.title, text) && quote(text),
  );
  if (!ownWords(debate)) {
    const votes = decidingRuling(debate) && methodOf(debate.snapshot).seatsVote && quoteInline(plainVotes(debate));
    return paragraphs(choice, grounds(debate, findings, points), votes, whoDecided(debate));
  }
  return paragraphs(
    choice,
    reason && paragraphs("Because:", quote(reason)),
    whoDecided(debate),
    part("### The Overridden Verdict", paragraphs(verdictText, grounds(debate, findings, points))),
  );
}

/** After an override the ruling's forecast is about an option that was not taken, and says so. */
function consequences(
  debate: IssueDebate,
  { conditions, unresolved, wouldChange, nextSteps = [] }: Findings,
  points: Points,
): string {
  const lines = bullets([
    points.line("Conditions:", conditions),
    points.line("Revisit if:", wouldChange),
    ...nextSteps.map((step) => points.line("Next:", step)),
    ...unresolved.map((question) => points.line("Still open:", question)),
  ]);
  return (
    lines &&
    paragraphs(ownWords(debate) && "Those of the decision were not debated. The overridden verdict foresaw:", lines)
  );
}

function concernText({ by, postedAt, text, state, answers }: ReturnType<typeof concernsOf>[number]): string {
  const closers = answers.filter((answer) => state === "set_aside" || answer.state === "resolved");
  const closed = closers.at(-1);
  const who = en.and([...new Set(closers.map((answer) => quoteInline(answer.by.name)))]);
  return sentences(
    `${quoteInline(by.name)}, on ${dayOf(postedAt)}: “${quoteInline(text)}”`,
    state === "open" && "Still open.",
    closed && `${state === "set_aside" ? `Set aside by ${who}` : "Withdrawn"} on ${dayOf(closed.postedAt)}.`,
    ...closers.map(({ note, by: author }) => note && `${quoteInline(author.name)}: “${quoteInline(note)}”`),
  );
}

/** A concern that was set aside stands as dissent. */
function dissent(debate: IssueDebate, findings: Findings, points: Points): string {
  const setAside = concernsOf(debate).filter(({ state }) => state === "set_aside");
  const against = points.isNew(findings.dissent) && quote(findings.dissent);
  return paragraphs(
    against && ownWords(debate) && "Against the overridden verdict:",
    against,
    bullets(setAside.map(concernText)),
  );
}

function relativeLink(folder: string, path: string): string {
  return `[${quoteInline(posix.basename(path))}](${relativeAddress(folder, path)})`;
}

function moreInformation({ url, number, exhibits, precedents, snapshot }: IssueDebate): string {
  const { supersedes, supersedesRecord, decisionsPath = "" } = snapshot.settings;
  const earlier = urlBeside(url, { number: supersedes ?? number });
  const read = exhibits.filter((exhibit) => !exhibit.problem);
  return bullets([
    `The whole ${link(`debate ${number}`, url)}`,
    snapshot.source &&
      `Asked in ${link(`${snapshot.source.isPull ? "pull request" : "issue"} ${snapshot.source.number}`, urlBeside(url, snapshot.source))}`,
    supersedes !== undefined &&
      !snapshot.outcome?.unofficial &&
      `Supersedes the decision of ${link(`debate ${supersedes}`, earlier)}`,
    supersedesRecord && !snapshot.outcome?.unofficial && `Supersedes ${relativeLink(decisionsPath, supersedesRecord)}`,
    ...read.map((exhibit) => `Exhibit: ${link(quoteInline(exhibit.name), exhibit.url)}`),
    ...precedents
      .filter(({ challenged }) => !challenged)
      .map((precedent) => `Related: ${link(quoteInline(precedent.title), precedent.url)}`),
  ]);
}
