import { termsOf, weightOf } from "./terms.ts";

/** What a debate or a record is about: the terms of its question, and those around it. */
export interface Subject {
  core: Set<string>;
  context: Set<string>;
}

export const RELATED_FROM = 0.4;
/** What a term counts for when one side has it only in its context. */
const CONTEXT_WEIGHT = 0.5;
/** One telling word in common is chance, unless the questions hold little else. */
const ENOUGH = { shared: 1.5, orScore: 0.6 };
/** A long text holds every word sooner or later. */
const CONTEXT_CHARACTERS = 600;

export function subjectOf(question: string, context: string): Subject {
  return { core: new Set(termsOf(question)), context: new Set(termsOf(context.slice(0, CONTEXT_CHARACTERS))) };
}

/**
 * A cosine of the two questions, from 0 to 1. A search score cannot serve: it only orders results, and in a small
 * archive the best of them is often unrelated.
 */
export function relatedness(a: Subject, b: Subject): number {
  const echoed = (from: Subject, to: Subject): number =>
    weigh([...from.core].filter((term) => !to.core.has(term) && to.context.has(term)));
  const direct = weigh([...a.core].filter((term) => b.core.has(term)));
  const shared = direct + CONTEXT_WEIGHT * (echoed(a, b) + echoed(b, a));
  const score = Math.min(1, shared / Math.sqrt(weigh([...a.core]) * weigh([...b.core]) || 1));
  const isSame = direct > 0 && score > 0.99;
  return isSame || shared >= ENOUGH.shared || (shared >= 1 && score >= ENOUGH.orScore) ? score : 0;
}

function weigh(terms: string[]): number {
  return terms.reduce((sum, term) => sum + weightOf(term), 0);
}
