import { readRecordBody as read } from "../../src/store/record.ts";

export * from "../../src/store/record.ts";

const MOST_KEPT = 2_000;
const parsed = new Map<string, ReturnType<typeof read>>();

/** Stands in for the real one, since every clerk and every check parses the same bodies. */
export function readRecordBody(body: string) {
  if (parsed.size > MOST_KEPT) parsed.clear();
  if (!parsed.has(body)) parsed.set(body, read(body));
  return parsed.get(body);
}
