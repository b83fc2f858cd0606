import * as fs from "node:fs";
import type { z } from "zod";
import { parseJson } from "../data/journal.ts";

/** Another process sees the old file or the new one, and never a part. */
export function writeShared(path: string, value: object): void {
  try {
    fs.writeFileSync(`${path}.tmp`, JSON.stringify(value), { mode: 0o600, flush: true });
    fs.renameSync(`${path}.tmp`, path);
  } finally {
    fs.rmSync(`${path}.tmp`, { force: true });
  }
}

/** Undefined for an empty file. Throws one line with the fix if it does not fit the schema. */
export function readShared<Value>(path: string, schema: z.ZodType<Value>): Value | undefined {
  const text = fs.readFileSync(path, "utf8");
  if (text === "") return undefined;
  const { data } = schema.safeParse(parseJson(text));
  if (data) return data;
  throw new Error(`${path} is damaged, or from a newer Court. Upgrade Court, or move the file away.`);
}
