import { z } from "zod";
import { RUNS, type Run } from "../../debate/runs.ts";
import { cleanLine } from "../../text/clean.ts";
import { bothEnds } from "../../text/fitting.ts";
import { runHeading } from "../runs/describe.ts";
import { NotRun, type RunJob } from "../runs/runner.ts";
import type { TurnRuns } from "../runs/turn-runs.ts";
import { defineLookup } from "./lookup.ts";
import { type Result, saying } from "./result.ts";

function textOf(made: Run, room: number): string {
  const toolchains = Object.entries(made.setup.toolchains).map((entry) => entry.join(" "));
  const heading = `${runHeading(made)}${made.exitCode === 0 ? "" : `\nInstalled: ${toolchains.join(", ")}.`}`;
  return `${heading}\n${bothEnds(made.output, room - heading.length - 1) || "(No output.)"}`;
}

async function resultOf(runs: TurnRuns, job: RunJob, onBase: boolean): Promise<Result> {
  try {
    const made = await runs.make(job, onBase);
    return (room) => ({ text: textOf(made, room) });
  } catch (error) {
    if (!(error instanceof NotRun)) throw error;
    return saying(`It was not run. ${error.message}`);
  }
}

const WHERE = { base: " (on the base)", both: " (before and after)", head: "" };

export const run = defineLookup({
  key: "run",
  schema: z.strictObject({
    run: z.string(),
    files: z.record(z.string(), z.string()).nullish(),
    at: z.enum(["base", "head", "both"]).nullish(),
  }),
  example: '{"run": "node check.js", "files": {"check.js": "…"}}',
  usage: '{"run": "COMMAND", "files": {"NAME": "CONTENT"}, "at": "base"}',
  help: `"run": a bash command, at the top of a fresh copy of the repository with its installed packages. Loopback works, but there is no other network and no .git, secrets are replaced, and nothing lasts to the next run. The optional "files" are added first. On a pull request or diff, "at": "base" runs on the code before the change, and "both" makes one run before it and one after. You have ${RUNS.perTurn} runs, each of a minute and ${RUNS.input} characters of command and files, and may cite ${RUNS.cited}. Start small: a failed run names the toolchains, and a package may be missing. Say so if you use a stand-in for one. Readers get a cited run's command, files and output, and the exit codes of the others.`,
  needs: ["runs"],
  progress: (request) => `runs ${cleanLine(request.run)}${WHERE[request.at ?? "head"]}`,
  start:
    ({ runs }) =>
    async ({ run: command, files, at }) => {
      const job = { command, files: files ?? {} };
      if (at !== "both") return resultOf(runs, job, at === "base");
      const both = [await resultOf(runs, job, true), await resultOf(runs, job, false)];
      return (room) => ({ text: both.map((result) => result(Math.floor(room / 2) - 1).text).join("\n\n") });
    },
});
