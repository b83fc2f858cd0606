import { quote } from "../../markdown/quote.ts";
import { quoteInline } from "../../markdown/quote-inline.ts";
import { type Part, paragraphs } from "../markup.ts";

export function part(heading: string, body: Part): string {
  return body ? paragraphs(heading, body) : "";
}

export function asSentence(given: string): string {
  // All that is left of a citation that the hearing did not hold.
  const text = given.replaceAll(" ([…])", "");
  return quoteInline(/[\p{L}\p{N})`%]$/u.test(text) ? `${text}.` : text);
}

/** One plain paragraph reads as the record's own. Text with Markdown of its own is set apart. */
export function asProse(text: string): string {
  return /[\n*[]/.test(text) ? quote(text) : quoteInline(text);
}

/** Lets each point into the record once, however a moderator has capitalised or punctuated its repeats. */
export class Points {
  readonly #seen = new Set<string>();

  isNew(text: string | undefined): text is string {
    const words = text
      ?.normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "");
    if (!words || this.#seen.has(words)) return false;
    this.#seen.add(words);
    return true;
  }

  line(lead: string, text: string | undefined): Part {
    return this.isNew(text) && `${lead} ${asSentence(text)}`;
  }
}
