import { type Basis, type Ground, groundsOf } from "../debate/grounds.ts";
import { methodOf } from "../debate/methods/table.ts";
import { unarguedSeats } from "../debate/rules/flow.ts";
import { type Claim, confidenceLevel, type Findings } from "../debate/ruling.ts";
import { shortfallsOf } from "../debate/state/conduct.ts";
import { markUnfound } from "../debate/unfound.ts";
import { citedLink } from "./evidence.ts";
import { bullets, dotted, fold, paragraphs, section, sentences } from "./markup.ts";
import { nameOf, optionOf } from "./names.ts";
import { entryAt, inline, labelled, linkTo, some, type View } from "./view.ts";

const NAME_IN_CITATION = 30;
const BASIS_ICONS: Record<Basis, string> = {
  code: "📄",
  history: "🕘",
  package: "📦",
  run: "🧪",
  discussion: "💬",
  unverified: "⚠️",
};

function citation(view: View, seq: number): string[] {
  const entry = entryAt(view, seq);
  if (!entry || entry.type === "gap") return [];
  const { words } = view;
  const text =
    "speakerId" in entry
      ? words.citation(nameOf(view, entry.speakerId, NAME_IN_CITATION), entry.round)
      : words.round(entry.round);
  return [linkTo(view, text, entry)];
}

function claimLine(view: View, { text, quote, citations }: Claim): string {
  const links = [...new Set(citations)].slice(0, view.room.items).flatMap((seq) => citation(view, seq));
  return sentences(
    inline(view, text),
    quote && `— ${view.words.quoted(inline(view, markUnfound(view.debate, quote, view.words.marks.not_found)))}`,
    links.length > 0 && `(${links.join("; ")})`,
  );
}

export function textList(view: View, title: string, texts: string[] = []): string {
  return section(title, bullets(some(view, texts, (text) => inline(view, text))));
}

/** The concise style folds the claims away, since the text above them has the result. */
export function pointLists(view: View, { claims, decisions, unresolved }: Findings): string {
  const { terms } = view.words;
  const showClaims = view.debate.snapshot.settings.style === "full" ? section : fold;
  return paragraphs(
    textList(view, terms.agreed, decisions),
    textList(view, terms.unresolved, unresolved),
    showClaims(terms.claims, bullets(some(view, claims, (claim) => claimLine(view, claim)))),
  );
}

export function confidenceLine(view: View, { confidence, method }: Pick<Findings, "confidence" | "method">): string {
  const { terms, verdict, number } = view.words;
  const level = confidence !== undefined && `${verdict.levels[confidenceLevel(confidence)]} (${number(confidence)})`;
  return labelled(view, terms.confidence, dotted(level, method?.readings && verdict.tooClose));
}

function groundLine(view: View, { text, basis, evidence, citations }: Ground, most?: number): string {
  const links =
    basis === "unverified"
      ? citations.flatMap((seq) => citation(view, seq))
      : evidence.map((check) => citedLink(view, check));
  return sentences(
    BASIS_ICONS[basis],
    labelled(view, view.words.bases[basis], inline(view, text, most)),
    view.room.extras && links.length > 0 && `(${links.join(", ")})`,
  );
}

/** Each reason after its basis, with links to its evidence or else to the arguments that made it. */
export function reasonList(view: View, findings: Findings, most?: number): string {
  const lines = some(view, groundsOf(view.debate, findings), (ground) => groundLine(view, ground, most));
  return section(view.words.terms.reasons, bullets(lines));
}

/** Where an option had nobody for it, or nobody against it. */
export function contestNote(view: View): string {
  const { debate, words } = view;
  const quoted = (id: string): string => words.quoted(optionOf(view, id));
  const unargued = unarguedSeats(debate.snapshot).map(quoted);
  if (unargued.length > 0) return `⚠️ ${words.hearing.nobodyArgued(words.and(unargued))}`;
  const backed = methodOf(debate.snapshot).uncontested(debate.snapshot);
  return backed ? words.hearing.uncontested(quoted(backed)) : "";
}

/** What a ruling leaves open, and what its hearing could not do. Whatever shows a ruling shows these too. */
export function unknowns(view: View, findings: Findings, most?: number): string {
  const { debate, words } = view;
  return paragraphs(
    section(words.terms.unresolved, bullets(some(view, findings.unresolved, (text) => inline(view, text, most)))),
    section(words.terms.shortfalls, bullets(shortfallsOf(debate, findings).map((each) => words.shortfalls[each]))),
  );
}

/** How far a ruling can be relied on: its confidence, what is not known, its dissent and its conditions. */
export function caveats(view: View, findings: Findings, most?: number): string {
  const { terms } = view.words;
  const { dissent, conditions } = findings;
  return paragraphs(
    confidenceLine(view, findings),
    contestNote(view),
    unknowns(view, findings, most),
    labelled(view, terms.dissent, dissent && inline(view, dissent, most)),
    labelled(view, terms.conditions, conditions && inline(view, conditions, most)),
  );
}
