import { LRUCache } from "lru-cache";
import { isKin, termsOf, weightOf } from "./terms.ts";
import type { Words } from "./word-index.ts";

export const RELATED_FROM = 0.375;
/** Beside a far better match, a fair one is noise. */
export const SHARE_OF_BEST = 0.6;

/** How much it counts that a decision answers all of the question, as against that it is about nothing else. */
const QUESTION_SHARE = 0.8;
/** The most that a description can earn, by naming all of a decision's title. */
const DESCRIPTION_SHARE = 0.5;
/** A long text holds every word sooner or later. */
const DESCRIPTION_CHARACTERS = 600;
const SHORT_QUESTION = 200;
const MAX_TERMS = 64;
/** A question of common words alone says too little to be covered by anything. */
const LEAST_WEIGHT = 0.75;

interface Subject {
  title: string[];
  /** From 0 to 1: how much the text dwells on a term. */
  dwellsOn(term: string): number;
}

function subjectOf(words: Words): Subject {
  const title = [...new Set(termsOf(words.title))].slice(0, MAX_TERMS);
  const body = termsOf(words.body);
  // As in BM25, each further mention adds less, and a long text needs more of them.
  const halfway = (200 + body.length) / 1_600;
  const dwellsOn = (term: string): number => {
    if (title.some((other) => isKin(term, other))) return 1;
    const mentions = body.filter((other) => isKin(term, other)).length;
    return mentions / (mentions + halfway);
  };
  return { title, dwellsOn };
}

/**
 * Scores past decisions from 0 to 1, by the share of the question's words that each covers. A word weighs by its
 * `rarity`, so one that no decision has counts against all. A search score cannot serve: it only orders results,
 * and in a small archive the best of them is often unrelated.
 */
export function relatednessTo(
  question: string,
  description: string,
  rarity: (term: string) => number,
): (past: Words) => number {
  const weights = new LRUCache<string, number>({ max: 1_000, memoMethod: (term) => weightOf(term) * rarity(term) });
  const weigh = (terms: string[], share: (term: string) => number): number =>
    terms.reduce((sum, term) => sum + weights.memo(term) * share(term), 0);
  const covered = ({ title }: Subject, by: Subject): number =>
    weigh(title, by.dwellsOn) /
    Math.max(
      LEAST_WEIGHT,
      weigh(title, () => 1),
    );

  const asked = subjectOf({ title: question, body: "" });
  const telling = question.length > SHORT_QUESTION ? `${question} ${description}` : description;
  const described = subjectOf({ title: "", body: telling.slice(0, DESCRIPTION_CHARACTERS) });
  return (words) => {
    const past = subjectOf(words);
    const direct = QUESTION_SHARE * covered(asked, past) + (1 - QUESTION_SHARE) * covered(past, asked);
    return Math.max(direct, DESCRIPTION_SHARE * covered(past, described));
  };
}
