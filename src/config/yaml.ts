import {
  CORE_SCHEMA,
  EVENT_ID,
  type Event,
  getScalarValue,
  loadAll,
  mergeTag,
  parseEvents,
  YAMLException,
} from "js-yaml";
import { decodeText } from "../text/decode.ts";

const MAX_BYTES = 100_000;
const MAX_ALIASES = 50;
const MAX_DEPTH = 10;
const SCHEMA = CORE_SCHEMA.withTags(mergeTag);

export interface Problem {
  line?: number;
  key?: string;
  fix: string;
}

export const TOO_LARGE: Problem = { fix: `Keep the file under ${MAX_BYTES / 1_000} kB.` };

/** The one document in a file, with the text that it was read from. */
export function readYaml(bytes: Uint8Array): { source: string; value: unknown } | Problem {
  if (bytes.length > MAX_BYTES) return TOO_LARGE;
  const source = tidy(decodeText(bytes));
  const broken = source.search(/[\0\ufffd]/);
  if (broken >= 0) return { line: lineAt(source, broken), fix: "Save the file as UTF-8." };
  try {
    const documents = loadAll(source, { schema: SCHEMA, maxAliases: MAX_ALIASES, maxDepth: MAX_DEPTH });
    const [value, another] = documents.filter((document) => document !== null);
    return another === undefined ? { source, value } : { fix: "Remove the --- line between the settings." };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark && error.mark.line + 1;
    const key = /^[\s-]*([\w-]{1,40}):/.exec(source.split("\n")[(line ?? 0) - 1] ?? "")?.[1];
    return { line, key, fix: `Correct the YAML: ${error.reason.slice(0, 200)}.` };
  }
}

/** Undoes what pasting from a web page or a word processor does, and drops the `@` that YAML forbids before a login. */
function tidy(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/^```(ya?ml)? *$/gm, "")
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/^ *(?:deciders|clerks): *[[@].*$|^ *- +@[\w-]+ *(?:#.*)?$/gm, (logins) =>
      logins.replace(/(?<=[\s[,])@/g, ""),
    )
    .replace(/^( *(?:- |[\w-]+: ) *)[“‘]([^“”‘’"\\\n]*)[”’](?= *$| +#)/gm, '$1"$2"');
}

function lineAt(source: string, offset: number): number {
  return source.slice(0, offset).split("\n").length;
}

/** The line of the key or item at `path`, or of the nearest one above it that the file spells out. */
export function lineOf(source: string, path: readonly PropertyKey[]): number | undefined {
  const events = parseEvents(source, {});
  let node = events.findIndex((event) => event.type === EVENT_ID.MAPPING);
  let offset = startOf(events[1]);
  for (const step of path) {
    const children = childrenOf(events, node);
    const inMapping = events[node]?.type === EVENT_ID.MAPPING;
    const at = children.findIndex((child, index) => {
      const event = events[child];
      if (!inMapping) return index === step;
      return index % 2 === 0 && event?.type === EVENT_ID.SCALAR && getScalarValue(source, event) === step;
    });
    const [found, value] = [children[at], children[inMapping ? at + 1 : at]];
    if (found === undefined || value === undefined) break;
    offset = startOf(events[found]) ?? offset;
    node = value;
  }
  return offset === undefined ? undefined : lineAt(source, offset);
}

function isCollection(event: Event | undefined): boolean {
  return event?.type === EVENT_ID.MAPPING || event?.type === EVENT_ID.SEQUENCE;
}

/** The places in `events` of a collection's items, or of its keys and values in turn. */
function childrenOf(events: Event[], parent: number): number[] {
  const children: number[] = [];
  let depth = isCollection(events[parent]) ? 1 : 0;
  for (let index = parent + 1; depth > 0 && index < events.length; index += 1) {
    if (events[index]?.type === EVENT_ID.POP) depth -= 1;
    else if (depth === 1) children.push(index);
    if (isCollection(events[index])) depth += 1;
  }
  return children;
}

function startOf(event: Event | undefined): number | undefined {
  if (event?.type === EVENT_ID.SCALAR) return event.valueStart < 0 ? undefined : event.valueStart;
  return event && "start" in event ? event.start : undefined;
}
