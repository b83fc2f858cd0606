import type { ActorKind } from "../../debate/actor.ts";
import type { Check } from "../../debate/evidence.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import type { Background } from "../background.ts";
import type { Sources } from "../sources.ts";
import { holdsQuote } from "./quotes.ts";

export type Finding = Pick<Check, "result" | "url" | "source">;

export const UNCHECKED: Finding = { result: "unchecked" };
export const NOT_FOUND: Finding = { result: "not_found" };

/** What the check of any kind of citation works with. */
export interface CheckScope {
  sources: Sources;
  background: Background;
  debate: IssueDebate;
  speaker: ActorKind;
  /**
   * Whether the speaker may read the whole repository. In a private one, an outside agent must not learn from a check
   * what the debate has not shown it.
   */
  reachesEverything(): Promise<boolean>;
}

export function inText(
  text: string | undefined,
  { quote }: { quote?: string },
  place: NonNullable<Check["source"]>,
): Finding {
  if (text === undefined || (quote && !holdsQuote(text, quote))) return NOT_FOUND;
  const { url, ...source } = place;
  return { result: "verified", url, source };
}
