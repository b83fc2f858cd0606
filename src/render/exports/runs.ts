import type { EventOf } from "../../debate/events.ts";
import type { Run } from "../../debate/runs.ts";
import { isLocal } from "./local-links.ts";

type RunView = Pick<Run, "id" | "command" | "files" | "commit" | "output" | "stopped"> & {
  exit_code: number;
  replaced?: string[];
};

/** What goes before `court rerun` for a debate on GitHub. Without it, a number means a hearing of the checkout. */
export function repoVariable(debateUrl: string): string | undefined {
  const repo = isLocal(debateUrl) ? undefined : /([^/]+\/[^/]+)\/(?:issues|pull)\/\d+$/.exec(debateUrl)?.[1];
  return repo && `COURT_REPO=${repo}`;
}

/** An argument's runs, as the API and the JSON export name them. */
export function runsView({ runs, uncitedRuns }: EventOf<"argued" | "answered">): {
  runs?: RunView[];
  uncited_exit_codes?: number[];
} {
  return {
    runs: runs?.map(({ id, command, files, commit, exitCode, output, stopped, replaced }) => ({
      id,
      command,
      files,
      commit,
      exit_code: exitCode,
      output,
      stopped,
      replaced: replaced.length > 0 ? replaced : undefined,
    })),
    uncited_exit_codes: uncitedRuns?.map(({ exitCode }) => exitCode),
  };
}
