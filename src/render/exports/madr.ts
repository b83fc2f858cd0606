import { kindOf } from "../../debate/actor.ts";
import { confidenceLevel, type Findings, NO_FINDINGS } from "../../debate/ruling.ts";
import {
  checksCiting,
  entriesOf,
  type IssueDebate,
  memberOf,
  questionOf,
  urlBeside,
  urlOf,
  verdictOf,
} from "../../debate/state/debate.ts";
import { seatedIds } from "../../debate/state/seats.ts";
import { quote } from "../../markdown/quote.ts";
import { quoteInline, quoteTitle } from "../../markdown/quote-inline.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { pointsOf } from "../claims.ts";
import { bullets, dayOf, joined, link, type Part, paragraphs } from "../markup.ts";
import { type Decision, decisionOf, messageText } from "../plain.ts";

const STATUS: Record<Decision["state"], string> = {
  proposed: "proposed",
  confirmed: "accepted",
  overridden: "accepted",
  none: "undecided",
};
const TITLE_LENGTH = 200;
const CLAIM_LENGTH = 500;
const CLAIMS_PER_OPTION = 3;

/**
 * The decision as a MADR file. Its headings stay in English, since tools look for them, and it holds nothing that
 * happens after the last word, so that it can be printed again byte for byte.
 */
export function decisionRecord(debate: IssueDebate): string {
  const verdict = verdictOf(debate);
  const findings = verdict?.type === "ruled" ? verdict.findings : NO_FINDINGS;
  const title = shorten(cleanLine(questionOf(debate)), TITLE_LENGTH);
  const seatIds = debate.snapshot.seats.map((seat) => seat.id);
  const context = paragraphs(
    (title !== debate.question || !debate.description) && quote(debate.question),
    debate.description && quote(debate.description),
  );
  const record = paragraphs(
    frontMatter(debate),
    `# ${quoteInline(title)}`,
    part("## Context and Problem Statement", context),
    part("## Considered Options", bullets(seatIds.map((id) => optionOf(debate, id)))),
    part("## Decision Outcome", outcome(debate, findings)),
    part("### Consequences", consequences(debate, findings)),
    part("## Pros and Cons of the Options", paragraphs(...seatIds.map((id) => prosAndCons(debate, id, findings)))),
    part("## Dissent", findings.dissent && quote(findings.dissent)),
    part("## More Information", moreInformation(debate)),
  );
  return `${record}\n`;
}

function part(heading: string, body: Part): string {
  return body ? paragraphs(heading, body) : "";
}

function frontMatter(debate: IssueDebate): string {
  const { lastWord, snapshot } = debate;
  // With only these characters, a name is inert whether it is read as YAML or as Markdown.
  const names = (list: string[]): string =>
    `[${list.map((name) => `"${quoteTitle(name.replace(/[^\p{L}\p{M}\p{N}.@_/-]+/gu, " "))}"`).join(", ")}]`;
  return joined(
    "\n",
    "---",
    `status: ${STATUS[snapshot.outcome?.state ?? "none"]}`,
    `date: ${dayOf((lastWord ?? verdictOf(debate))?.at ?? debate.createdAt)}`,
    `decision-makers: ${names([(lastWord?.by ?? memberOf(debate, snapshot.ownerId)).name])}`,
    `consulted: ${names(seatedIds(snapshot).map((id) => memberOf(debate, id).name))}`,
    `debate: ${debate.url}`,
    "---",
  );
}

function nameOf(debate: IssueDebate, id: string): string {
  const kind = { person: "", agent: " (agent)", house: " (house model)" }[kindOf(id)];
  return quoteInline(memberOf(debate, id).name) + kind;
}

function optionOf(debate: IssueDebate, id: string): string {
  const { stance } = memberOf(debate, id);
  return stance ? quoteInline(stance) : `The position of ${nameOf(debate, id)}`;
}

function withEvidence(debate: IssueDebate, reason: string, cited: string[] = []): string {
  const links = checksCiting(debate, cited).map((check) => link(quoteInline(check.cited), check.url));
  return joined(" ", quoteInline(reason), links.length > 0 && `(${links.join(", ")})`);
}

