import type { Debate } from "../../debate/state/debate.ts";
import { type Catalogue, en } from "./en.ts";
import { fr } from "./fr.ts";
import { ru } from "./ru.ts";

const CATALOGUES: readonly Catalogue[] = [en, fr, ru];

/** Codes such as `en` are also ordinary words, so one counts only at the very start, and not before a word. */
const LEADING_CODE = /^\s*([a-z]{2})(?:[-_][a-z\d]{2,4})?\s*(?:$|[,;/+(])/i;

/** `language` is free text. The first language it names that has a catalogue wins, else English. */
export function catalogueFor(language?: string): Catalogue {
  if (!language) return en;
  const text = language.normalize("NFC");
  const code = LEADING_CODE.exec(text)?.[1]?.toLowerCase();
  const [first] = CATALOGUES.map((words) => ({ words, at: words.code === code ? 0 : text.search(words.names) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  return first?.words ?? en;
}

export function catalogueOf({ snapshot }: Debate): Catalogue {
  return catalogueFor(snapshot.settings.language);
}
