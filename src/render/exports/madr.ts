import { posix } from "node:path";
import { decidingRuling, supportingRuling } from "../../debate/methods/ruling-weight.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { type Findings, NO_FINDINGS } from "../../debate/ruling.ts";
import { type IssueDebate, questionOf, urlBeside, verdictOf } from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { forFile } from "../../markdown/for-file.ts";
import { quote } from "../../markdown/quote.ts";
import { quoteInline } from "../../markdown/quote-inline.ts";
import { en } from "../languages/en.ts";
import { bullets, dayOf, joined, link, paragraphs, relativeAddress } from "../markup.ts";
import { type Decision, decisionOf, messageText, ownWords, plainVotes, setAsideProposals } from "../plain.ts";
import { debateName, isLocal, type Whereabouts, withoutLocalLinks } from "./local-links.ts";
import { confirmation, reasons, runsBehind, runTexts } from "./madr-grounds.ts";
import { namesOf, type Option, optionsIn, prosAndCons } from "./madr-options.ts";
import { concernList, decidersOf, overriddenProposals, whoDecided } from "./madr-people.ts";
import { asProse, Points, part } from "./madr-prose.ts";
import { beyondOption, decisionTitle } from "./madr-title.ts";

const STATUS: Record<Decision["state"], string> = {
  proposed: "proposed",
  confirmed: "accepted",
  overridden: "accepted",
  none: "undecided",
};

/**
 * The decision as a MADR file. Its headings stay in English, since tools look for them. Once it is final only its
 * status can change, so it can be printed again byte for byte.
 */
export function decisionRecord(debate: IssueDebate, where: Whereabouts = {}): string {
  const findings = supportingRuling(debate)?.findings ?? NO_FINDINGS;
  const { options, chosen } = optionsIn(debate);
  const runs = chosen && !ownWords(debate) ? runsBehind(debate, findings) : [];
  const points = new Points();
  const record = paragraphs(
    frontMatter(debate),
    `# ${quoteInline(decisionTitle(debate))}`,
    part("## Context and Problem Statement", context(debate)),
    part("## Considered Options", bullets(options.map((option) => quoteInline(option.title)))),
    part("## Decision Outcome", outcome(debate, chosen, findings, points)),
    part("### Consequences", consequences(debate, findings, points)),
    part("### Confirmation", confirmation(debate, runs)),
    part(
      "## Pros and Cons of the Options",
      paragraphs(...options.map((each) => prosAndCons(debate, each, findings, points))),
    ),
    part("## Dissent", dissent(debate, findings, points)),
    part("## Concerns", concernList(debate, "open", "resolved")),
    part("## More Information", moreInformation(debate, where.folder)),
    part("## What Was Run", isLocal(debate.url) && runTexts(runs)),
  );
  const folder = where.folder ?? debate.snapshot.settings.decisionsPath;
  return `${withoutLocalLinks(forFile(record), debate, { ...where, folder })}\n`;
}

/** The day of the decision, such as 2026-03-02. */
export function recordDate(debate: IssueDebate): string {
  return dayOf((debate.lastWord ?? debate.proposal ?? verdictOf(debate))?.at ?? debate.createdAt);
}

export function recordStatus({ url, snapshot: { outcome } }: IssueDebate): string {
  const number = outcome?.supersededBy;
  if (!number) return STATUS[outcome?.state ?? "none"];
  return isLocal(url) ? "superseded" : `superseded by ${urlBeside(url, { number })}`;
}

function frontMatter(debate: IssueDebate): string {
  const { proposal, snapshot } = debate;
  // With only these characters, a name is inert whether it is read as YAML or as Markdown.
  const names = (list: string[]): string =>
    `[${list.map((name) => `"${name.replace(/[^\p{L}\p{M}\p{N}.@_/()-]+/gu, " ").trim()}"`).join(", ")}]`;
  const deciders = decidersOf(debate);
  const speakers = seatedIds(snapshot).flatMap((id) => namesOf(debate, id));
  const others = [...setAsideProposals(debate), ...(proposal ? [proposal] : []), ...debate.concerns].map(
    ({ by }) => by.name,
  );
  const { code } = snapshot;
  return joined(
    "\n",
    "---",
    `status: ${recordStatus(debate)}`,
    `date: ${recordDate(debate)}`,
    `decision-makers: ${names(deciders)}`,
    `consulted: ${names([...new Set([...speakers, ...others.filter((name) => !deciders.includes(name))])])}`,
    `debate: ${debateName(debate)}`,
    isLocal(debate.url) && code && `commit: "${code.uncommittedOn ?? code.commit}"`,
    "---",
  );
}

