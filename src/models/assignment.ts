import type { CitedText, Discussion, Investigator, Precedent, ReadExhibit } from "../debate/evidence.ts";
import type { Shortfall, Venue } from "../debate/shortfalls.ts";
import type { Debate, Member } from "../debate/state/debate.ts";
import type { Caller } from "./transport/caller.ts";

/** The evidence that Court has gathered for a piece of work. */
export interface Materials {
  exhibits: ReadExhibit[];
  /** The lines and comments that the arguments cite. */
  cited?: CitedText[];
  /** The comments, in at most so many characters. The judge does not read them. */
  discussion?(characters: number): Discussion;
  /** The logins in the discussion, which are hidden from the judge. */
  commenters?: string[];
  /** The past decisions that a hearing's framing picks from. */
  candidates?: Precedent[];
  /** Makes look-ups. Absent if the model may not read the repository. */
  investigator?: Investigator;
  /** Set if runs are off, to the kind of place that this is, so that a ruling can say how to turn them on. */
  runsOff?: Venue;
  onLookUp?(progress: string[]): void;
  /** Told of whatever the work could not do, for the ruling to say. */
  onShortfall?(shortfall: Shortfall): void;
}

/** What one of a hearing's turns may spend, look-ups included. */
export interface TokenShare {
  tokens: number;
  /** What an answer is expected to take, going by those so far. */
  answer(): number;
}

/** All that one of Court's own models needs for a turn, a summary or a ruling. */
export interface Assignment extends Materials {
  debate: Debate;
  member: Member;
  model: string;
  caller: Caller;
  /** What was left of the debate's budget when the work began. */
  tokensLeft: number;
  /** Where it is given, it stands in for a share of `tokensLeft`. */
  share?: TokenShare;
}
