import { posix } from "node:path";
import { isReplaced, NO_STATUS, statusAtStart } from "../../debate/precedent.ts";
import { withoutHiddenText } from "../../markdown/hidden-text.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import { wordsOf } from "../naming.ts";
import { stemOf, syntaxOf } from "../record-paths.ts";
import type { Block } from "./blocks.ts";
import { dateIn } from "./dates.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { isFact, isUnder, type Outline, outlineOf, type Section, type Topic, topicOf } from "./outline.ts";
import { claimsIn, type References, referencesIn } from "./references.ts";
import { prevailing, type Statement, statementsOf } from "./status.ts";

export interface ReadRecord {
  question: string;
  /** With the reasons that stand beside it. */
  decision: string;
  /** What else the record says for it: its rationale, and the problem that it met. */
  reasons: string;
  state: string;
  date?: string;
  successor?: References;
  supersedes: References[];
}

/** What can be had of a record without parsing it, which takes ten times as long. */
export interface Glance {
  title: string;
  /** The part of the file that is read, with LF line ends. */
  text: string;
  /** In a record that Court wrote. */
  debateUrl?: string;
  /** Some may turn out to be in a comment or in code. */
  maySupersede: References[];
}

export const READ_CHARACTERS = 20_000;
const LENGTH = { question: 300, decision: 1_000, reasons: 1_500 };
const FIRST_HEADING = /^[#=]{1,6} +(.+)|^ *(\S.*)\n([=#*~^-])\3{2,} *$/m;
const LEADING_NUMBER =
  /^\[?(?:(?:[a-z]{2,10}-)?(?:adr|rfc)[-_ #]{0,2}\d{1,8}\]?(?:[.:)]| [-–—]|(?= ))|adr:|\d{1,6}(?:[.:)](?!\d)| [-–—])|0\d{1,5}\]? ) */i;
const UP_TO_SUCCESSOR = /^.*?(?:super[sc]e+ded|replaced|deprecated)(?:[ _-]?by)?/i;
const TITLE_MARK = /^[[(]([^\])]{4,30})[\])]|[[(]([^[(]{4,30})[\])]$|^(\p{Lu}{5,12}):/u;

export function glanceAt(path: string, file: string): Glance {
  const text = file
    .slice(0, READ_CHARACTERS)
    .replace(/^\ufeff/, "")
    // Many keyboards type one after "#", where it would undo a heading.
    .replaceAll("\u00a0", " ")
    .replace(/\r\n?/g, "\n");
  const { fields, body } = splitFrontMatter(text);
  const field = (name: string): string | undefined => fields.find((each) => each.name.toLowerCase() === name)?.text;
  const [, marked, underlined] = FIRST_HEADING.exec(body) ?? [];
  const heading = marked ?? underlined;
  const title = field("title") || (heading && !topicOf(heading) ? heading : wordsOf(path));
  return {
    title: shorten(title.replace(LEADING_NUMBER, ""), LENGTH.question),
    text,
    debateUrl: field("debate"),
    maySupersede: claimsIn(text),
  };
}

/** Reads a decision in any template: MADR, Nygard's sections, a table or a list of fields, or plain prose. */
export function readRecord(path: string, file: string): ReadRecord {
  const text = visible(path, glanceAt(path, file).text);
  const outline = outlineOf(path, text);
  const title = cleanLine(titleIn(outline) || wordsOf(path));
  const statements = statementsOf(outline);
  const status = prevailing(statements);
  const accepted = statements.find(({ standing }) => standing === "accepted");
  const date = dateOf(outline, "date") ?? accepted?.date ?? dateIn(stemOf(path));
  return {
    question: shorten(title.replace(LEADING_NUMBER, "") || title, LENGTH.question),
    decision: shorten(decisionIn(outline).replace(/^Chosen option:\s*/i, ""), LENGTH.decision),
    reasons: shorten(proseUnder(outline, "reasons", "context"), LENGTH.reasons),
    state: status?.state ?? markedOutside(path, title) ?? NO_STATUS,
    date: date ?? dateOf(outline, "otherDate") ?? status?.date,
    successor: successorIn(text, statements),
    supersedes: supersededIn(text, outline),
  };
}

function visible(path: string, text: string): string {
  if (syntaxOf(path) !== "markdown") return text;
  const body = splitFrontMatter(text).body.replace(/^\n+/, "");
  return text.slice(0, text.length - body.length) + withoutHiddenText(body);
}

function titleIn({ title, sections }: Outline): string | undefined {
  const isTitle = (name = ""): boolean => /^title$/i.test(name);
  const field = sections[0].fields.find(({ name }) => isTitle(name));
  return field?.text || title?.text || sections.find(({ heading }) => isTitle(heading?.text))?.prose[0]?.text;
}

/** Read from the source, which has the links' targets. One may be on a line of its own, below. */
function successorIn(text: string, statements: Statement[]): References | undefined {
  const lines = text.split("\n");
  const replaced = statements.filter(({ standing }) => isReplaced(standing));
  const pointers = replaced.map(({ line }) => {
    const rest = (lines[line] ?? "").replace(UP_TO_SUCCESSOR, "");
    const below = lines.slice(line + 1, line + 3).find((next) => /^\W*(?:by|see|adr|\[|\d)/i.test(next));
    return /[\d[<`]/.test(rest) || !below ? rest : `${rest} ${below}`;
  });
  return pointers.length > 0 ? referencesIn(pointers.join(" ")) : undefined;
}

function supersededIn(text: string, { sections }: Outline): References[] {
  const own = sections.filter((section) => !isUnder(section, ({ topic }) => topic === "options"));
  const blocks = own.flatMap(({ fields, prose }) => [...fields, ...prose]);
  const shown = new Set(blocks.flatMap((block) => block.text.split("\n").map((_, offset) => block.line + offset)));
  return text.split("\n").flatMap((source, line) => (shown.has(line) ? claimsIn(source) : []));
}

/** As in `[Deprecated] Use Bower`, or `rejected/0003-bower.md`. */
function markedOutside(path: string, title: string): string | undefined {
  const marks = [TITLE_MARK.exec(title)?.slice(1).join("") ?? "", posix.basename(posix.dirname(path))];
  return marks.find((mark) => statusAtStart(mark)?.words === mark)?.toLowerCase();
}

function dateOf({ sections }: Outline, topic: Topic): string | undefined {
  const own = sections.filter((section) => !section.heading || isFact(section.topic));
  const values = own.flatMap((section) => [
    ...section.fields.filter(({ name }) => topicOf(name) === topic),
    ...(section.topic === topic ? section.prose : []),
  ]);
  return values.map(({ text }) => dateIn(text)).find(Boolean);
}

/** On one line, with a semicolon between items that have no stop of their own. */
function inOneLine(blocks: Block[]): string {
  const parts = blocks.map(({ kind, text }, index) => {
    const needsStop = kind !== "paragraph" && index < blocks.length - 1 && !/[.,:;!?]\s*$/.test(text);
    return needsStop ? text + (kind === "heading" ? ":" : ";") : text;
  });
  return cleanLine(parts.join(" "));
}

/** A section's prose and that of its parts, less what only follows from it. */
function proseOf({ sections }: Outline, whole: Section): Block[] {
  const isAside = ({ topic }: Section): boolean => topic === "aftermath" || topic === "options" || isFact(topic);
  const parts = sections.filter(
    (section) => isUnder(section.parent, (each) => each === whole) && !isUnder(section, isAside),
  );
  return [
    ...whole.prose,
    ...parts.flatMap(({ heading, prose }) => (heading && prose.length > 0 ? [heading, ...prose] : [])),
  ];
}

/** The sections on a topic that are not part of an option, the outermost first. */
function sectionsOn({ sections }: Outline, topic: Topic): Section[] {
  return sections
    .filter((section) => section.topic === topic && !isUnder(section.parent, (each) => each.topic === "options"))
    .sort((a, b) => (a.heading?.depth ?? 0) - (b.heading?.depth ?? 0));
}

function proseUnder(outline: Outline, ...topics: Topic[]): string {
  return inOneLine(
    topics.flatMap((topic) => sectionsOn(outline, topic).slice(0, 1)).flatMap((section) => proseOf(outline, section)),
  );
}

function decisionIn(outline: Outline): string {
  const [head] = outline.sections;
  const field = head.fields.find(({ name }) => topicOf(name) === "decision")?.text;
  const stated =
    proseUnder(outline, "decision") || field || proseUnder(outline, "proposal") || proseUnder(outline, "summary");
  if (stated) return cleanLine(stated);

  const telling = outline.sections.filter(({ topic, prose }) => !isFact(topic) && prose.length > 0);
  const { prose = [] } =
    telling.find((section) => !isUnder(section, ({ topic }) => topic !== undefined)) ?? telling[0] ?? {};
  return inOneLine(prose);
}
