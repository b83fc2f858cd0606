import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import { loadSimulation } from "../test/simulation/load.ts";
import { MUTATIONS } from "../test/simulation/mutations.ts";
import { scheduleOf } from "../test/simulation/schedule.ts";
import { addCounts, catchMutation, explain, type Findings, search, seedsUpTo } from "../test/simulation/search.ts";

const MOST_FAILURES = 20;

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

/** A run takes over its thread's clock, so each core gets a process. */
async function searchInChild(seeds: number[]): Promise<Findings> {
  const child = fork(fileURLToPath(import.meta.url), { execArgv: [...process.execArgv, "--max-semi-space-size=64"] });
  const died = once(child, "exit").then(([code]) => Promise.reject(new Error(`A search exited with code ${code}`)));
  child.send(seeds);
  const [findings] = await Promise.race([once(child, "message"), died]);
  child.disconnect();
  return findings;
}

async function soak(runs: number, jobs: number): Promise<boolean> {
  const began = performance.now();
  const shares = seedsUpTo(jobs).map((job) => seedsUpTo(runs).filter((seed) => seed % jobs === job - 1));
  const found = await Promise.all(shares.map(searchInChild));
  const counts: Findings["counts"] = {};
  for (const findings of found) addCounts(counts, findings.counts);
  const failures = found.flatMap((findings) => findings.failures).sort((a, b) => a.seed - b.seed);
  const done = found.reduce((sum, findings) => sum + findings.runs, 0);
  const seconds = Math.round((performance.now() - began) / 1000);

  for (const what of Object.keys(counts).sort()) console.log(`${String(counts[what]).padStart(10)}  ${what}`);
  console.log(`\n${done} runs in ${seconds} s on ${jobs} processes: ${failures.length} failed\n`);
  for (const { seed, invariant, detail } of failures) console.log(`Seed ${seed} breaks "${invariant}": ${detail}`);
  if (failures[0]) console.log(`\n${(await explain(await loadSimulation(), failures[0])).report}`);
  return failures.length === 0;
}

async function catchMutations(): Promise<boolean> {
  const simulate = await loadSimulation();
  let allCaught = true;
  for (const mutation of MUTATIONS) {
    const caught = await catchMutation(simulate, mutation);
    const result = caught ? `run ${caught.seed} breaks "${caught.invariant}"` : "NOT CAUGHT";
    console.log(`Without ${mutation.without}${mutation.rule ? ` (rule ${mutation.rule})` : ""}: ${result}`);
    allCaught &&= caught !== undefined;
  }
  return allCaught;
}

async function replay(seed: number): Promise<boolean> {
  const simulate = await loadSimulation();
  const [failure] = (await search(simulate, [seed])).failures;
  const { schedule, report } = failure
    ? await explain(simulate, failure)
    : { schedule: scheduleOf(seed), report: `Seed ${seed} breaks nothing` };
  const lines: string[] = [];
  await simulate(schedule, (line) => lines.push(line));
  console.log([...lines, report].join("\n"));
  return !failure;
}

if (process.send) {
  const [seeds] = await once(process, "message");
  process.send(await search(await loadSimulation(), seeds, { mostFailures: MOST_FAILURES }));
} else {
  const { runs, jobs, seed } = new Command("npm run soak --")
    .description("Runs the clerk through seeded schedules of faults, then again with each safeguard taken out.")
    .option("--runs <count>", "how many seeds, counting from 1", wholeNumber, 20_000)
    .option("--jobs <count>", "how many processes", wholeNumber, availableParallelism())
    .option("--seed <seed>", "trace this one run, shrunk if it fails", wholeNumber)
    .parse()
    .opts();
  const passed = seed ? await replay(seed) : (await soak(runs, jobs)) && (await catchMutations());
  process.exitCode = passed ? 0 : 1;
}
