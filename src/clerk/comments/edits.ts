import { parseArgument } from "../../commands/argument.ts";
import type { Comment } from "../../github/shapes.ts";
import { githubNow } from "../../github/transport/clock.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import type { Reading } from "../../store/record.ts";
import { DAY_SEC } from "../../text/durations.ts";
import type { Writer } from "../moves/writer.ts";
import { instructionsIn, isHint, mayHoldCommands } from "./meant-for-court.ts";

/** Time enough to mend a typo. A later edit would take effect whenever Court next happened to read the comment. */
const GRACE_MS = 120_000;
/** An older edit of a comment that got no answer is no longer worth a reply. */
const RECENT_MS = 7 * DAY_SEC * 1000;

const readings = new WeakMap<Comment, Reading>();

/** What a record keeps of a comment that it answers, so that an edit can be told from the original. */
export function readingOf(comment: Comment): Reading {
  const reading = readings.get(comment) ?? { id: comment.id, body: digestOf(comment.body), asks: asksOf(comment) };
  readings.set(comment, reading);
  return reading;
}

/** A digest of each command and vote in a comment. The words around them do not count. */
function asksOf(comment: Comment): string[] {
  const commands = instructionsIn(comment)
    .filter((instruction) => !isHint(instruction) && instruction.type !== "aside")
    .map((instruction) => ({ ...instruction, context: undefined }));
  const { support } = mayHoldCommands(comment) && /\/court/i.test(comment.body) ? parseArgument(comment.body) : {};
  return [...commands, ...(support === undefined ? [] : [{ support }])].map((ask) => digestOf(JSON.stringify(ask)));
}

/** Whether a comment asks for something, and was edited too late to be run. */
export function isLateEdit(comment: Comment): boolean {
  return comment.updatedAt - comment.createdAt > GRACE_MS && readingOf(comment).asks.length > 0;
}

/** The first comment that was handled, and has since been edited to ask for something new. */
export function nextEdit(writer: Writer): Comment | undefined {
  const { comments, chain, cursor } = writer.thread;
  const read = new Map<number, Reading[]>();
  for (const reading of chain.links.flatMap(({ record }) => record.read ?? [])) {
    read.set(reading.id, [...(read.get(reading.id) ?? []), reading]);
  }
  return comments.find((comment) => {
    if (comment.id > cursor || !comment.author || writer.hasPassedOver(comment)) return false;
    const { id, createdAt, updatedAt } = comment;
    const before = read.get(id) ?? [];
    const isEdited =
      before.length > 0
        ? before.every(({ body }) => body !== readingOf(comment).body)
        : updatedAt > Math.max(createdAt, githubNow() - RECENT_MS);
    return isEdited && readingOf(comment).asks.some((ask) => before.every(({ asks }) => !asks.includes(ask)));
  });
}