function outcome(debate: IssueDebate, { reasons = [], grounds: evidence = [], confidence }: Findings): string {
  const { state = "none", text = "", reason } = decisionOf(debate) ?? {};
  const { lastWord } = debate;
  const verdict = verdictOf(debate);
  const who = lastWord && `${quoteInline(lastWord.by.name)} on ${dayOf(lastWord.at)}`;
  const grounds = paragraphs(
    reasons.length > 0 &&
      paragraphs(
        "Reasons:",
        bullets(reasons.map((reason, index) => withEvidence(debate, reason, evidence[index]?.cited))),
      ),
    confidence !== undefined && `Confidence of the ruling: ${confidenceLevel(confidence)} (${confidence}).`,
  );
  const verdictText = verdict && quote(messageText(debate, verdict));
  if (state === "none") return paragraphs("No decision was made.", verdictText && "The verdict was:", verdictText);
  if (state === "overridden") {
    return paragraphs(
      "Chosen option:",
      quote(text),
      `Decided by ${who}, overriding the verdict${reason ? ", because:" : "."}`,
      reason && quote(reason),
      part("### The Overridden Verdict", paragraphs(verdictText, grounds)),
    );
  }
  return paragraphs("Chosen option:", verdictText, grounds, who ? `Confirmed by ${who}.` : "Not yet confirmed.");
}

/** After an override the ruling's forecast is about an option that was not taken, and says so. */
function consequences(
  debate: IssueDebate,
  { sides = [], winnerId, conditions, unresolved, wouldChange, nextSteps = [] }: Findings,
): string {
  const winner = sides.find((side) => side.seatId === winnerId);
  const points = bullets([
    point("Good, because", winner?.mainArgument),
    point("Bad, because", winner?.risk),
    point("Conditions:", conditions),
    point("Revisit if:", wouldChange),
    ...nextSteps.map((step) => point("Next:", step)),
    ...unresolved.map((question) => point("Still open:", question)),
  ]);
  if (!points) return debate.snapshot.outcome ? "The debate recorded none." : "";
  const overridden = debate.snapshot.outcome?.state === "overridden";
  return paragraphs(overridden && "Those of the decision were not debated. The overridden verdict foresaw:", points);
}

function point(lead: string, text: string | undefined): Part {
  return text && `${lead} ${quoteInline(text)}`;
}

function prosAndCons(debate: IssueDebate, id: string, { sides = [] }: Findings): string {
  const side = sides.find(({ seatId }) => seatId === id);
  const rounds = entriesOf(debate, "argued")
    .filter((entry) => entry.speakerId === id)
    .map((entry) => link(`round ${entry.round}`, urlOf(debate, entry)));
  const claims = pointsOf(debate, id).slice(0, CLAIMS_PER_OPTION);
  return paragraphs(
    `### ${optionOf(debate, id)}`,
    `Argued by ${nameOf(debate, id)}${rounds.length > 0 ? ` in ${rounds.join(", ")}` : ""}.`,
    bullets([
      ...claims.map((claim) => point("Good, because", shorten(claim, CLAIM_LENGTH))),
      point("Bad, because", side?.risk),
      point("Conceded:", side?.concession),
    ]),
  );
}

function moreInformation({ url, number, exhibits, precedents, snapshot }: IssueDebate): string {
  const { supersedes } = snapshot.settings;
  const earlier = urlBeside(url, { number: supersedes ?? number });
  const read = exhibits.filter((exhibit) => !exhibit.problem);
  return bullets([
    `The whole ${link(`debate ${number}`, url)}`,
    snapshot.source &&
      `Asked in ${link(`${snapshot.source.isPull ? "pull request" : "issue"} ${snapshot.source.number}`, urlBeside(url, snapshot.source))}`,
    supersedes !== undefined && `Supersedes the decision of ${link(`debate ${supersedes}`, earlier)}`,
    ...read.map((exhibit) => `Exhibit: ${link(quoteInline(exhibit.name), exhibit.url)}`),
    ...precedents.map((precedent) => `Related: ${link(quoteInline(precedent.title), precedent.url)}`),
  ]);
}
