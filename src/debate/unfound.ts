import type { Check } from "./evidence.ts";
import { entriesOf, type History } from "./state/debate.ts";

const PLACE = /(?<![\w./-])([\w./-]+)(?::|#L)(\d+)(?:[-–]L?(\d+))?`?|#issuecomment-(\d+)/g;
const QUOTATION = /"[^"\n]+"|“[^“”\n]+”|«[^«»\n]+»|`[^`\n]+`/g;
/** Fewer may be anyone's words. */
const LEAST_QUOTED_WORDS = 3;

function holdsLines({ cited }: Check, path: string, first: number, last: number): boolean {
  const [, name, from, to = from] = /^(.+):(\d+)(?:-(\d+))?$/.exec(cited) ?? [];
  const isSameFile = `/${name}`.endsWith(`/${path}`) || path.endsWith(`/${name}`);
  return isSameFile && Number(from) <= first && last <= Number(to);
}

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
    .replace(PLACE, (place, path: string, first: string, last: string | undefined, comment: string | undefined) =>
      marked(place, (check) =>
        comment ? check.cited === `comment ${comment}` : holdsLines(check, path, Number(first), Number(last ?? first)),
      ),
    );
}
