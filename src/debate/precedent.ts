import type { Precedent } from "./evidence.ts";

/** The words that records use for each standing. Where a record gives several and no dates, the first here holds. */
const STATUS_WORDS = {
  superseded: "super[sc]e+ded|replaced|obsoleted|remplacée?|замен[её]н[оа]?|ersetzt",
  deprecated:
    "deprecated|obsolete|retired|reverted|revoked|outdated|expired|archived|inactive|obsolète|dépréciée?|устарело?|veraltet",
  rejected:
    "rejected|declined|denied|withdrawn|abandoned|cancell?ed|dropped|not (?:accepted|approved|adopted)|rejetée?|refusée?|отклонен[оа]?|abgelehnt",
  partly_superseded: "part(?:ial)?ly (?:super[sc]e+ded|replaced|deprecated)|super[sc]e+ded (?:in part|part(?:ial)?ly)",
  accepted:
    "accepted|approved|adopted|agreed|decided|confirmed|overridden|active|final|implemented|done|amended|acceptée?|принят[оа]?|akzeptiert|angenommen",
  on_hold: "on[ -]hold|deferred|postponed|paused|suspended|en attente|отложен[оа]?",
  proposed:
    "proposed|proposal|draft|pending|provisional|open|undecided|wip|in progress|(?:in|under) (?:review|discussion)|not yet \\p{L}+|proposée?|brouillon|предложен[оа]?|черновик|vorgeschlagen|entwurf",
} as const;

export type Standing = keyof typeof STATUS_WORDS;
export const STANDINGS = Object.keys(STATUS_WORDS) as Standing[];

/** The state of a record that gives none. */
export const NO_STATUS = "recorded";
export const MAX_PRECEDENTS = 3;

const PATTERNS = STANDINGS.map(
  (standing) => [standing, new RegExp(`^(?:${STATUS_WORDS[standing]})(?![\\p{L}\\p{N}])`, "iu")] as const,
);

/** The status that a text begins with, in its own words. The longest wins: "superseded in part" is not "superseded". */
export function statusAtStart(text: string): { standing: Standing; words: string } | undefined {
  const found = PATTERNS.flatMap(([standing, pattern]) => {
    const [words] = pattern.exec(text) ?? [];
    return words ? { standing, words } : [];
  });
  return found.sort((a, b) => b.words.length - a.words.length)[0];
}

/** Undefined for a status that Court does not know. A record with none is taken to stand. */
export function standingOf(state: string): Standing | undefined {
  return state === NO_STATUS ? "accepted" : statusAtStart(state)?.standing;
}

/** It once stood, and may have a successor. */
export function isReplaced(standing: Standing | undefined): boolean {
  return standing === "superseded" || standing === "partly_superseded" || standing === "deprecated";
}

/** What a debate shows: what it would supersede, then those `chosen`, each behind whatever has replaced it. */
export function shortlist(chosen: Precedent[], known: Precedent[], limit: number = MAX_PRECEDENTS): Precedent[] {
  const lineOf = (precedent: Precedent, later: Precedent[]): Precedent[] => {
    const line = [precedent, ...later];
    const successor = known.find((other) => other.url === precedent.successor && !line.includes(other));
    return successor ? lineOf(successor, line) : line;
  };
  const challenged = known.filter((precedent) => precedent.challenged);
  const byUrl = new Map(chosen.flatMap((precedent) => lineOf(precedent, [])).map((each) => [each.url, each]));
  for (const { url } of challenged) byUrl.delete(url);
  return [...challenged, ...[...byUrl.values()].slice(0, limit)];
}
