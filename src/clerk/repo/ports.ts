import type { Ports } from "../../evidence/ports.ts";
import type { Repo } from "../../github/repo.ts";
import { GitHubError } from "../../github/transport/error.ts";
import { GitHubCode } from "./github-code.ts";
import { GitHubTracker } from "./github-tracker.ts";

export function portsOf(repo: Repo, excluded: Ports["excluded"]): Ports {
  return {
    code: new GitHubCode(repo),
    tracker: new GitHubTracker(repo),
    excluded,
    isOutage: (error) => error instanceof GitHubError,
  };
}
