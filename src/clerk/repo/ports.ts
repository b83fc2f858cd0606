import { type CodeSource, type Ports, SourceError } from "../../evidence/ports.ts";
import type { Repo } from "../../github/repo.ts";
import { GitHubError } from "../../github/transport/error.ts";
import { GitHubCode } from "./github-code.ts";
import { GitHubTracker } from "./github-tracker.ts";

export function portsOf(repo: Repo, excluded: Ports["excluded"], inFront?: (github: CodeSource) => CodeSource): Ports {
  const github = new GitHubCode(repo);
  return {
    code: inFront?.(github) ?? github,
    tracker: new GitHubTracker(repo),
    excluded,
    isOutage: (error) => error instanceof GitHubError || error instanceof SourceError,
  };
}
