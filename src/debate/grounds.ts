import { PLACES } from "../text/place.ts";
import { type Citation, includesLines, parseCitation } from "./citation.ts";
import type { Check } from "./evidence.ts";
import { CONFIDENCE_OF, type Findings } from "./ruling.ts";
import { checksCiting, entriesOf, type History } from "./state/debate.ts";

/** What a reason can rest on. One that cites several kinds gets the first of them in this order. */
export const BASES = ["run", "history", "package", "code", "discussion", "unverified"] as const;
export type Basis = (typeof BASES)[number];

const BASIS_OF: Record<Citation["kind"], Basis> = {
  file: "code",
  issue: "discussion",
  commit: "history",
  package: "package",
  run: "run",
};

/** One reason of a ruling, with what stands behind it. */
export interface Ground {
  text: string;
  basis: Basis;
  /** The checks that found what it cites. */
  evidence: Check[];
  /** The `seq` of each message that makes the point. */
  citations: number[];
}

type Reasons = Pick<Findings, "reasons" | "grounds">;

export function basisOf({ cited, source }: Check): Basis {
  // A quote from a diff is cited by its pull request's number.
  if (source?.kind === "pull" || source?.kind === "diff") return "code";
  // A comment's stored name, such as "comment 7", is not written as a citation is.
  return BASIS_OF[source?.comment ? "issue" : parseCitation(cited).kind];
}

/** People, agents and older releases give no list of evidence, so theirs is the checked lines that the text names. */
function namedIn(history: History, text: string): string[] {
  const checks = entriesOf(history, "argued").flatMap((entry) => entry.checks ?? []);
  const names = (text.match(PLACES) ?? []).flatMap(
    (place) => checks.find(({ cited, source }) => source && includesLines(cited, place))?.cited ?? [],
  );
  return [...new Set(names)];
}

/** A ruling's reasons, the deciding one first. A basis comes from Court's own checks, and never from the judge's word. */
export function groundsOf(history: History, { reasons = [], grounds = [] }: Reasons): Ground[] {
  return reasons.map((text, index) => {
    const { cited = namedIn(history, text), citations = [], recalled = false } = grounds[index] ?? {};
    const evidence = checksCiting(history, cited);
    const shown = recalled ? [] : evidence.map(basisOf);
    return { text, basis: BASES.find((basis) => shown.includes(basis)) ?? "unverified", evidence, citations };
  });
}

/** The most that a house judge may be sure of a ruling with these reasons. */
export function confidenceCap(history: History, reasons: Reasons): number {
  const [deciding] = groundsOf(history, reasons);
  return deciding && deciding.basis !== "unverified" ? 1 : CONFIDENCE_OF.medium;
}
