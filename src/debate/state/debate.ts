import type { Profile } from "../actor.ts";
import type { EarlierDecision, EventOf, Framing, MessageEvent } from "../events.ts";
import type { Check, Exhibit, Filing, Precedent } from "../evidence.ts";
import type { Role } from "../formats.ts";
import type { Snapshot } from "./snapshot.ts";

/** Where and when an event can be read. */
export interface Origin {
  /** The clerk's comment; 0 for the issue's body, and for a record that is not posted yet. */
  commentId: number;
  /** Epoch milliseconds. */
  at: number;
  /** What has happened to the text since. */
  mark?: "edited" | "deleted";
}

export type Entry = MessageEvent & Origin;
export type EntryOf<Type extends MessageEvent["type"]> = EventOf<Type> & Origin;

/** Stands in the transcript, under the first `seq` that is missing, where records were deleted. */
export interface Gap extends Origin {
  type: "gap";
  seq: number;
  round: number;
  missing: number;
}

export interface Member extends Profile {
  stance?: string;
  joinedAt?: number;
}

export interface Concern extends EventOf<"concern_raised"> {
  commentId: number;
  answers: EventOf<"concern_answered">[];
}

/** Everything that is written once. A deleted record takes its part of this along. */
export interface History {
  question: string;
  description: string;
  createdAt: number;
  members: Record<string, Member>;
  /** The seat that each invitation named, by the id of its guest. */
  invitedAs?: Record<string, Role | undefined>;
  transcript: (Entry | Gap)[];
  exhibits: Exhibit[];
  /** Where the pull request's head had moved to by the verdict. */
  movedHead?: string;
  /** A process was killed while it called models, so the count of tokens is partly an estimate. */
  hasLostCalls?: boolean;
  precedents: Precedent[];
  /** The options that a hearing's owner named. */
  namedOptions?: string[];
  framing?: Framing;
  /** What this hearing hears again. */
  earlier?: EarlierDecision;
  /** The latest that a person put up. */
  proposal?: EventOf<"proposed"> & Origin;
  /** Those that it replaced, oldest first. */
  earlierProposals?: EventOf<"proposed">[];
  concerns: Concern[];
  lastWord?: EventOf<"settled"> & Origin;
  filing?: Filing;
}

export interface Debate extends History {
  snapshot: Snapshot;
}

/** A debate with its place on GitHub. */
export interface IssueDebate extends Debate {
  number: number;
  url: string;
  /** Of the issue, as it is now. */
  title?: string;
}

/** As a hearing's moderator framed it, or else as it was asked. */
export function questionOf({ framing, question }: History): string {
  return framing?.question ?? question;
}

/** The address of another issue or pull request of the same repository. */
export function urlBeside(url: string, { number, isPull }: { number: number; isPull?: boolean }): string {
  return url.replace(/\/(?:issues|pull)\/\d+$/, `/${isPull ? "pull" : "issues"}/${number}`);
}

export function memberOf(history: History, id: string): Member {
  return history.members[id] ?? { id, name: id };
}

export function entriesOf<Type extends MessageEvent["type"]>(history: History, type: Type): EntryOf<Type>[] {
  return history.transcript.filter((entry): entry is Entry & EntryOf<Type> => entry.type === type);
}

export function verdictOf(history: History): EntryOf<"ruled" | "tallied"> | undefined {
  return history.transcript.findLast((entry) => entry.type === "ruled" || entry.type === "tallied");
}

/** The seat that the verdict favours, whether a moderator gave it or the votes did. */
export function winnerOf(history: History): string | undefined {
  const verdict = verdictOf(history);
  return (verdict?.type === "ruled" ? verdict.findings : verdict)?.winnerId;
}

export function commentUrl(issueUrl: string, commentId: number): string {
  return `${issueUrl}#issuecomment-${commentId}`;
}

/** Links to the words themselves: a person's argument is their own comment. */
export function urlOf(debate: IssueDebate, entry: Entry | Gap): string {
  const commentId = (entry.type === "argued" && entry.source?.commentId) || entry.commentId;
  return commentId ? commentUrl(debate.url, commentId) : debate.url;
}

/** For each name, the first check that found it. */
export function checksCiting(history: History, names: string[]): Check[] {
  const checks = entriesOf(history, "argued").flatMap((entry) => entry.checks ?? []);
  return names.flatMap((name) => checks.find(({ cited, source }) => cited === name && source) ?? []);
}
