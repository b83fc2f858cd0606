import type { EventOf } from "../../debate/events.ts";
import type { Run } from "../../debate/runs.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { isLocal } from "./local-links.ts";

type RunView = Pick<Run, "id" | "command" | "files" | "commit" | "output" | "stopped"> & {
  exit_code: number;
  replaced?: string[];
};

/** A run, with what its commit is to the hearing. */
export interface PlacedRun extends Run {
  /** It ran on work that was not committed, on top of this commit. */
  uncommittedOn?: string;
  /** It ran with the change that the hearing is about. */
  afterChange?: boolean;
}

export function placed({ snapshot: { code }, exhibits }: IssueDebate, run: Run): PlacedRun {
  if (run.onBase || run.commit !== code?.commit) return run;
  const isAboutChange = code.pull !== undefined || exhibits.some(({ kind }) => kind === "diff");
  return { ...run, uncommittedOn: code.uncommittedOn, afterChange: isAboutChange || undefined };
}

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
