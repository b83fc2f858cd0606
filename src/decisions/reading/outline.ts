import { cleanLine } from "../../text/clean.ts";
import { type Syntax, syntaxOf } from "../record-paths.ts";
import { asciiDocBlocks } from "./asciidoc.ts";
import type { Block, Field } from "./blocks.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { markdownBlocks } from "./markdown.ts";
import { restructuredTextBlocks } from "./restructuredtext.ts";

const BLOCKS: Record<Syntax, (text: string) => Block[]> = {
  markdown: markdownBlocks,
  restructuredtext: restructuredTextBlocks,
  asciidoc: asciiDocBlocks,
};

/** What sections and fields are called, by what they hold. */
const NAMES = {
  status: "(?:adr |decision |current )?(?:status|state)(?: history)?|statut|état|статус",
  date: "(?:decision )?date(?: decided| of decision)?|decided(?: on)?|datum|дата",
  otherDate: "created|(?:last[ -_])?(?:updated|modified)",
  successor: "(?:super[sc]e+ded|replaced)[ _-]?by",
  facts:
    "meta ?(?:data)?|title|debate|authors?|owners?|deciders?|decision[ -]makers?|consulted|informed|reviewers?|tags?|technical story|super[sc]edes|replaces|(?:table of )?contents|changelog",
  decision:
    "(?:the |our |final )?(?:decisions?(?: outcomes?| made| taken)?(?: (?:and|&) \\p{L}+)?|outcome|resolution|chosen (?:option|solution))|décision|решение|entscheidung",
  proposal: "(?:the )?(?:proposal|(?:proposed )?(?:solution|design|approach|changes?)|recommendation|conclusion)",
  summary: "summary|abstract|tl;dr",
  reasons: "rationale|reason(?:s|ing)?|justification|why|argument|обоснование",
  context: "context(?: (?:and|&) .*)?|background|problem(?: statement)?|motivation|contexte|контекст|kontext",
  options:
    "(?:considered|rejected|other) (?:options|alternatives)|(?:options|alternatives)(?: considered)?|pros and cons.*",
  aftermath: "(?:positive |negative )?consequences|confirmation|the overridden (?:verdict|proposals?)|what was run",
} as const;
export type Topic = keyof typeof NAMES;

const TOPICS = (Object.keys(NAMES) as Topic[]).map(
  (topic) => [topic, new RegExp(`^(?:${NAMES[topic]})$`, "iu")] as const,
);
const FACTS: (Topic | undefined)[] = ["status", "date", "otherDate", "successor", "facts"];
/** Deeper than any real heading. */
const LABEL_DEPTH = 9;

export interface Section {
  /** Absent for what comes before the first heading. */
  heading?: Block & { kind: "heading" };
  topic?: Topic;
  parent?: Section;
  fields: Field[];
  prose: Block[];
}

export interface Outline {
  title?: Block & { kind: "heading" };
  /** The first holds the front matter, and all down to the first heading after the title. */
  sections: [Section, ...Section[]];
}

export function topicOf(name: string): Topic | undefined {
  const bare = cleanLine(name.slice(0, 80)).replace(/^\P{L}+|[\s:]+$/gu, "");
  return TOPICS.find(([, pattern]) => pattern.test(bare))?.[0];
}

export function isFact(topic: Topic | undefined): boolean {
  return FACTS.includes(topic);
}

/** `Status: accepted`, or several such with a dot or a bar between them. */
function fieldsOnLine(text: string, line: number): Field[] {
  return text.split(/ [·•|] (?=[^:]{1,30}:)/).flatMap((part) => {
    const [, name = "", value = ""] = /^([^:：]{1,30})[:：](.+)/.exec(part) ?? [];
    return isFact(topicOf(name)) && value.trim() ? { kind: "field", name, text: value.trim(), line } : [];
  });
}

/** People write fields as lines of a paragraph or as headings, and headings as a bold word. */
function asMeant(block: Block): Block[] {
  if (block.kind === "field") return [block];
  if (block.kind === "heading") {
    const fields = fieldsOnLine(block.text, block.line);
    return fields.some(({ name }) => !/title/i.test(name)) ? fields : [block];
  }
  const blocks: Block[] = [];
  for (const [offset, text] of block.text.split("\n").entries()) {
    const line = block.line + offset;
    const last = blocks.at(-1);
    const fields = fieldsOnLine(text, line);
    const [, label = "", rest = ""] = /^([^:]{1,30})(?::(.*))?$/.exec(text) ?? [];
    const topic = last?.kind === block.kind ? undefined : topicOf(label);
    const isLabel =
      topic === "decision" ? !/^chosen/i.test(label) : topic === "context" || (isFact(topic) && topic !== "successor");
    if (fields.length > 0) blocks.push(...fields);
    else if (isLabel) {
      blocks.push({ kind: "heading", text: label, depth: LABEL_DEPTH, line, lastLine: line });
      if (rest.trim()) blocks.push({ ...block, text: rest, line });
    } else if (last?.kind === block.kind) last.text += `\n${text}`;
    else if (text.trim()) blocks.push({ ...block, text, line });
  }
  return blocks;
}

/** A record's sections, with their fields apart from their prose. `text` has LF line ends. */
export function outlineOf(path: string, text: string): Outline {
  const { fields, body } = splitFrontMatter(text);
  const head: Section = { fields, prose: [] };
  const outline: Outline = { sections: [head] };
  let section = head;
  for (const block of BLOCKS[syntaxOf(path) ?? "markdown"](body).flatMap(asMeant)) {
    if (block.kind === "field") section.fields.push(block);
    else if (block.kind !== "heading") {
      // A label's value is the one block after it.
      const isSpent = section.heading?.depth === LABEL_DEPTH && isFact(section.topic) && section.prose.length > 0;
      if (isSpent && block.kind === "paragraph") section = section.parent ?? head;
      section.prose.push(block);
    } else if (!outline.title && section === head && !topicOf(block.text)) outline.title = block;
    else {
      let parent: Section | undefined = section;
      while (parent?.heading && (parent.heading.depth >= block.depth || isFact(parent.topic))) parent = parent.parent;
      section = { heading: block, topic: topicOf(block.text), parent, fields: [], prose: [] };
      outline.sections.push(section);
    }
  }
  return outline;
}

export function isUnder(section: Section | undefined, test: (section: Section) => boolean): boolean {
  return section !== undefined && (test(section) || isUnder(section.parent, test));
}
