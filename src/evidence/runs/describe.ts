import type { Run } from "../../debate/runs.ts";

const STOPS: Record<NonNullable<Run["stopped"]>, string> = {
  time: "it took too long",
  memory: "it took too much memory",
  processes: "it started too many processes",
  disk: "it made too many files",
  output: "it printed too much",
};

/** Such as "exit code 0". */
export function howItEnded({ exitCode, stopped }: Pick<Run, "exitCode" | "stopped">): string {
  return `exit code ${exitCode}${stopped ? `, stopped because ${STOPS[stopped]}` : ""}`;
}

/** What may have made a run say something else than the repository would. */
export function cautionsOf({ replaced, otherLock }: Pick<Run, "replaced" | "otherLock">): string[] {
  return [
    ...(replaced.length > 0 ? [`Its own files replaced these of the repository: ${replaced.join(", ")}.`] : []),
    ...(otherLock ? ["This commit's lock file differs from the one that the packages were installed from."] : []),
  ];
}

export function runHeading(run: Run): string {
  const where = `${run.onBase ? "the base, " : ""}commit ${run.commit.slice(0, 7)}`;
  return [`run:${run.id} on ${where}: ${howItEnded(run)}.`, ...cautionsOf(run)].join("\n");
}

/** A whole run, as models read it. Each line that a model or its command wrote begins with a bar. */
export function describeRun(run: Run): string {
  const part = (title: string, text: string): string => `${title}:\n${text.replace(/^/gm, "| ")}`;
  const files = Object.entries(run.files).map(([path, text]) => part(`File ${JSON.stringify(path)}`, text));
  return [runHeading(run), part("Command", run.command), ...files, part("Output", run.output)].join("\n");
}
