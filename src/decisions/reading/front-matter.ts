import { FAILSAFE_SCHEMA, load } from "js-yaml";
import { z } from "zod";
import type { Field } from "./blocks.ts";

const FRONT_MATTER = /^\n*(---|\+\+\+)[ \t]*\n(?:.*\n)*?\1[ \t]*(?:\n|$)/;
const ENTRY = /^([\p{L}_][\p{L}\d _-]{0,40}?) *[:=](.*(?:\n[ \t-].*)*)/gmu;
const Value = z.union([z.string(), z.array(z.string()).transform((items) => items.join(", "))]);

/** People write `title: Cache: why not`, which is no YAML. Each entry is read alone, so that it spoils no other. */
function readValue(source: string): string {
  try {
    return Value.safeParse(load(source, { schema: FAILSAFE_SCHEMA })).data ?? source.trim();
  } catch {
    return source.trim();
  }
}

/** The body keeps an empty line for each that was taken, so that its lines keep their numbers. */
export function splitFrontMatter(text: string): { fields: Field[]; body: string } {
  const [matter = ""] = FRONT_MATTER.exec(text) ?? [];
  const entries = matter.replace(/\n---\s*$/, "").matchAll(ENTRY);
  const fields = Array.from(entries, ({ 1: name = "", 2: value = "", index }): Field => {
    const line = matter.slice(0, index).split("\n").length - 1;
    return { kind: "field", from: "front matter", name, text: readValue(value), line };
  });
  return { fields, body: matter.replace(/[^\n]/g, "") + text.slice(matter.length) };
}
