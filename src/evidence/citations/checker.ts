import { kindOf } from "../../debate/actor.ts";
import { type Citation, formatCitation, pathOf } from "../../debate/citation.ts";
import type { Check } from "../../debate/evidence.ts";
import type { Run } from "../../debate/runs.ts";
import { isAmongTrusted } from "../../debate/state/seats.ts";
import { cleanLine, shorten } from "../../text/clean.ts";
import type { RepoFacts } from "../ports.ts";
import { CommitCheck } from "./check-commit.ts";
import { FileCheck } from "./check-file.ts";
import { IssueCheck } from "./check-issue.ts";
import { PackageCheck } from "./check-package.ts";
import { RunCheck } from "./check-run.ts";
import { type CitationList, type Claimed, findCitations } from "./find.ts";
import { type CheckScope, type Finding, UNCHECKED } from "./finding.ts";
import { heldPaths, mayCiteLines } from "./held-paths.ts";

const MAX_CHECKS = 20;
const STORED = { cited: 120, quote: 80, url: 400 };
/** An argument waits no longer than this for GitHub. */
const TIMEOUT_MS = 5_000;

interface CheckOptions extends Pick<CheckScope, "sources" | "background" | "debate"> {
  speakerId: string;
  /** Those that the speaker made in this turn. */
  runs?: readonly Run[];
}

/** Checks the citations of one argument, as far as its speaker may see. */
export class CitationCheck {
  readonly #scope: CheckScope;
  readonly #files: FileCheck;
  readonly #issues: IssueCheck;
  readonly #commits: CommitCheck;
  readonly #packages: PackageCheck;
  readonly #runs: RunCheck;

  constructor({ sources, background, debate, speakerId, runs = [] }: CheckOptions) {
    const speaker = kindOf(speakerId);
    const isTrusted = speaker !== "agent" && isAmongTrusted(debate.snapshot);
    let facts: Promise<RepoFacts> | undefined;
    const reachesEverything = async (): Promise<boolean> => {
      facts ??= sources.facts();
      return isTrusted || !(await facts).private;
    };
    this.#scope = { sources, background, debate, speaker, reachesEverything };
    this.#files = new FileCheck(this.#scope);
    this.#issues = new IssueCheck(this.#scope);
    this.#commits = new CommitCheck(this.#scope);
    this.#packages = new PackageCheck(this.#scope);
    this.#runs = new RunCheck(this.#scope, runs);
  }

  /** `read` are the files that the speaker has just looked up. */
  async run(text: string, read: readonly string[] = []): Promise<Check[]> {
    const deadline = Date.now() + TIMEOUT_MS;
    const held = mayCiteLines(text) ? await until(deadline, () => this.#heldPaths(text), []) : [];
    const known = [...held, ...read, ...this.#files.shownFiles().map(({ name }) => name)];
    const checks: Check[] = [];
    for (const list of findCitations(text, MAX_CHECKS, known)) checks.push(...(await this.#checkList(list, deadline)));
    return checks;
  }

  async #heldPaths(text: string): Promise<string[]> {
    const { sources, reachesEverything } = this.#scope;
    const commit = (await reachesEverything()) && (await this.#files.commit());
    return commit ? heldPaths(text, (await sources.revision(commit)).tree) : [];
  }

  /** The quote goes with the first place that holds it, or else with the first of all. */
  async #checkList({ places, quote }: CitationList, deadline: number): Promise<Check[]> {
    const check = async (claim: Claimed): Promise<Check> =>
      toCheck(claim, await until(deadline, () => this.#find(claim), UNCHECKED));
    const checks: Check[] = [];
    for (const place of places) checks.push(await check({ ...place, quote }));
    const quoted = Math.max(
      0,
      checks.findIndex(({ result }) => result === "verified"),
    );
    for (const [index, place] of places.entries()) if (quote && index !== quoted) checks[index] = await check(place);
    return checks;
  }

  async #find(claim: Claimed): Promise<Finding> {
    if (!(await this.#scope.sources.isHere(claim))) return UNCHECKED;
    switch (claim.kind) {
      case "file":
        return this.#files.find(claim);
      case "run":
        return this.#runs.find(claim);
      case "issue":
        return this.#issues.find(claim);
      case "commit":
        return this.#commits.find(claim);
      case "package":
        return this.#packages.find(claim);
    }
  }
}

/** `otherwise` stands in for work that fails, or has not ended by the deadline. */
async function until<T>(deadline: number, work: () => Promise<T>, otherwise: T): Promise<T> {
  const left = deadline - Date.now();
  if (left <= 0) return otherwise;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<T>((resolve) => {
    timer = setTimeout(resolve, left, otherwise);
  });
  return Promise.race([work().catch(() => otherwise), late]).finally(() => clearTimeout(timer));
}

function toCheck(claim: Claimed, { result, url, source }: Finding): Check {
  return {
    cited: formatCitation(asFound(claim, source)),
    quote: claim.quote && shorten(cleanLine(claim.quote), STORED.quote),
    url: url && url.length <= STORED.url ? url : undefined,
    result,
    source,
  };
}

/** With what the check has learnt: a file's whole path, or the comment that holds a quote. */
function asFound(citation: Citation, source: Check["source"]): Citation {
  switch (citation.kind) {
    case "file": {
      const path = source?.kind === "file" ? source.name : pathOf(citation);
      return { kind: "file", path: shorten(path, STORED.cited), lines: citation.lines };
    }
    case "issue":
      return { ...citation, comment: source?.comment ?? citation.comment };
    case "run":
    case "commit":
      return citation;
    case "package":
      return { ...citation, path: shorten(citation.path, STORED.cited) };
  }
}