/** An issue's text is written for the moment, so where a moderator has framed the question, that stands for it. */
function context(debate: IssueDebate): string {
  const { description, framing } = debate;
  const turnsOn = bullets(framing?.turnsOn.map(quoteInline) ?? []);
  return paragraphs(
    asProse(questionOf(debate)),
    turnsOn ? part("The answer turns on these points:", turnsOn) : description && quote(description),
  );
}

function outcome(debate: IssueDebate, chosen: Option | undefined, findings: Findings, points: Points): string {
  const { text = "", reason } = decisionOf(debate) ?? {};
  const verdict = verdictOf(debate);
  const verdictText = verdict && quote(messageText(debate, verdict));
  const proposals = overriddenProposals(debate);
  if (!chosen) return paragraphs("No decision was made.", verdictText && "The verdict was:", verdictText, proposals);
  const choice = paragraphs(`Chosen option: "${quoteInline(chosen.title)}"`, asProse(beyondOption(text, chosen.title)));
  const terms = part("Settled as part of the decision:", concernList(debate, "settled"));
  if (!ownWords(debate)) {
    const votes = decidingRuling(debate) && methodOf(debate.snapshot).seatsVote && quoteInline(plainVotes(debate));
    return paragraphs(choice, reasons(debate, findings, points), votes, terms, whoDecided(debate));
  }
  return paragraphs(
    choice,
    reason && paragraphs("Because:", quote(reason)),
    terms,
    whoDecided(debate),
    proposals,
    part("### The Overridden Verdict", paragraphs(verdictText, reasons(debate, findings, points))),
  );
}

/** After an override the ruling's forecast is about an option that was not taken, and says so. */
function consequences(
  debate: IssueDebate,
  { conditions, unresolved, wouldChange, nextSteps = [] }: Findings,
  points: Points,
): string {
  const isOverridden = ownWords(debate) !== undefined;
  const lines = bullets([
    points.line("Conditions:", conditions),
    points.line("What would change it:", wouldChange),
    // Nobody is going to take the steps of a ruling that was overridden.
    ...(isOverridden ? [] : nextSteps).map((step) => points.line("To do:", step)),
    ...unresolved.map((question) => points.line("Still open:", question)),
  ]);
  const lead = "The decision's own consequences were not debated. The overridden verdict foresaw these:";
  return lines && paragraphs(isOverridden && lead, lines);
}

/** A concern that was set aside stands as dissent. */
function dissent(debate: IssueDebate, findings: Findings, points: Points): string {
  const against = points.isNew(findings.dissent) && quote(findings.dissent);
  return paragraphs(
    against && ownWords(debate) && "Against the overridden verdict:",
    against,
    concernList(debate, "set_aside"),
  );
}

function moreInformation({ url, number, exhibits, precedents, snapshot }: IssueDebate, folder?: string): string {
  const { source, settings, outcome } = snapshot;
  const { supersedes, supersedesRecord, decisionsPath = "" } = settings;
  const earlier = urlBeside(url, { number: supersedes ?? number });
  const read = exhibits.flatMap(({ name, url, problem }) => (problem ? [] : link(quoteInline(name), url)));
  const relativeLink = (path: string): string =>
    `[${quoteInline(posix.basename(path))}](${relativeAddress(folder ?? decisionsPath, path)})`;
  const isOnGitHub = !isLocal(url);
  return bullets([
    isOnGitHub
      ? `The whole ${link(`debate ${number}`, url)}`
      : `Argued in its author's checkout, where \`court export ${number} --format md\` prints the whole debate`,
    source &&
      isOnGitHub &&
      `Asked in ${link(`${source.isPull ? "pull request" : "issue"} ${source.number}`, urlBeside(url, source))}`,
    supersedes !== undefined &&
      !outcome?.unofficial &&
      `Supersedes the decision of ${link(`debate ${supersedes}`, earlier)}`,
    supersedesRecord && !outcome?.unofficial && `Supersedes ${relativeLink(supersedesRecord)}`,
    read.length > 0 && `Given with the question: ${en.and(read)}`,
    ...precedents
      .filter(({ challenged }) => !challenged)
      .map((precedent) => `Related: ${link(quoteInline(precedent.title), precedent.url)}`),
  ]);
}
