import type { z } from "zod";

/** Undefined if the text is no JSON, or does not fit the schema. */
export function jsonAs<Value>(schema: z.ZodType<Value>, text: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
