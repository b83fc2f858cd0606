import type { z } from "zod";
import { parseLeniently } from "./repair.ts";
import { withoutThoughts } from "./thoughts.ts";

/** What came of reading a reply: a value, a complaint to ask again with, or a value that could be better. */
export interface Attempt<Value> {
  value?: Value;
  complaint?: string;
}

const MAX_CANDIDATES = 20;

/** In characters, without thoughts. More than 64,000 tokens make. */
const MOST_READ = 320_000;

/** The complaint about a reply that is too long to be worth reading. */
export function lengthComplaint(reply: string): string | undefined {
  const isTooLong = reply.length > MOST_READ && withoutThoughts(reply).length > MOST_READ;
  return isTooLong ? `It had more than ${MOST_READ} characters.` : undefined;
}

/** The outermost `{…}` spans. The last one may be unfinished. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  const opening = /\{\s*["'“\w]/g;
  for (let start = opening.exec(text); start && objects.length < MAX_CANDIDATES; start = opening.exec(text)) {
    const rest = text.slice(start.index);
    let length = rest.length;
    let depth = 0;
    for (const { 0: token, index } of rest.matchAll(/(?<!\\)"(?:[^"\\]|\\.)*"|[{}]/gs)) {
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

/** Finds the answer among thoughts, fences and chatter. The last one that fits wins, as drafts come first. */
export function readAnswer<Answer>(reply: string, schema: z.ZodType<Answer>): Attempt<Answer> {
  const results = parseLeniently(objectsIn(withoutThoughts(reply))).map((object) => schema.safeParse(object));
  const result = results.findLast(({ success }) => success) ?? results.at(-1);
  if (!result) return { complaint: "It held no JSON object." };
  if (result.success) return { value: result.data };
  const issues = result.error.issues.slice(0, 3).map(({ path, message }) => `${path.join(".")}: ${message}`);
  return { complaint: `It did not fit the schema (${issues.join("; ")}).` };
}

/** Every object in the reply that fits, or undefined if none does. */
export function objectsFitting<Item>(reply: string, schema: z.ZodType<Item>): Item[] | undefined {
  const objects = parseLeniently(objectsIn(withoutThoughts(reply)));
  const fitting = objects.flatMap((object) => schema.safeParse(object).data ?? []);
  return fitting.length > 0 ? fitting : undefined;
}
