/** Commands are English, but people echo the words that Court shows them in French and Russian. */
const SYNONYMS: Record<string, string[]> = {
  proponent: ["partisan", "пропонент"],
  opponent: ["opposant", "оппонент"],
  moderator: ["modérateur", "модератор"],
  arbitrator: ["arbiter", "judge", "arbitre", "арбитр"],
  seat: ["siège", "место"],
  option: ["вариант"],
  decision: ["décision", "решение"],
  summary: ["synthèse", "résumé", "итоги"],
  reasons: ["motifs", "raisons", "основания", "причины"],
  unresolved: ["en suspens", "открытые вопросы"],
  agreed: ["acquis", "согласовано"],
  dissent: ["avis contraire", "dissidence", "особое мнение"],
  conditions: ["условия"],
  confidence: ["confiance", "уверенность"],
  winner: ["vainqueur", "победитель"],
  high: ["élevée", "haute", "высокая"],
  medium: ["moyenne", "средняя"],
  low: ["faible", "низкая"],
};

const ENGLISH = new Map(Object.entries(SYNONYMS).flatMap(([word, others]) => others.map((other) => [other, word])));

/** In lower case, and in English where it is one of the words above. */
export function inEnglish(typed: string): string {
  const word = typed.trim().toLowerCase();
  return ENGLISH.get(word) ?? word;
}
