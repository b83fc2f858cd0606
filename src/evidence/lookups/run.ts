import { z } from "zod";
import { RUNS, type Run } from "../../debate/runs.ts";
import { cleanLine } from "../../text/clean.ts";
import { bothEnds } from "../../text/fitting.ts";
import { runHeading } from "../runs/describe.ts";
import { NotRun } from "../runs/runner.ts";
import { defineLookup } from "./lookup.ts";
import { type Result, saying } from "./result.ts";

function resultOf(made: Run): Result {
  const heading = runHeading(made);
  return (room) => ({ text: `${heading}\n${bothEnds(made.output, room - heading.length - 1) || "(No output.)"}` });
}

export const run = defineLookup({
  key: "run",
  schema: z.strictObject({
    run: z.string(),
    files: z.record(z.string(), z.string()).nullish(),
    at: z.enum(["base", "head"]).nullish(),
  }),
  example: '{"run": "node check.js", "files": {"check.js": "…"}}',
  usage: '{"run": "COMMAND", "files": {"NAME": "CONTENT"}, "at": "base"}',
  help: `"run": a bash command, at the top of a fresh copy of the repository with its installed packages. There is no network and no .git, secrets are replaced, and nothing lasts to the next run. The optional "files" are added first. On a pull request or diff, "at": "base" runs on the code before the change. You have ${RUNS.perTurn} runs of a minute each, with ${RUNS.input} characters of command and files, and may cite ${RUNS.cited}. Readers get a cited run's command, files and output, and the exit codes of the others.`,
  needs: ["runs"],
  progress: (request) => `runs ${cleanLine(request.run)}${request.at === "base" ? " (on the base)" : ""}`,
  start:
    ({ runs }) =>
    (request) =>
      runs
        .make({ command: request.run, files: request.files ?? {} }, request.at === "base")
        .then(resultOf, (error: unknown) =>
          error instanceof NotRun ? saying(`It was not run. ${error.message}`) : Promise.reject(error),
        ),
});
