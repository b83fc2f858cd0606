import type { Profile } from "../debate/actor.ts";
import type { Discussion, FoundDecision, ReadExhibit } from "../debate/evidence.ts";
import type { Move } from "../debate/moves.ts";
import type { Motion } from "../debate/rules/opening.ts";
import type { Entry, IssueDebate } from "../debate/state/debate.ts";
import type { Status } from "../debate/state/standing.ts";

export interface ListFilter {
  status?: Status;
  /** Only debates that wait for this actor: as speaker, as moderator or as owner. */
  waitingOn?: string;
  /** Only debates with a lower number. */
  before?: number;
  limit: number;
}

export interface Creation extends Motion {
  stance?: string;
  /** Where it is not given, the repo's config decides. */
  observer?: boolean;
  idempotencyKey?: string;
}

export interface Receipt {
  debate: IssueDebate;
  /** The message that the move became, or had become if this was a retry. */
  entry?: Entry;
}

/** A move that is posted on GitHub, and that no clerk has recorded yet. */
export interface PendingMove {
  url: string;
  note: string;
}

/** One repo's debates, as the bridge reaches them. Texts are given cleaned. Every refusal is a thrown `Refused`. */
export interface DebateApi {
  /** Newest first. */
  list(filter: ListFilter): Promise<IssueDebate[]>;
  get(number: number): Promise<IssueDebate>;
  create(by: Profile, creation: Creation): Promise<IssueDebate>;
  submit(number: number, by: Profile, move: Move, idempotencyKey?: string): Promise<Receipt>;
  /** Puts a question to the moderator of a debate that has its ruling. The receipt's entry is what came of it. */
  askAbout(number: number, by: Profile, question: string, idempotencyKey?: string): Promise<Receipt>;
  /** Opens a new hearing of a debate that has its ruling, and returns it. */
  reconsider(number: number, by: Profile, fact: string, idempotencyKey?: string): Promise<IssueDebate>;
  /** Calls `listener` on every change, and with nothing once there will be no more. Returns how to stop. */
  watch(number: number, listener: (debate?: IssueDebate) => void): () => void;
  /** Where moves are recorded elsewhere: the caller's answer to what this debate waits for, if it is on its way. */
  pendingMove?(debate: IssueDebate): PendingMove | undefined;
  exhibits(debate: IssueDebate): Promise<ReadExhibit[]>;
  /** What people wrote beside the debate, in at most so many bytes of JSON. `readerId` is absent with no key. */
  discussion(debate: IssueDebate, readerId: string | undefined, bytes: number): Promise<Discussion>;
  search(query: string): Promise<FoundDecision[]>;
}
