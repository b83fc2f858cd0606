import { type Anchor, anchorsAmong, type DecisionBrief, distinctAnchors } from "../debate/anchors.ts";
import { parseCitation, pathOf } from "../debate/citation.ts";
import { groundsOf } from "../debate/grounds.ts";
import { supportingRuling } from "../debate/methods/ruling-weight.ts";
import { type IssueDebate, questionOf } from "../debate/state/debate.ts";
import { standingProposal } from "../debate/state/signoff.ts";
import { isDecided } from "../debate/state/standing.ts";
import { debateName, isLocal } from "../render/exports/local-links.ts";
import { decisionOf, ownWords } from "../render/plain.ts";
import { cleanLine, shorten } from "../text/clean.ts";

const MAX_ANCHORS = 20;
const LENGTH = 200;
const ADDRESS = /https?:\/\/[^\s<>()[\]"'`]{1,600}/g;

/** A link to lines at a commit, and the address of the repository that it leads to. */
export type Permalink = Anchor & { home: string };

export function permalinksIn(text: string): Permalink[] {
  return (text.match(ADDRESS) ?? []).flatMap((address) => {
    const cited = parseCitation(address.replace(/[.,:;!?*]+$/, ""));
    if (cited.kind !== "file" || !cited.home || !cited.lines) return [];
    const [commit] = /^[\da-f]{7,64}(?=\/)/.exec(cited.path) ?? [];
    return commit ? { home: cited.home, commit, path: pathOf(cited), lines: cited.lines } : [];
  });
}

/** A person's own decision rests on what they cite, and not on the ruling that it may have overridden. */
function restsOn(debate: IssueDebate): Pick<DecisionBrief, "anchors" | "runs"> {
  const own = ownWords(debate);
  if (own) {
    const isHere = ({ home }: Permalink): boolean => debate.url.toLowerCase().startsWith(`${home.toLowerCase()}/`);
    const linked = permalinksIn(`${own.text} ${own.reason ?? ""}`).filter(isHere);
    const proposal = standingProposal(debate);
    const pinned = (proposal?.text === own.text && proposal?.cites) || [];
    return { anchors: [...pinned, ...linked.map(({ path, commit, lines }) => ({ path, commit, lines }))], runs: [] };
  }
  const sources = groundsOf(debate, supportingRuling(debate)?.findings ?? {})
    .flatMap(({ evidence }) => evidence)
    .flatMap(({ source }) => source ?? []);
  return { anchors: anchorsAmong(sources), runs: sources.filter(({ kind }) => kind === "run").map(({ name }) => name) };
}

/** Undefined until a maintainer or the deciders have made the decision final. */
export function briefOf(debate: IssueDebate): DecisionBrief | undefined {
  const { outcome, settings, source } = debate.snapshot;
  const text = decisionOf(debate)?.text;
  if (!text || !isDecided(debate.snapshot) || outcome?.unofficial) return undefined;
  const { anchors, runs } = restsOn(debate);
  return {
    name: isLocal(debate.url) ? debateName(debate) : undefined,
    question: shorten(cleanLine(questionOf(debate)), LENGTH),
    text: shorten(cleanLine(text.replace(ADDRESS, "").replace(/\(\W*\)/g, "")) || cleanLine(text), LENGTH),
    anchors: distinctAnchors(anchors).slice(0, MAX_ANCHORS),
    runs: [...new Set(runs)],
    source: source?.number,
    record: debate.filing?.path,
    supersedes: settings.supersedes,
    supersedesRecord: settings.supersedesRecord,
  };
}
