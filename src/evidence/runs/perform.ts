import { stripVTControlCharacters } from "node:util";
import { RUNS } from "../../debate/runs.ts";
import { withoutInvisible } from "../../text/clean.ts";
import { bothEnds } from "../../text/fitting.ts";
import { withoutSecrets } from "../../text/secrets/without-secrets.ts";
import { NotRun, type RunCode, type RunEnding, type RunJob, type Runner } from "./runner.ts";

/** Readers must see exactly what ran, so whatever could not be posted as it is does not run. */
async function checkJob({ command, files }: RunJob): Promise<void> {
  const texts = [command, ...Object.entries(files).flat()];
  const length = texts.join("").length;
  if (!command.trim()) throw new NotRun("The command is empty.");
  if (length > RUNS.input) {
    throw new NotRun(`The command and files have ${length} characters, and the limit is ${RUNS.input}.`);
  }
  if (Object.keys(files).length > RUNS.files) throw new NotRun(`A run takes at most ${RUNS.files} files.`);
  for (const text of texts) {
    if (withoutInvisible(text) !== text) {
      throw new NotRun("It holds a character that readers could not see. Write that as an escape, such as \\r.");
    }
    if ((await withoutSecrets(text)) !== text) {
      throw new NotRun("It holds what looks like a key or a password. Use a plain stand-in, such as xxx.");
    }
  }
}

/** Makes one run, and gives its output in a form that can be shown to anyone. */
export async function perform(runner: Runner, code: RunCode, job: RunJob): Promise<RunEnding> {
  await checkJob(job);
  const ending = await runner.run(code, job);
  const output = await withoutSecrets(withoutInvisible(stripVTControlCharacters(ending.output)));
  return { ...ending, output: bothEnds(output.trimEnd(), RUNS.output) };
}
