import { type Claim, confidenceLevel, type Findings } from "../debate/ruling.ts";
import { checksCiting } from "../debate/state/debate.ts";
import { markUnfound } from "../debate/unfound.ts";
import { citedLink } from "./evidence.ts";
import { bullets, dotted, fold, paragraphs, section, sentences } from "./markup.ts";
import { nameOf } from "./names.ts";
import { entryAt, inline, labelled, linkTo, some, type View } from "./view.ts";

const NAME_IN_CITATION = 30;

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

/** Each reason, with links to its evidence or else to the arguments that made it. */
export function reasonList(view: View, { reasons = [], grounds = [] }: Findings, most?: number): string {
  const lines = some(view, [...reasons.entries()], ([index, reason]) => {
    const { cited = [], citations = [] } = (view.room.extras && grounds[index]) || {};
    const evidence = checksCiting(view.debate, cited);
    const links =
      evidence.length > 0
        ? evidence.map((check) => citedLink(view, check))
        : citations.flatMap((seq) => citation(view, seq));
    return sentences(inline(view, reason, most), links.length > 0 && `(${links.join(", ")})`);
  });
  return section(view.words.terms.reasons, bullets(lines));
}

/** How far a ruling can be relied on: its confidence, dissent and conditions. */
export function caveats(view: View, { confidence, dissent, conditions, method }: Findings, most?: number): string {
  const { terms } = view.words;
  return paragraphs(
    confidenceLine(view, { confidence, method }),
    labelled(view, terms.dissent, dissent && inline(view, dissent, most)),
    labelled(view, terms.conditions, conditions && inline(view, conditions, most)),
  );
}
