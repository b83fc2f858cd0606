import type { z } from "zod";
import { Failure } from "../../api/failures.ts";
import { shorten } from "../../text/clean.ts";
import { describeType, itemsOf, type JsonSchema, propertiesOf } from "./json-schema.ts";

export type ToolInput = Record<string, unknown>;

export function isObject(value: unknown): value is ToolInput {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && /^(null)?$/.test(value.trim()));
}

/** Models fill an argument that they have no use for with null, "" or 0. */
function meansNotGiven(value: unknown, { type, minimum = 0 }: JsonSchema): boolean {
  const takesZero = (type === "integer" || type === "number") && minimum <= 0;
  return isBlank(value) || (value === 0 && !takesZero);
}

function listFrom(text: string): unknown[] {
  try {
    const parsed: unknown = JSON.parse(text);
    return Array.isArray(parsed) ? parsed : [text];
  } catch {
    return [text];
  }
}

function fromString(text: string, schema: JsonSchema): unknown {
  const word = text.trim().toLowerCase();
  if (schema.enum) return word;
  if (schema.type === "boolean" && (word === "true" || word === "false")) return word === "true";
  if ((schema.type === "integer" || schema.type === "number") && /^-?\d*\.?\d+$/.test(word)) return Number(word);
  return schema.type === "array" ? listFrom(text) : text;
}

/** Turns what models and query strings really send into what the schema asks for, where the meaning is plain. */
function loosen(given: unknown, schema: JsonSchema): unknown {
  const value = typeof given === "string" ? fromString(given, schema) : given;
  if (schema.type === "array" && Array.isArray(value)) {
    return value.filter((item) => !isBlank(item)).map((item) => loosen(item, itemsOf(schema)));
  }
  if (schema.type !== "object" || !isObject(value)) return value;
  const fields = Object.entries(propertiesOf(schema)).flatMap(([name, field]) => {
    const loose = loosen(value[name], field);
    return schema.required?.includes(name) || !meansNotGiven(loose, field) ? [[name, loose]] : [];
  });
  return Object.fromEntries(fields);
}

function fieldAt(schema: JsonSchema, path: PropertyKey[]): JsonSchema {
  return path.reduce<JsonSchema>(
    (outer, step) => (typeof step === "number" ? itemsOf(outer) : (propertiesOf(outer)[String(step)] ?? {})),
    schema,
  );
}

function describeIssue({ path, input }: z.core.$ZodIssue, schema: JsonSchema): string {
  const wanted = describeType(fieldAt(schema, path));
  const field = path.join(".");
  return input === undefined || input === null ? `${field} is required: ${wanted}.` : `${field} must be ${wanted}.`;
}

export function parseInput<Input extends z.ZodObject>(
  args: ToolInput,
  input: Input,
  schema: JsonSchema,
): z.output<Input> {
  const known = Object.keys(schema.properties ?? {});
  // Dropping a misspelt argument in silence would lose a vote or a setting.
  const stray = Object.keys(args).find((name) => !known.includes(name) && !isBlank(args[name]));
  if (stray !== undefined) {
    const name = JSON.stringify(shorten(stray, 50));
    throw new Failure("invalid", `There is no argument ${name}. Use only these: ${known.join(", ")}.`);
  }
  const parsed = input.safeParse(loosen(args, schema), { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = new Set(parsed.error.issues.slice(0, 5).map((issue) => describeIssue(issue, schema)));
  throw new Failure("invalid", `${[...problems].join(" ")} Correct it and send it again.`);
}
