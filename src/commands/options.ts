import { cleanLine, shorten } from "../text/clean.ts";
import { maskCode, readText, readValue, takeQuoted, takeUntil, withoutQuotations } from "./words.ts";

/** In capitals it may be part of a name, as in VS Code. */
const VERSUS = /\s(?!VS (?:Code|20\d\d)\b)[vV](?:[sS]\.?|ersus|ERSUS)(?=\s|$)/;
/** Where the last option gives way to a question or a remark. */
const AFTERWORD = /[:?!]\s|\.\s+\p{Lu}/u;
/** A sentence that only happens to hold a "vs", whose first part is no option. */
const ASKS =
  /^(?:should|shall|which|what|why|how|when|is|are|do|does|can|could|would|will|faut|doit|devons|devrions|quel\p{L}*|est|что|как\p{L}*|стоит|нужн\p{L}*|почему)(?!\p{L})/iu;

/** In the first option alone, these show that it begins with the sentence's own opening. */
const LEAD_IN = /,\s|^(?:for|in|pour|для)\s|(?:^|\s)(?:we|I|you|should|between|whether|nous|мы|нам|ли)\s/iu;
/** In the last option alone, these begin what is said of them all. */
const TRAILER = /,\s|\s(?:for|in|as|on|at|when|pour|dans|для|в)\s/iu;

function splitAtVersus(text: string): string[] {
  const parts: string[] = [];
  for (let rest = text.trim(); rest; ) {
    const taken = takeUntil(rest, VERSUS);
    parts.push(taken.rest ? taken.value : takeUntil(taken.value, AFTERWORD).value);
    rest = taken.rest.replace(/^\S+/, "").trim();
  }
  return parts;
}

/** The options in "A vs B vs C", or on lines of their own. One in quotes or backticks may hold a "vs". */
export function readOptions(text: string): string[] {
  return (text.includes("\n") ? text.split("\n").map(cleanLine) : splitAtVersus(text).map(readValue)).filter(Boolean);
}

/** Whether words of a sentence cling to the first or the last option. When in doubt, the moderator finds the options. */
function isSentence(list: string): boolean {
  const parts = splitAtVersus(list).map((part) => withoutQuotations(part).trim());
  const [first = "", ...later] = parts;
  const last = later.at(-1) ?? "";
  const length = (part: string): number => part.split(/\s+/).length;
  const hasLeadIn = LEAD_IN.test(first) && !later.every((part) => LEAD_IN.test(part));
  const hasTrailer = TRAILER.test(last) && parts.slice(0, -1).every((part) => length(part) <= 2);
  const asks = /[?？]$/.test(list) && (ASKS.test(first) || length(first) > length(last) + 2);
  return hasLeadIn || hasTrailer || asks;
}

export function holdsVersus(text: string): boolean {
  return takeUntil(text, VERSUS).rest !== "";
}

/** A question, options, or a question and then its options after a colon or a question mark. */
export function readMatter(text: string): { question?: string; options?: string[] } {
  if (!holdsVersus(text)) return { question: readText(text) || undefined };
  const [lead = ""] = takeQuoted(text) ? [] : (/^.*[:?]\s/.exec(maskCode(takeUntil(text, VERSUS).value)) ?? []);
  const list = text.slice(lead.length);
  const isQuestion = lead ? /[?？]$/.test(list) && isSentence(list) : ASKS.test(text) || isSentence(text);
  return isQuestion ? { question: text } : { question: text, options: readOptions(list) };
}

/** Where a question and its options can end at the earliest: past its question mark, and within its last option. */
export function endOfMatter(text: string): number {
  const quoted = text.length - (takeQuoted(text)?.rest ?? text).length;
  const marks = maskCode(text).matchAll(new RegExp(`[?？](?=\\s|$)|${VERSUS.source}\\s+\\S`, "g"));
  return [...marks].reduce((end, { 0: mark, index }) => Math.max(end, index + mark.length), quoted);
}

/** Whether plain words read as a request for a debate. */
export function asksForDebate(text: string): boolean {
  const verbs =
    /(?<!\p{L})(?:debate|hearing|decide|discuss|compare|choose|argue|débat\p{L}*|дебат\p{L}*|обсуди\p{L}*)(?!\p{L})/iu;
  const isQuestion = /[?？]$/.test(text) && /\S\s/.test(text);
  return holdsVersus(text) || isQuestion || ((ASKS.test(text) || verbs.test(text)) && /\s/.test(text));
}

/** The request without its lead-in, such as "please debate" or "can you decide". */
export function matterIn(text: string): string {
  const leadIn =
    /^(?:(?:please|can you|could you|let'?s)[\s,]+)*(?:(?:start|open|hold|run) an? )?(?:d[eé]bat\w*|дебат\S*|dabate|hearing|decide|discuss|compare|argue)(?:\s+(?:on|about|between))?[\s:,]*/i;
  return shorten(cleanLine(text.replace(leadIn, "")), 300);
}
