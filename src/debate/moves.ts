import type { Actor, Profile } from "./actor.ts";
import type { DebateEvent, EventOf, Framing, ModelFailure } from "./events.ts";
import type { Exhibit, Filing, PinnedCode, Precedent } from "./evidence.ts";
import type { Role } from "./formats.ts";
import type { Refusal } from "./refusal.ts";
import type { Findings } from "./ruling.ts";
import type { Origin } from "./state/debate.ts";

export type PlainSteer = "next" | "decide" | "exit" | "confirm" | "pause" | "resume" | "skip" | "retry";
export type Signature = "approve" | "unapprove";

/**
 * What someone asks of a debate, as the issue and the bridge both express it.
 * `who`, `support` and a ruling's `winnerId` and `seatId` may each be a seat's id, number, role, name or login.
 */
export type Move =
  | { type: "join"; role?: Role; stance?: string }
  | { type: "leave" }
  | { type: "retract" }
  | { type: "seat"; persona: string; role?: Role; stance?: string }
  | { type: "invite"; who: string; role?: Role }
  | { type: "remove"; who: string }
  | { type: "option"; change: "add" | "remove"; text: string }
  | { type: "start" }
  | { type: "argue"; text: string; support?: string; turnId?: string }
  | { type: "rule"; text: string; findings: Partial<Findings>; turnId?: string }
  | { type: "ask"; who: string; others?: string[]; text: string }
  | { type: "exhibit"; text: string }
  | { type: "override"; text: string; reason: string }
  | { type: "concern"; text: string }
  | { type: "resolve"; number: number; note?: string }
  | { [Type in PlainSteer | Signature]: { type: Type } }[PlainSteer | Signature];

export type MoveOf<Type extends Move["type"]> = Move & { type: Type };

/** A move, with who made it, the comment that did if one did, and what the clerk looked up for it. */
export type ActorCommand = { by: Actor; posted?: Origin } & (
  | Exclude<Move, { type: "seat" | "invite" | "start" | "argue" | "ask" | "exhibit" }>
  | { type: "seat"; profile: Profile; role?: Role; stance?: string }
  | { type: "invite"; profile: Profile; role?: Role }
  | { type: "start"; exhibits: Exhibit[]; code?: PinnedCode; houseModerator?: Profile }
  | (MoveOf<"argue"> &
      Pick<EventOf<"argued">, "checks" | "runs" | "uncitedRuns" | "source" | "model" | "read" | "shortfalls">)
  | (MoveOf<"ask" | "exhibit"> & { exhibits?: Exhibit[] })
);

/** An option of a hearing, and the voice of the house seat that argues it. */
export interface Advocate {
  option: string;
  voice?: string;
}

/** What a hearing's moderator makes of the question: options to argue, or what it must know first. */
export type FramingResult = { framing: Framing; advocates: Advocate[]; precedents?: Precedent[] } | { needs: string };

/** What the clerk does on its own. */
export type ClerkCommand =
  | { type: "remind" | "expire" | "conclude" | "abandon" | "close" | "cut_short" | "finalise" | "lapse" }
  | { type: "try_again" }
  | { type: "bring_forward"; seatId: string }
  | { type: "report_failure"; turnId: string; failure: ModelFailure }
  | { type: "convene"; moderator: Profile; code?: PinnedCode; exhibits: Exhibit[] }
  | ({ type: "frame"; turnId: string } & FramingResult)
  | { type: "file"; filing: Filing }
  | { type: "supersede"; number: number };

export type Command = ActorCommand | ClerkCommand;
export type CommandOf<Type extends Command["type"]> = Command & { type: Type };

export type Decided = DebateEvent[] | Refusal;
