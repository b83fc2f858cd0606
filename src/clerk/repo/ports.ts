import { type EvidenceRules, type Ports, SourceError } from "../../evidence/ports.ts";
import type { Repo } from "../../github/repo.ts";
import { GitHubError } from "../../github/transport/error.ts";
import { GitHubCode } from "./github-code.ts";
import { GitHubTracker } from "./github-tracker.ts";

/** What the place where Court runs has of its own, such as a checkout. Each port replaces GitHub's, or adds to them. */
export type PlacePorts = (github: Ports) => Partial<Ports>;

export function portsOf(repo: Repo, rules: EvidenceRules, place?: PlacePorts): Ports {
  const github: Ports = {
    ...rules,
    code: new GitHubCode(repo),
    tracker: new GitHubTracker(repo),
    venue: "server",
    isOutage: (error) => error instanceof GitHubError || error instanceof SourceError,
  };
  return { ...github, ...place?.(github) };
}
