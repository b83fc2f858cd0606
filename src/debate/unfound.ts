import { LINES_SUFFIX, PATH_WORD } from "../text/place.ts";
import { commentName, includesLines } from "./citation.ts";
import type { Check } from "./evidence.ts";
import { entriesOf, type History } from "./state/debate.ts";

const PLACE = new RegExp(`(${PATH_WORD}${LINES_SUFFIX})\\x60?|#(issuecomment-\\d+)`, "gu");
const QUOTATION = /"[^"\n]+"|“[^“”\n]+”|«[^«»\n]+»|`[^`\n]+`/g;
/** Fewer may be anyone's words. */
const LEAST_QUOTED_WORDS = 3;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Either may be the shorter: a check stores only the start of a long quote. */
function sharesQuote({ quote = "" }: Check, quotation: string): boolean {
  const [stored, given] = [wordsOf(quote), wordsOf(quotation)];
  if (Math.min(stored.length, given.length) < LEAST_QUOTED_WORDS) return given.length > 0 && `${stored}` === `${given}`;
  return `${stored}`.includes(`${given}`) || `${given}`.includes(`${stored}`);
}

/** Puts `mark` after each place and quotation in `text` that an argument gave as evidence, and that no check found. */
export function markUnfound(history: History, text: string, mark: string): string {
  const checks = entriesOf(history, "argued").flatMap((entry) => entry.checks ?? []);
  const marked = (words: string, isAbout: (check: Check) => boolean): string => {
    const results = checks.filter(isAbout).map(({ result }) => result);
    return results.includes("not_found") && !results.includes("verified") ? `${words} (❌ ${mark})` : words;
  };
  return text
    .replace(QUOTATION, (quotation) => marked(quotation, (check) => sharesQuote(check, quotation)))
    .replace(PLACE, (written, place: string, anchor: string | undefined) =>
      marked(written, ({ cited }) => (anchor ? cited === commentName(anchor) : includesLines(cited, place))),
    );
}
