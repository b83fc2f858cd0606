import { resolve } from "node:path";
import { offerProblems, readOffer } from "../src/models/transport/offer.ts";
import { report } from "./eval/report.ts";
import { readSamples } from "./eval/samples.ts";
import { type Judged, runTrial } from "./eval/trial.ts";

const BAR_WIDTH = 30;

function showProgress(done: number, total: number): void {
  const bar = "#".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "-");
  process.stderr.write(`[${bar}] ${done}/${total}${process.stderr.isTTY && done < total ? "\r" : "\n"}`);
}

async function evaluate(folder: string | undefined): Promise<void> {
  if (!folder) throw new Error("Name a folder of debates: npm run eval -- DIR");
  const offer = readOffer(process.env);
  if (!offer) throw new Error("Set COURT_MODEL to the model to evaluate. See docs/models.md.");
  const problems = offerProblems(offer);
  if (problems.length > 0) throw new Error(problems.join("\n"));

  // npm runs a script from the package's root, wherever it was typed.
  const samples = readSamples(resolve(process.env.INIT_CWD ?? ".", folder));
  const judged: Judged[] = [];
  let tokens = 0;
  for (const [done, sample] of samples.entries()) {
    showProgress(done, samples.length);
    const trial = await runTrial(offer, sample);
    tokens += trial.tokens;
    if ("failure" in trial) {
      const { reason, detail } = trial.failure;
      const message = `${sample.file} was not judged: ${reason}${detail ? ` (${detail})` : ""}`;
      if (reason === "unauthorized") throw new Error(`${message}. Check the model's key.`);
      console.error(message.padEnd(BAR_WIDTH * 2));
      process.exitCode = 1;
    } else judged.push(trial);
  }
  showProgress(samples.length, samples.length);
  console.log(`${offer.models[0]} judged ${judged.length} of ${samples.length} debates with ${tokens} tokens.\n`);
  console.log(report(judged));
}

await evaluate(process.argv[2]).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
