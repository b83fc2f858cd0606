import type { CitedText, Discussion, Investigator, Precedent, ReadExhibit } from "../debate/evidence.ts";
import type { Shortfall, Venue } from "../debate/shortfalls.ts";
import type { Debate, Member } from "../debate/state/debate.ts";
import type { Caller } from "./transport/caller.ts";

/** The evidence that Court has gathered for a piece of work. */
export interface Materials {
  exhibits: ReadExhibit[];
  /** The lines and comments that the arguments cite. */
  cited?: CitedText[];
  /** In at most so many characters. Only debaters read it. */
  discussion?(characters: number): Discussion;
  /** The logins in the discussion, which are hidden from the judge. */
  commenters?: string[];
  /** The past decisions that a hearing's framing picks from. */
  candidates?: Precedent[];
  /** Absent where the seat may not read the repository. */
  investigator?: Investigator;
  /** Where the debate is held, if nothing can be run there. */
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

/** What a house seat works with. */
export interface Assignment extends Materials {
  debate: Debate;
  member: Member;
  model: string;
  caller: Caller;
  /** Of the debate's budget, when the work began. */
  tokensLeft: number;
  /** Where it is given, it stands in for a share of `tokensLeft`. */
  share?: TokenShare;
}
