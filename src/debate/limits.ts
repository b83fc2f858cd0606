import { DAY_SEC } from "../text/durations.ts";

/** How long a debate may stand open, paused or waiting before it ends with no decision. */
export const STALE_SEC = 14 * DAY_SEC;

export const ROUNDS = { min: 1, max: 10 } as const;
export const TURN_TIMEOUT_SEC = { min: 30, max: 14 * DAY_SEC } as const;
export const PREP_TIME_SEC = { min: 0, max: 14 * DAY_SEC } as const;
export const WORD_CAP = { min: 10, max: 5_000 } as const;
export const PANEL = { min: 1, max: 3 } as const;

/** Steps of look-ups in one turn, look-ups in one step, and the characters that a step's results share. */
export const LOOKUPS = { min: 0, max: 12, usual: 6, perStep: 8, characters: 24_000 } as const;

export const OPTIONS = { min: 2, max: 5 } as const;
export const SIGNOFF = {
  deciders: 20,
  openConcerns: 20,
  longestWaitSec: 90 * DAY_SEC,
  remindAfterSec: 3 * DAY_SEC,
  /** After this, one other decider can set a concern aside. */
  concernAgesSec: 14 * DAY_SEC,
  /** With no move for this long, it ends with no decision. */
  lapsesAfterSec: 30 * DAY_SEC,
} as const;

export const MAX_EXHIBITS = 20;
export const MIN_SEATS = 2;
export const MAX_INVITATIONS = 30;
export const MAX_QUEUED_TURNS = 20;

/** In code points. */
export const CHARACTERS = {
  name: 100,
  language: 200,
  path: 500,
  stance: 500,
  persona: 2_000,
  remark: 2_000,
  question: 4_000,
  description: 8_000,
  argument: 20_000,
  /** A ruling's reasons, claims, dissent, conditions and table together. They are stored twice: as data and as prose. */
  findings: 8_000,
} as const;

/** Not the end of a word, as in `check_that_…`, but it may follow an escaped line end. */
const KEY = /(?<!(?<!\\)[a-z])ck_[\w-]{40,}/g;

export function containsKey(text: string): boolean {
  return text.search(KEY) >= 0;
}

/** The keys are at the odd indexes. */
export function splitAtKeys(text: string): string[] {
  return text.split(new RegExp(`(${KEY.source})`));
}

export function withoutKeys(text: string): string {
  return text.replace(KEY, "ck_…");
}
