import { cleanLine, shorten } from "../text/clean.ts";
import { readText, readValue, takeQuoted, takeUntil } from "./words.ts";

/** In capitals it may be part of a name, as in VS Code. */
const VERSUS = /\s(?!VS (?:Code|20\d\d)\b)[vV](?:[sS]\.?|ersus|ERSUS)(?=\s|$)/;
/** Where the last option gives way to a question or a remark. */
const AFTERWORD = /[:?!]\s|\.\s+\p{Lu}/u;
/** A sentence that only happens to hold a "vs", whose first part is no option. */
const ASKS =
  /^(?:should|shall|which|what|why|how|when|is|are|do|does|can|could|would|will|faut|doit|devons|devrions|quel\p{L}*|est|что|как\p{L}*|стоит|нужн\p{L}*|почему)(?!\p{L})/iu;

/** The options in "A vs B vs C", or on lines of their own. A quoted one may hold a "vs". */
export function readOptions(text: string): string[] {
  if (text.includes("\n")) return text.split("\n").map(cleanLine).filter(Boolean);
  const options: string[] = [];
  for (let rest = text.trim(); rest; ) {
    const taken = takeUntil(rest, VERSUS);
    const typed = taken.rest ? taken.value : takeUntil(taken.value, AFTERWORD).value;
    options.push(readValue(typed));
    rest = taken.rest.replace(/^\S+/, "").trim();
  }
  return options.filter(Boolean);
}

export function holdsVersus(text: string): boolean {
  return takeUntil(text, VERSUS).rest !== "";
}

/** A question, options, or a question and then its options after a colon or a question mark. */
export function readMatter(text: string): { question?: string; options?: string[] } {
  if (!holdsVersus(text)) return { question: readText(text) || undefined };
  const [lead = ""] = takeQuoted(text) ? [] : (/^.*[:?]\s/.exec(takeUntil(text, VERSUS).value) ?? []);
  if (!lead && ASKS.test(text)) return { question: text };
  return { question: text, options: readOptions(text.slice(lead.length)) };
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
