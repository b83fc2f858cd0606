import { asText } from "../../commands/words.ts";
import { disarmed } from "../../commands/write.ts";
import type { EventOf } from "../../debate/events.ts";
import type { Check } from "../../debate/evidence.ts";
import { groundsOf } from "../../debate/grounds.ts";
import { CHARACTERS } from "../../debate/limits.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { sentences } from "../markup.ts";
import type { View } from "../view.ts";
import { withoutLineNumbers } from "./line-numbers.ts";

/** Room is left for `[secret]`, which may be longer than what it replaces. */
const LONGEST = CHARACTERS.remark - 100;
const REASON_LENGTHS = [LONGEST, 400, 200, 100, 50];

interface Reason {
  text: string;
  /** Ready to be written. */
  citations: string[];
}

/** For between a command's double quotes. `supersedes=` would be read as a setting even there. */
function inQuotes(text: string): string {
  return disarmed(asText(cleanLine(text).replace(/(supersedes) ?=/gi, "$1:")).slice(1, -1));
}

/** A permalink, or else a name with no lines, so that the clerk cannot look for them in another version of the file. */
function citation({ cited, url, source }: Check): string {
  if (source?.kind !== "file") return inQuotes(cited);
  if (!url) return inQuotes(source.name);
  return url.replace(/[\s()<>[\]"'`\\]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

function written(reasons: Reason[], most: number): string {
  const each = reasons.map(({ text, citations }) =>
    sentences(inQuotes(shorten(text, most)), citations.length > 0 && `(${citations.join(" ")})`),
  );
  return each.join(" ");
}

/** The citations are what the decision will rest on, so the reasons are shortened before any citation is dropped. */
function fitted(reasons: Reason[]): string {
  const text = REASON_LENGTHS.map((most) => written(reasons, most)).find(({ length }) => length <= LONGEST);
  const last = reasons.at(-1);
  if (text !== undefined || !last) return text ?? "";
  const fewer = last.citations.length > 1 ? [{ ...last, citations: last.citations.slice(0, -1) }] : [];
  return fitted([...reasons.slice(0, -1), ...fewer]);
}

/** The command that puts a ruling up for sign-off. It is one line, and a model's words are only ever quoted in it. */
export function proposalLine({ debate, words }: View, { text, findings }: EventOf<"ruled">): string {
  const reasons = groundsOf(debate, findings).map(({ text, basis, evidence }) => ({
    text: withoutLineNumbers(debate, basis === "unverified" ? `${words.bases.unverified}: ${text}` : text),
    citations: [...new Set(evidence.map(citation))],
  }));
  const conditions = findings.conditions && `${words.terms.conditions}: ${findings.conditions}`;
  const decision = withoutLineNumbers(debate, sentences(text, conditions));
  const because = fitted(reasons);
  return sentences(`/court propose "${inQuotes(shorten(decision, LONGEST))}"`, because && `because "${because}"`);
}
