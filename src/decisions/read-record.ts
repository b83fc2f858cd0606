import { posix } from "node:path";
import { visibleText } from "../markdown/visible-text.ts";
import { cleanLine, shorten } from "../text/clean.ts";

export interface ReadRecord {
  question: string;
  decision: string;
  state: string;
  date?: string;
  /** The rest of the file, for searching. */
  description: string;
  /** In a record that Court wrote. */
  debateUrl?: string;
}

const READ_CHARACTERS = 20_000;
const FRONT_MATTER = /^---\n([\s\S]*?)\n---\n/;
const HEADING = /^#{1,6} (.*)$|^(\S.*)\n(?:={3,}|-{3,})$/gm;
const DECISION = /^(?:the |our )?(?:decision(?: outcome)?|outcome|resolution|conclusion|décision|решение)\s*:?$/i;
const STATUS = /^(?:status|statut|статус)$/i;
const LEADING_NUMBER = /^\[?(?:(?:adr|rfc)[- ]?\d{1,6}\]?[.:) -]|\d{1,6}[.:)]|\d{1,6} -|0\d{1,5} ) */i;

/** Reads a decision in any template: MADR with front matter or a list of fields, Nygard's sections, or plain prose. */
export function readRecord(path: string, file: string): ReadRecord {
  const markdown = file.slice(0, READ_CHARACTERS).replace(/\r\n?/g, "\n");
  const [matter = "", fields = ""] = FRONT_MATTER.exec(markdown) ?? [];
  const body = visibleText(markdown.slice(matter.length));
  const sections = sectionsOf(body);
  const section = (title: RegExp): string | undefined => sections.find((each) => title.test(each.title))?.text;
  const field = (name: string): string | undefined => fieldOf(fields, name) ?? fieldOf(body, name);

  const heading = sections.find(({ title }) => title)?.title;
  const named = heading && !/^context\b/i.test(heading) && !STATUS.test(heading) ? heading : undefined;
  const title = fieldOf(fields, "title") ?? named ?? posix.parse(path).name.replace(/[-_]/g, " ");
  const prose = sections.map(({ text }) => text.replace(/^[-* ]{0,4}[\w -]{1,20}\*{0,2}:.*$/gm, "")).join("\n\n");
  const decision = firstParagraph(section(DECISION) ?? "") || field("decision") || firstParagraph(prose);
  const status = field("status") ?? section(STATUS) ?? "";
  return {
    question: shorten(plain(title).replace(LEADING_NUMBER, ""), 300),
    decision: shorten(plain(decision).replace(/^Chosen option:\s*/i, ""), 500),
    state: /\p{L}{1,20}/u.exec(status)?.[0].toLowerCase() ?? "recorded",
    date: /\d{4}-\d\d-\d\d/.exec(field("date") ?? section(/^date$/i) ?? posix.basename(path))?.[0],
    description: body,
    debateUrl: fieldOf(fields, "debate"),
  };
}

function sectionsOf(body: string): { title: string; text: string }[] {
  const headings = [...body.matchAll(HEADING)];
  const titled = headings.map((heading, index) => ({
    title: plain(heading[1] ?? heading[2] ?? ""),
    text: body.slice(heading.index + heading[0].length, headings[index + 1]?.index),
  }));
  return [{ title: "", text: body.slice(0, headings[0]?.index) }, ...titled];
}

/** `status: x`, `* Status: x`, `**Status:** x` or a table's `| Status | x |`. */
function fieldOf(text: string, name: string): string | undefined {
  const value = new RegExp(String.raw`^[-*| ]{0,5}${name}[* ]{0,3}[:|]\**(.+)$`, "im").exec(text)?.[1];
  return value?.trim().replace(/^(["'])(.*)\1$/, "$2") || undefined;
}

/** A lead-in such as "Chosen option:" takes the paragraph after it along. */
function firstParagraph(text: string): string {
  const [first = "", second = ""] = text
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);
  return first.endsWith(":") ? `${first}\n${second}` : first;
}

function plain(markdown: string): string {
  const text = markdown
    .replace(/^> ?/gm, "")
    .replace(/\[([^[\]\n]{1,200})\]\([^\s()]{1,500}\)/g, "$1")
    .replace(/\*\*|`|\\(?=[\\*_~[\]|])/g, "");
  return cleanLine(text);
}
