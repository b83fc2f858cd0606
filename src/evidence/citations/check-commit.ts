import type { CommitCitation } from "../../debate/citation.ts";
import { bothSides } from "../diff.ts";
import type { History } from "../history/history.ts";
import { commitText } from "../history/wording.ts";
import type { FileChange } from "../ports.ts";
import type { Claimed } from "./find.ts";
import { type CheckScope, type Finding, NOT_FOUND, UNCHECKED } from "./finding.ts";
import { holdsQuote } from "./quotes.ts";

/** How many commits are checked for a person or an outside agent, since each costs requests. */
const MAX_OTHERS_COMMITS = 5;
/** What the judge reads of one commit, in characters. */
const FOR_JUDGE = 5_000;

/** Checks one argument's citations of commits. */
export class CommitCheck {
  readonly #scope: CheckScope;
  readonly #asked = new Set<string>();

  constructor(scope: CheckScope) {
    this.#scope = scope;
  }

  async find({ sha, quote }: Claimed<CommitCitation>): Promise<Finding> {
    const { background, sources, speaker, reachesEverything } = this.#scope;
    const history = (await reachesEverything()) && (await background.history());
    this.#asked.add(sha);
    if (!history || (speaker !== "house" && this.#asked.size > MAX_OTHERS_COMMITS)) return UNCHECKED;
    const commit = await history.find(sha);
    if (typeof commit === "string") return commit === "ambiguous" || history.isShallow ? UNCHECKED : NOT_FOUND;
    if (quote && !holdsQuote(commit.message, quote)) {
      const diff = await history.diff(commit);
      const isQuoted = diff?.changes.some(({ patch }) => holdsQuote(bothSides(patch ?? ""), quote));
      const sawAll = diff && !diff.isPartial && diff.untraced === 0 && diff.changes.length === diff.paths.length;
      if (!isQuoted) return sawAll ? NOT_FOUND : UNCHECKED;
    }
    const url = `${(await sources.facts()).url}/commit/${commit.sha}`;
    return { result: "verified", url, source: { kind: "commit", name: commit.sha } };
  }
}

/** A cited commit's message and diff. The file that is quoted and those that the arguments name come first, since a large diff is cut. */
export async function readCitedCommit(
  history: History,
  sha: string,
  argued: string,
  quote?: string,
): Promise<string | undefined> {
  const commit = await history.find(sha);
  if (typeof commit === "string") return undefined;
  const diff = await history.diff(commit);
  const weightOf = ({ filename, patch }: FileChange): number =>
    quote && holdsQuote(bothSides(patch ?? ""), quote) ? 2 : Number(argued.includes(filename));
  diff?.changes.sort((a, b) => weightOf(b) - weightOf(a));
  return commitText(commit, diff, FOR_JUDGE);
}
