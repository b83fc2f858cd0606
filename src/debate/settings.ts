import { z } from "zod";
import type { Profile } from "./actor.ts";
import { ARGUED_FORMATS, FORMAT_NAMES } from "./formats.ts";
import { CHARACTERS, LOOKUPS, PANEL, PREP_TIME_SEC, ROUNDS, TURN_TIMEOUT_SEC, WORD_CAP } from "./limits.ts";

const Mode = z.enum(["moderator", "hybrid"]);
const Pace = z.enum(["auto", "guided"]);
const Join = z.enum(["anyone", "invited"]);
const Style = z.enum(["concise", "full"]);

export const RECORD_PATH = /\.(?:mdx?|markdown|re?st|adoc|asciidoc)$/i;

const within = ({ min, max }: { min: number; max: number }): z.ZodInt => z.int().min(min).max(max);

/** What an opener may choose, under the names that `create_debate`, `/court open` and the config share. */
export const AskedSettings = z
  .object({
    format: z
      .enum(ARGUED_FORMATS)
      .describe(
        "roundtable (default): 2 to 10 seats. duel: two sides, three fixed rounds. hearing: house models argue the options from the code and rule, with no further call.",
      ),
    mode: Mode.describe("Roundtable only. moderator (default): the moderator decides. hybrid: the seats' votes do."),
    rounds: within(ROUNDS).describe("Roundtable only. Default 3."),
    turn_timeout_sec: within(TURN_TIMEOUT_SEC).describe("Seconds for a turn. Default 180; 48 hours for people."),
    prep_time_sec: within(PREP_TIME_SEC).describe("Seconds to study between the start and the first turn. Default 0."),
    pace: Pace.describe(
      "auto: run straight through. guided: wait for the owner after each round, and in a hearing after the framing too.",
    ),
    join: Join.describe("anyone (default), or only those invited."),
    word_cap: within(WORD_CAP).describe("Most words in a turn. Default 600 in a duel, 300 in a hearing, else none."),
    language: z.string().min(1).max(CHARACTERS.language).describe("The language to write in, as free text."),
    style: Style.describe("concise (default): result first, no filler. full: everything spelled out."),
    panel: within(PANEL).describe("How many house models judge the verdict. Default 1."),
    lookups: within(LOOKUPS).describe("Steps of look-ups in the repository before a house model's turn. Default 6."),
    supersedes: z
      .union([z.int().min(1), z.string().max(CHARACTERS.path).regex(RECORD_PATH)])
      .describe("The decision that this one would replace: an earlier debate's id, or the path of a decision record."),
  })
  .partial();
export type AskedSettings = z.infer<typeof AskedSettings>;

const SignoffRules = z.object({
  /** Their ids. With none named, anyone with write access is one. */
  deciders: z.array(z.string()),
  needed: z.int(),
  waitSec: z.int(),
});
export type SignoffRules = z.infer<typeof SignoffRules>;

/** Stored with the debate, so it carries no limits: a later release must read what an earlier one allowed. */
export const Settings = z.object({
  format: z.enum(FORMAT_NAMES),
  mode: Mode,
  rounds: z.int(),
  turnTimeoutSec: z.int(),
  prepTimeSec: z.int(),
  pace: Pace,
  join: Join,
  joinNeedsWrite: z.boolean(),
  wordCap: z.int().optional(),
  language: z.string().optional(),
  style: Style,
  panel: z.int(),
  /** Absent in record version 1. */
  lookups: z.int().optional(),
  supersedes: z.int().optional(),
  /** A path in the decision folder. If a debate left that record, `supersedes` is its number. */
  supersedesRecord: z.string().optional(),
  decisionsPath: z.string().optional(),
  signoff: SignoffRules.optional(),
  /** No house model was set up when it opened, so an empty moderator's seat stays empty. */
  noModel: z.boolean().optional(),
});
export type Settings = z.infer<typeof Settings>;

/** The part of a repo's config that a new debate copies. */
export interface RepoRules {
  defaults: AskedSettings;
  joinNeedsWrite: boolean;
  decisionsPath?: string;
  noModel?: boolean;
  signoff?: Omit<SignoffRules, "deciders"> & { deciders: Profile[] };
}
