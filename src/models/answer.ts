import { jsonrepair } from "jsonrepair";
import type { z } from "zod";

/** What came of reading a reply: a value, a complaint to ask again with, or a value that could be better. */
export interface Attempt<Value> {
  value?: Value;
  complaint?: string;
}

const MAX_CANDIDATES = 20;

/** Some servers leave out the opening tag, and a model that runs out of room leaves out the closing one. */
export function withoutThoughts(reply: string): string {
  const text = reply.trim();
  const opens = /^<(think|thinking|reasoning)>/i.test(text);
  const close = (opens ? /<\/(think|thinking|reasoning)>/i : /<\/think>(?=\s*(\n|\{|```))/i).exec(text);
  if (!close) return opens ? "" : text;
  // A tag within the JSON is something that the answer talks about.
  return !opens && /^(\{|```)/.test(text) ? text : text.slice(close.index + close[0].length).trim();
}

/** The outermost `{…}` spans. The last one may be unfinished. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  const opening = /\{\s*["'“\w]/g;
  for (let start = opening.exec(text); start && objects.length < MAX_CANDIDATES; start = opening.exec(text)) {
    const rest = text.slice(start.index);
    let length = rest.length;
    let depth = 0;
    for (const { 0: token, index } of rest.matchAll(/"(?:[^"\\]|\\.)*"|[{}]/gs)) {
      depth += Number(token === "{") - Number(token === "}");
      if (depth > 0) continue;
      length = index + 1;
      break;
    }
    objects.push(rest.slice(0, length));
    opening.lastIndex = start.index + length;
  }
  return objects;
}

/** Models write a pattern's `\w` with one backslash, which repair would drop. `\'` is only an apostrophe. */
function keepBackslashes(json: string): string {
  return json.replace(/\\(?:["'\\/bfnrt]|u[\da-fA-F]{4})|\\/g, (escaped) => (escaped === "\\" ? "\\\\" : escaped));
}

/** Repair comes last, because it can trip over valid JSON that has a brace in a string. */
function parse(json: string): unknown[] {
  for (const prepare of [String, keepBackslashes, (text: string) => jsonrepair(keepBackslashes(text))]) {
    try {
      return [JSON.parse(prepare(json))];
    } catch {}
  }
  return [];
}

/** Finds the answer among thoughts, fences and chatter. The last one that fits wins, as drafts come first. */
export function readAnswer<Answer>(reply: string, schema: z.ZodType<Answer>): Attempt<Answer> {
  const results = objectsIn(withoutThoughts(reply))
    .flatMap(parse)
    .map((object) => schema.safeParse(object));
  const result = results.findLast(({ success }) => success) ?? results.at(-1);
  if (!result) return { complaint: "It held no JSON object." };
  if (result.success) return { value: result.data };
  const issues = result.error.issues.slice(0, 3).map(({ path, message }) => `${path.join(".")}: ${message}`);
  return { complaint: `It did not fit the schema (${issues.join("; ")}).` };
}

/** Every object in the reply that fits, or undefined if none does. */
export function objectsFitting<Item>(reply: string, schema: z.ZodType<Item>): Item[] | undefined {
  const objects = objectsIn(withoutThoughts(reply)).flatMap(parse);
  const fitting = objects.flatMap((object) => schema.safeParse(object).data ?? []);
  return fitting.length > 0 ? fitting : undefined;
}
