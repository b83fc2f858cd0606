import MiniSearch from "minisearch";
import { isKin, SHORTEST_PREFIX, termsOf, weightOf } from "./terms.ts";

export interface Words {
  title: string;
  body: string;
}

const MAX_QUERY_TERMS = 32;
/** The rarity of a word that no text has, which is the best sign of a new subject. */
const UNHEARD_OF = 1.5;

/** Finds texts by their words, and knows how rare each word is among them. */
export class WordIndex<Id> {
  // Made on first use: most repos of a large process have no decisions.
  #index: MiniSearch | undefined;
  readonly #holders = new Map<string, number>();

  add(id: Id, words: Words): void {
    this.#index ??= new MiniSearch({ fields: ["title", "body"], tokenize: (text) => text.split(" ") });
    this.#index.add({ id, ...this.#count(words, 1) });
  }

  /** `words` are those that it was added with. */
  remove(id: Id, words: Words): void {
    this.#index?.remove({ id, ...this.#count(words, -1) });
  }

  /** Best first. It also takes a word's beginning, and with `slips` a word with one letter wrong. */
  search(query: string, { slips = false } = {}): Id[] {
    const results = this.#index?.search(query, {
      tokenize: (text) => [...new Set(termsOf(text))].slice(0, MAX_QUERY_TERMS),
      boost: { title: 4 },
      boostTerm: weightOf,
      prefix: (term) => term.length >= SHORTEST_PREFIX,
      fuzzy: (term) => (slips && term.length >= 6 ? 1 : false),
    });
    return results?.map((result) => result.id) ?? [];
  }

  /** From 1, for a term that one text has, down towards 0 for one that all have. */
  rarity(term: string): number {
    if (!this.#holders.has(term) && ![...this.#holders.keys()].some((other) => isKin(term, other))) return UNHEARD_OF;
    const texts = Math.max(1, this.#index?.documentCount ?? 0) + 1;
    return Math.log(texts / (this.#holders.get(term) ?? 1)) / Math.log(texts);
  }

  #count(words: Words, change: 1 | -1): Words {
    const [title, body] = [termsOf(words.title), termsOf(words.body)];
    for (const term of new Set([...title, ...body])) {
      const holders = (this.#holders.get(term) ?? 0) + change;
      if (holders > 0) this.#holders.set(term, holders);
      else this.#holders.delete(term);
    }
    return { title: title.join(" "), body: body.join(" ") };
  }
}

/** The ids of the candidates that share words with `question`, best first. */
export function rank(question: string, candidates: { id: number; text: string }[], limit: number): number[] {
  const index = new WordIndex<number>();
  for (const { id, text } of candidates) index.add(id, { title: text, body: "" });
  return index.search(question).slice(0, limit);
}
