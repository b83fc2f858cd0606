import { z } from "zod";
import type { EntryOf } from "../../debate/state/debate.ts";
import { decodePayload, digestOf, hiddenLine, splitHiddenLine } from "../../markdown/hidden-line.ts";

/** Not `court:`, which marks the clerk's own posts, in which no command counts. */
const TAG = "court-published";

const Mark = z.object({ key: z.string(), proposes: z.boolean() });
/** The hidden first line of a post by `court publish`, by which a repeat finds it. */
export type Mark = z.infer<typeof Mark>;

/** Every checkout has a hearing 1, so its number would not do. */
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
