import { DAY_SEC } from "../../text/durations.ts";
import { type ActorKind, kindOf, type Profile, withoutPersona } from "../actor.ts";
import type { EarlierDecision, EventOf } from "../events.ts";
import type { Precedent } from "../evidence.ts";
import type { FormatName } from "../formats.ts";
import { FORMATS } from "../formats.ts";
import { CHARACTERS, LOOKUPS } from "../limits.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { AskedSettings, RepoRules, Settings } from "../settings.ts";
import type { Follows, SourceIssue } from "../state/snapshot.ts";
import { checkOptions } from "./options.ts";
import { checkOptionalText, checkText } from "./text-limits.ts";

export interface Motion {
  question: string;
  description: string;
  settings: AskedSettings;
  /** The options that a hearing is to argue. Without them, its moderator finds some. */
  options?: string[];
  /** A decision that goes straight to its sign-off. */
  proposal?: { text: string; reason?: string };
  /** Both are given for a new hearing of an earlier decision. */
  follows?: Follows;
  earlier?: EarlierDecision;
}

export interface Opening extends Motion {
  owner: Profile;
  repo: RepoRules;
  ownsIssue: boolean;
  precedents: Precedent[];
  source?: SourceIssue;
  byStranger?: boolean;
}

export function formatAskedFor({ settings, options, proposal }: Motion, repo: RepoRules): FormatName {
  if (proposal) return "proposal";
  return settings.format ?? (options ? "hearing" : (repo.defaults.format ?? "roundtable"));
}

export function open(opening: Opening): EventOf<"opened"> | Refusal {
  const { question, description, settings: asked, options, repo, proposal, ...rest } = opening;
  const format = formatAskedFor(opening, repo);
  if (options && FORMATS[format].seatKind !== "option") return { refused: "fixed_by_format", field: "options", format };
  const refusal =
    checkText("question", question, CHARACTERS.question) ??
    checkOptionalText("description", description, CHARACTERS.description) ??
    checkOptionalText("language", asked.language, CHARACTERS.language) ??
    checkOptionalText("supersedes", asked.supersedes?.toString(), CHARACTERS.path) ??
    (options && checkOptions(options)) ??
    (proposal && checkText("text", proposal.text, CHARACTERS.remark)) ??
    checkOptionalText("reason", proposal?.reason, CHARACTERS.remark);
  const settings = refusal ?? resolveSettings(format, asked, repo, kindOf(opening.owner.id));
  if (isRefusal(settings)) return settings;
  return {
    type: "opened",
    question,
    description,
    choices: options,
    ...rest,
    owner: withoutPersona(opening.owner),
    settings,
    deciders: repo.signoff?.deciders,
  };
}

export function resolveSettings(
  name: FormatName,
  asked: AskedSettings,
  repo: RepoRules,
  opener: ActorKind,
): Settings | Refusal {
  const pick = <Key extends keyof AskedSettings>(key: Key): AskedSettings[Key] => asked[key] ?? repo.defaults[key];
  const format = FORMATS[name];
  const field = (["rounds", "mode"] as const).find((key) => asked[key] !== undefined);
  if (format.fixed && field) return { refused: "fixed_by_format", field, format: name };
  const byPerson = opener === "person";
  return {
    format: name,
    mode: format.fixed ? "moderator" : (pick("mode") ?? "moderator"),
    rounds: format.fixed ? format.rounds.length : (pick("rounds") ?? 3),
    turnTimeoutSec: pick("turn_timeout_sec") ?? (byPerson ? 2 * DAY_SEC : 180),
    prepTimeSec: pick("prep_time_sec") ?? 0,
    pace: pick("pace") ?? (byPerson ? format.paceForPeople : "auto"),
    join: pick("join") ?? "anyone",
    joinNeedsWrite: repo.joinNeedsWrite,
    wordCap: pick("word_cap") ?? format.wordCap,
    language: pick("language"),
    style: pick("style") ?? "concise",
    panel: pick("panel") ?? 1,
    lookups: pick("lookups") ?? LOOKUPS.usual,
    supersedes: typeof asked.supersedes === "number" ? asked.supersedes : undefined,
    supersedesRecord: typeof asked.supersedes === "string" ? asked.supersedes : undefined,
    decisionsPath: repo.decisionsPath,
    noModel: repo.noModel,
    signoff: repo.signoff && { ...repo.signoff, deciders: repo.signoff.deciders.map(({ id }) => id) },
  };
}
