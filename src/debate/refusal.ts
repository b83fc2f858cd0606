import type { ExhibitProblem } from "./evidence.ts";
import type { Role } from "./formats.ts";
import type { Status } from "./state/standing.ts";

/** Why something was not done, with the facts needed to say what to do instead. `render/` words it for each reader. */
export type Refusal =
  // What was sent
  | { refused: "missing"; field: string }
  | { refused: "too_long"; field: string; limit: number; length: number }
  | { refused: "over_word_cap"; limit: number; words: number }
  | { refused: "contains_key"; field: string }
  | { refused: "fixed_by_format"; field: string; format: string }
  | { refused: "no_such_role"; role: string; format: string }
  | { refused: "no_such_seat"; field: string; who: string; seats: string[]; stances?: (string | undefined)[] }
  | { refused: "no_such_invitee"; who: string }
  | { refused: "ambiguous_agent"; who: string; ids: string[] }
  | { refused: "no_such_agent"; who: string }
  | { refused: "no_such_persona"; who: string; personas: string[] }
  | { refused: "no_such_round"; round: number; played: number }
  | { refused: "no_such_precedent"; number: number }
  | { refused: "no_such_record"; path: string; folder?: string }
  | { refused: "option_count"; count: number; min: number; max: number }
  | { refused: "same_option"; text: string }
  | { refused: "no_such_option"; options: string[] }
  | { refused: "option_taken"; number: number }
  | { refused: "over_budget"; variable: string; needed: number; left: number }
  | { refused: "bad_admission" }
  | { refused: "no_model" }
  | { refused: "model_not_offered"; model: string; offered: string[] }
  | { refused: "too_many"; what: "invitations" | "questions" | "exhibits" | "concerns"; limit: number }
  | { refused: "bad_exhibit"; name: string; problem: ExhibitProblem }
  | { refused: "already_an_exhibit"; name: string }
  | { refused: "no_such_concern"; number: number; open: number[] }
  | { refused: "against_votes"; winner?: string }
  | { refused: "does_not_fit" }
  // Who sent it
  | { refused: "not_owner" }
  | { refused: "needs_write"; to: "open" | "join" | "admit" }
  | { refused: "not_decider"; deciders: string[] }
  | { refused: "not_invited" }
  | { refused: "moderator_seat_reserved" }
  | { refused: "not_seated" }
  | { refused: "not_moderator" }
  // When it was sent
  | { refused: "not_your_turn"; speaker: string }
  | { refused: "stale_turn" }
  | { refused: "wrong_status"; action: string; status: Status }
  | { refused: "held"; because: "paused" | "model_failed" }
  | { refused: "not_held"; action: "resume" | "retry" }
  | { refused: "not_at_menu" }
  | { refused: "no_ruling_due" }
  | { refused: "nothing_to_skip" }
  | { refused: "nothing_to_retract" }
  | { refused: "not_a_turn"; because: "paused" | "late" | "early" | "out_of_turn" | "no_command" }
  | { refused: "nothing_to_confirm" }
  | { refused: "already_decided" }
  | { refused: "no_ruling" }
  | { refused: "no_new_fact" }
  | { refused: "one_question" }
  | { refused: "concern_open"; numbers: number[] }
  | { refused: "early_approval" }
  | { refused: "already_approved" }
  | { refused: "not_approved" }
  | { refused: "already_opposed"; number: number }
  | { refused: "already_joined"; name: string }
  | { refused: "full"; role?: Role; limit: number }
  | { refused: "too_few_seats"; seated: number; needed: number; noModel?: boolean }
  | { refused: "vote_without_argument" }
  // Where it was sent
  | { refused: "not_a_debate" }
  | { refused: "already_a_debate" }
  | { refused: "issue_closed" }
  | { refused: "newer_record"; version: number }
  | { refused: "bad_config"; file: string; line?: number; key?: string; fix: string }
  // Court or GitHub cannot take it now
  | { refused: "rate_limited"; limit: string; retryAfterSec: number }
  | { refused: "github_unavailable"; retryAfterSec: number; because?: "credentials" | "disk_full" | "bug" }
  | {
      refused: "github_forbids";
      because: "locked" | "archived" | "issue_full" | "issues_off" | "config" | "permission";
    };

export function isRefusal(value: object): value is Refusal {
  return "refused" in value;
}

/** Carries a refusal across I/O code. The rules themselves return theirs. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal, options?: ErrorOptions) {
    super(`refused: ${refusal.refused}`, options);
    this.refusal = refusal;
  }
}

export function orThrow<T extends object>(result: T | Refusal): T {
  if (isRefusal(result)) throw new Refused(result);
  return result;
}
