import { kindOf, type Profile } from "./actor.ts";
import type { EventOf } from "./events.ts";
import type { Precedent } from "./evidence.ts";
import { CHARACTERS } from "./limits.ts";
import { isRefusal, type Refusal } from "./refusal.ts";
import { type Options, type RepoRules, resolveSettings } from "./settings.ts";
import { checkOptionalText, checkText } from "./texts.ts";

export interface Motion {
  question: string;
  description: string;
  options: Options;
}

export interface Opening extends Motion {
  owner: Profile;
  repo: RepoRules;
  ownsIssue: boolean;
  precedents: Precedent[];
}

export function open({ options, repo, ...opening }: Opening): EventOf<"opened"> | Refusal {
  const refusal =
    checkText("question", opening.question, CHARACTERS.question) ??
    checkOptionalText("description", opening.description, CHARACTERS.description) ??
    checkOptionalText("language", options.language, CHARACTERS.language);
  const settings = refusal ?? resolveSettings(options, repo, kindOf(opening.owner.id));
  if (isRefusal(settings)) return settings;
  // A persona is stored when its holder takes a seat, where readers can see it.
  return { type: "opened", ...opening, owner: { ...opening.owner, persona: undefined }, settings };
}
