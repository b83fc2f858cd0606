import { type EvidenceRules, type Ports, SourceError } from "../../evidence/ports.ts";
import { IssueSearch } from "../../github/issue-search.ts";
import type { Repo } from "../../github/repo.ts";
import { GitHubError } from "../../github/transport/error.ts";
import { GitHubCode } from "./github-code.ts";
import { GitHubHistory } from "./github-history.ts";
import { GitHubTracker } from "./github-tracker.ts";

/** What the place where Court runs has of its own, such as a checkout. Each port replaces GitHub's, or adds to them. */
export type PlacePorts = (github: Ports) => Partial<Ports>;

/** `upper` is handed the ports as `lower` leaves them. */
export function stacked(lower: PlacePorts, upper: PlacePorts): PlacePorts {
  return (github) => {
    const below = { ...github, ...lower(github) };
    return { ...below, ...upper(below) };
  };
}

export function portsOf(repo: Repo, rules: EvidenceRules, place?: PlacePorts): Ports {
  const github: Ports = {
    ...rules,
    code: new GitHubCode(repo),
    history: { at: async (commit) => new GitHubHistory(repo, commit) },
    issueIndex: new IssueSearch(repo.github, repo.at),
    tracker: new GitHubTracker(repo),
    venue: "server",
    isOutage: (error) => error instanceof GitHubError || error instanceof SourceError,
  };
  return { ...github, ...place?.(github) };
}
