import { createHash } from "node:crypto";
import type { z } from "zod";
import { jsonAs } from "../text/json.ts";

/** Base64url holds no `>`, so no value can end the comment early. */
export function hiddenLine(tag: string, value: unknown): string {
  return `<!-- ${tag} ${Buffer.from(JSON.stringify(value)).toString("base64url")} -->`;
}

export interface HiddenLine {
  tag: string;
  payload: string;
  /** What follows the line. */
  rest: string;
}

/** Only at the very first byte: further down, or behind a quote mark, the same bytes are text. */
export function splitHiddenLine(body: string): HiddenLine | undefined {
  const [line, tag, payload] = /^<!-- ([\w:-]{1,40}) ([^\n]*?)-->\n*/.exec(body) ?? [];
  return line && tag ? { tag, payload: payload?.trim() ?? "", rest: body.slice(line.length) } : undefined;
}

export function decodePayload<T>(schema: z.ZodType<T>, payload: string): T | undefined {
  return jsonAs(schema, Buffer.from(payload, "base64url").toString());
}

/** Unmoved by what a browser changes on saving: line ends and outer white space. */
export function digestOf(text: string): string {
  return createHash("sha256").update(text.replace(/\r\n?/g, "\n").trim()).digest("base64url").slice(0, 16);
}
