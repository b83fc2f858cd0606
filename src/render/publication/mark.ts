import { z } from "zod";
import type { EntryOf } from "../../debate/state/debate.ts";
import { decodePayload, digestOf, hiddenLine, splitHiddenLine } from "../../markdown/hidden-line.ts";
import { RunFacts } from "./runs.ts";

/** It must not begin with `court:`, which marks Court's own comments. No command in those is carried out. */
const TAG = "court-published";

const Mark = z.object({
  key: z.string(),
  proposes: z.boolean(),
  runs: z.array(RunFacts).max(100).optional().catch(undefined),
});
/** The hidden first line of a post by `court publish`, by which a repeat finds it, and `court rerun` its runs. */
export type Mark = z.infer<typeof Mark>;

/** Identifies a ruling. Its hearing's number would not do, since every checkout has a hearing 1. */
export function keyOf({ at, text }: EntryOf<"ruled">): string {
  return digestOf(`${at} ${text}`);
}

export function markLine(mark: Mark): string {
  return hiddenLine(TAG, mark);
}

export function markIn(body: string): Mark | undefined {
  const line = splitHiddenLine(body);
  return line?.tag === TAG ? decodePayload(Mark, line.payload) : undefined;
}
