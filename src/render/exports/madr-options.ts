import { kindOf } from "../../debate/actor.ts";
import { decidingRuling } from "../../debate/methods/ruling-weight.ts";
import { isSameOption } from "../../debate/rules/options.ts";
import type { Findings } from "../../debate/ruling.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { entriesOf, memberOf, urlOf, winnerOf } from "../../debate/state/debate.ts";
import { quoteInline } from "../../markdown/quote-inline.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { pointsOf } from "../claims.ts";
import { en } from "../languages/en.ts";
import { bullets, link, paragraphs, sentences } from "../markup.ts";
import { decisionOf, ownWords, setAsideProposals } from "../plain.ts";
import { isLocal } from "./local-links.ts";
import type { Points } from "./madr-prose.ts";

const OPTION_LENGTH = 200;
const CLAIM_LENGTH = 500;
const CLAIMS_PER_OPTION = 3;

export interface Option {
  title: string;
  /** Those who argued it. None for a decision that no seat stood for. */
  seatIds: string[];
}

/** The models that Court called for a seat. Older records do not say. */
function modelsOf(debate: IssueDebate, id: string): string[] {
  const used = debate.transcript.flatMap((entry) => {
    if (!("speakerId" in entry) || entry.type === "answered" || entry.speakerId !== id) return [];
    return (entry.type === "argued" ? entry.model : entry.findings.method?.models) ?? memberOf(debate, id).model ?? [];
  });
  return [...new Set(used)];
}

/** A persona is not a real person, so a seat that Court's own models held goes by their names. */
export function namesOf(debate: IssueDebate, id: string): string[] {
  const { name } = memberOf(debate, id);
  if (kindOf(id) !== "house") return [kindOf(id) === "agent" ? `${name} (agent)` : name];
  const models = modelsOf(debate, id).map((model) => `${model} (language model)`);
  return models.length > 0 ? models : ["a language model"];
}

function titleOf(debate: IssueDebate, id: string): string {
  const { name, stance } = memberOf(debate, id);
  return stance ?? `The position of ${kindOf(id) === "house" ? `${name} (a model's persona)` : namesOf(debate, id)[0]}`;
}

function optionNamed(text: string): string {
  return shorten(cleanLine(text.split("\n\n", 1)[0] ?? ""), OPTION_LENGTH);
}

/** What was considered. A decision that is none of the seats' own is added, so the chosen option is always there. */
export function optionsIn(debate: IssueDebate): { options: Option[]; chosen?: Option } {
  const { text } = decisionOf(debate) ?? {};
  const winnerId = ownWords(debate) ? undefined : winnerOf(debate);
  const decided = text && optionNamed(text);
  const options: Option[] = [];
  for (const { id } of debate.snapshot.seats) {
    const isWorded = id === winnerId && decidingRuling(debate) && !memberOf(debate, id).stance;
    const title = (isWorded && decided) || titleOf(debate, id);
    const same = options.find((option) => isSameOption(option.title, title));
    if (same) same.seatIds.push(id);
    else options.push({ title, seatIds: [id] });
  }
  for (const title of setAsideProposals(debate).map((proposal) => optionNamed(proposal.text))) {
    if (!options.some((option) => isSameOption(option.title, title))) options.push({ title, seatIds: [] });
  }
  if (!decided) return { options };
  const argued = options.find(({ title, seatIds }) =>
    winnerId ? seatIds.includes(winnerId) : isSameOption(title, decided),
  );
  const chosen = argued ?? { title: decided, seatIds: [] };
  return { options: argued ? options : [...options, chosen], chosen };
}

function arguedBy(debate: IssueDebate, id: string): string {
  const rounds = entriesOf(debate, "argued")
    .filter((entry) => entry.speakerId === id)
    .map((entry) => link(`round ${entry.round}`, urlOf(debate, entry)));
  if (rounds.length === 0) return "Its advocate did not speak.";
  if (isLocal(debate.url) && kindOf(id) === "house") return "";
  const who = quoteInline(namesOf(debate, id).join(" and "));
  return isLocal(debate.url) ? `Argued by ${who}.` : `Argued by ${who} in ${en.and(rounds)}.`;
}

export function prosAndCons(
  debate: IssueDebate,
  { title, seatIds }: Option,
  { sides = [] }: Findings,
  points: Points,
): string {
  if (seatIds.length === 0) return "";
  const lines = seatIds.flatMap((id) => {
    const side = sides.find(({ seatId }) => seatId === id);
    // A claim is filed under whoever made it, and may be about any option. Only a ruling's table says what it favours.
    const lead = side ? "Good:" : "Claimed:";
    const claims = side ? [side.mainArgument] : pointsOf(debate, id).slice(0, CLAIMS_PER_OPTION);
    return [
      ...claims.map((claim) => points.line(lead, shorten(claim, CLAIM_LENGTH))),
      points.line("Bad:", side?.risk),
      points.line("Conceded:", side?.concession),
    ];
  });
  return paragraphs(
    `### ${quoteInline(title)}`,
    sentences(...seatIds.map((id) => arguedBy(debate, id))),
    bullets(lines),
  );
}
