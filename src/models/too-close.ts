const ENGLISH = "Too close to call. Read in different orders, the debate led to different rulings.";

const TRANSLATIONS: [RegExp, string][] = [
  [/english|anglais|англ|^en\b/i, ENGLISH],
  [
    /french|fran[cç]ais|франц|^fr\b/i,
    "Trop serré pour trancher. Lu dans des ordres différents, le débat a conduit à des décisions différentes.",
  ],
  [/russian|russe|русск|^ru\b/i, "Явного перевеса нет. При разном порядке чтения дебатов решения разошлись."],
];

/** `language` is free text, such as "French mixed with English": the first that it names counts. */
export function tooCloseToCall(language = ""): string {
  const named = TRANSLATIONS.map(([pattern, text]) => ({ at: language.search(pattern), text }));
  return named.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.text ?? ENGLISH;
}
