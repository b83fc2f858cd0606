import { randomBytes } from "node:crypto";
import { z } from "zod";
import { DecisionBrief } from "../debate/anchors.ts";
import { DebateEvent, withoutLongTexts } from "../debate/events.ts";
import { Snapshot } from "../debate/state/snapshot.ts";
import { decodePayload, digestOf, hiddenLine, splitHiddenLine } from "../markdown/hidden-line.ts";

export const RECORD_VERSION = 3;

/** A person's comment as it was when it was answered: digests of its body, and of each command or vote in it. */
const Reading = z.object({ id: z.number(), body: z.string(), asks: z.array(z.string()) });
export type Reading = z.infer<typeof Reading>;

export const CourtRecord = z.object({
  index: z.int(),
  /** The comment id of the record before; 0 for the body. */
  prev: z.number().optional(),
  /** Its nonce, which still names it after a transfer has renumbered the comments. */
  prevNonce: z.string().optional(),
  /** The highest comment id that the writer had read. */
  seen: z.number(),
  nonce: z.string(),
  /** The last comment by a person that was handled. */
  cursor: z.number(),
  /** Long texts are blank here: their only copy is in the comment, where people can read and remove it. */
  events: z.array(DebateEvent),
  /** Absent in a reply on an issue that holds no debate. */
  snapshot: Snapshot.optional(),
  /** Names the request that this answers: a hash of the caller and their `Idempotency-Key`, or a labelling. */
  key: z.string().optional(),
  /** The hearings that the request opened, in issues of their own. */
  hearings: z.array(z.int()).optional(),
  /** The account without write access whose hourly limits this reply, join or opening counts against. */
  stranger: z.number().optional(),
  /** The comments that this answers. */
  read: z.array(Reading).optional(),
  /** In a comment that tells a source of its hearing: the index of the hearing's record that it shows. */
  asOf: z.int().optional(),
  /** This comment holds the board. */
  board: z.boolean().optional(),
  digest: z.string(),
});
export type CourtRecord = z.infer<typeof CourtRecord>;

/** How far the chain had got when the board was written. It outlives a deleted record. */
export const BoardMark = z.object({
  index: z.int(),
  commentId: z.number(),
  cursor: z.number(),
  lastSeq: z.int(),
  stepNumber: z.int(),
  outcome: Snapshot.shape.outcome,
  decision: DecisionBrief.optional(),
});
export type BoardMark = z.infer<typeof BoardMark>;

export interface Board {
  mark: BoardMark | undefined;
  text: string;
}

/** The body of a comment or issue that holds a record, taken apart. */
export interface RecordBody {
  record: CourtRecord;
  board?: Board;
  prose: string;
}

export type Unreadable = { unreadable: "newer"; version: number } | { unreadable: "damaged" };

const BOARD_TAG = "court:board";
const BOARD_END = "\n<!-- court:board-end -->";
const SUPERSEDED = "<!-- court:superseded -->";

export function newNonce(): string {
  return randomBytes(9).toString("base64url");
}

export function sealRecordBody(record: Omit<CourtRecord, "digest">, prose: string): RecordBody {
  return { record: { ...record, events: record.events.map(withoutLongTexts), digest: digestOf(prose) }, prose };
}

function boardSection({ mark, text }: Board): string {
  return `${hiddenLine(BOARD_TAG, mark ?? null)}\n\n${text}\n${BOARD_END}`;
}

export function writeRecordBody({ record, board, prose }: RecordBody): string {
  const parts = [hiddenLine(`court:${RECORD_VERSION}`, record), board && boardSection(board), prose];
  return parts.filter(Boolean).join("\n\n");
}

/** Undefined for a comment that does not claim to be a record. The caller checks who wrote it. */
export function readRecordBody(body: string): RecordBody | Unreadable | undefined {
  const line = splitHiddenLine(body);
  const version = Number(/^court:(\d+)$/.exec(line?.tag ?? "")?.[1]);
  if (!line || !version) return undefined;
  if (version > RECORD_VERSION) return { unreadable: "newer", version };
  const record = decodePayload(CourtRecord, line.payload);
  if (!record) return { unreadable: "damaged" };

  const top = splitHiddenLine(line.rest);
  const end = top?.tag === BOARD_TAG ? top.rest.indexOf(BOARD_END) : -1;
  if (!top || end < 0) return { record, prose: line.rest };
  const board = { mark: decodePayload(BoardMark, top.payload), text: top.rest.slice(0, end).trim() };
  return { record, board, prose: top.rest.slice(end + BOARD_END.length).trim() };
}

/** Replaces the board, and keeps the record's own bytes: they may hold fields that a later release wrote. */
export function replaceBoard(body: string, parsed: RecordBody, board: Board): string {
  return [body.split("\n", 1)[0], boardSection(board), parsed.prose].filter(Boolean).join("\n\n");
}

/** What a record that lost a race becomes: no longer a record, and folded away. */
export function voidRecord(body: string): string {
  const parsed = readRecordBody(body);
  const prose = parsed && "prose" in parsed ? parsed.prose : "";
  return `${SUPERSEDED}\n<details><summary>Superseded: this is not part of the debate.</summary>\n\n${prose}\n\n</details>`;
}

/** Court's own, as against what a person typed while signed in as the clerk's account. */
export function isClerkText(body: string): boolean {
  return body.startsWith("<!-- court:");
}

/** Looks like a record, of any version. Whether it is one depends on its author. */
export function isRecordText(body: string): boolean {
  return /^<!-- court:\d/.test(body);
}

export function isVoided(body: string): boolean {
  return body.startsWith(SUPERSEDED);
}
