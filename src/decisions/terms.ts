import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";

const words = (list: string): string[] => list.split(/\s+/);

/** Grammar, and the phrasing that every motion shares, in the languages that Court speaks. */
const IGNORED = new Set(
  words(`a about after all also am an and any are as at be because been before being between both but by can could did do
  does each either for from had has have how i if in instead into is it its just may me might more most much must my no
  nor not now of off on once only onto or other our ours out over rather s shall should so some still such t than that
  the their them then there these they this those to too under until up us very versus vs was we were what when where
  whether which while who why will with within without would yes yet you your house believes motion resolved
  again against already always another anything anyone directly else enough even ever everyone everything here itself
  neither never nothing ourselves really same since someone something themselves through whom whose
  au aux avec ce ces cette d dans de des devons devrions doit du en est et faut il l la le les ne nos notre nous ou par
  pas plutôt pour qu que qui sur un une vers
  а в во для до же и из или к как ли мы на нам наш не нужно о от по с со стоит у что это`),
);

/** Words that two unrelated decisions often share. */
const COMMON = new Set(
  words(`add adopt allow app application approach bad ban best better build built change choose code company consider continue
  create data decide decision default drop every existing feature file first good implement introduce keep library long main make
  manage migrate move need new next old one option outweigh pick prefer prioritize product project pull put remove replace
  request require run server service set stay stop store support switch system team term time tool try two use user version way
  work worth write written ask become begin bring call come different find get give go happen help hold know let like live
  look own people see start take tell thing want`).map(stemOf),
);
const COMMON_WEIGHT = 0.25;
/** From this length on, a term also matches one that begins with it. */
export const SHORTEST_PREFIX = 4;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}]){1,40}(?:\+\+|#)?`, "gu");

/** Stemming is most of the cost of reading a large folder. */
const stems = new LRUCache<string, string>({ max: 20_000, memoMethod: stemOf });

/** The words of a text that carry its subject, each cut to its stem. */
export function termsOf(text: string): string[] {
  const prose = text
    .replace(/https?:\/\/\S+/g, " ")
    .normalize("NFKC")
    .toLowerCase();
  return [...prose.matchAll(WORD)].flatMap(([word, unspaced]) => {
    if (unspaced) return pairsOf(unspaced);
    return IGNORED.has(word) ? [] : [stems.memo(word)];
  });
}

/** People shorten words: cert, repo, Postgres. */
export function isKin(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= SHORTEST_PREFIX && (a.startsWith(b) || b.startsWith(a)));
}

export function weightOf(term: string): number {
  return COMMON.has(term) || /^\d+$/.test(term) ? COMMON_WEIGHT : 1;
}

function stemOf(word: string): string {
  if (/^\p{sc=Cyrillic}{5}/u.test(word)) return word.replace(/(?:[ая]ми|[ое]го|[аеиоуыьюя][вехймюя]?)$/, "");
  // Porter's stems of "deploy" and "deployment" differ in their last letter.
  return stemmer(word.normalize("NFD").replace(/(?<=[a-z])\p{M}+/gu, "")).replace(/y$/, "i");
}

/** Scripts without spaces are matched by pairs of characters. */
function pairsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.length === 1 ? characters : characters.slice(1).map((second, at) => characters[at] + second);
}
