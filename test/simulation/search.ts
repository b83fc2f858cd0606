import { inspect } from "node:util";
import { loadSimulation, type Simulate } from "./load.ts";
import { baited, type Mutation } from "./mutations.ts";
import { scheduleOf, shrink } from "./schedule.ts";
import type { Violation } from "./world.ts";

const BAITED_RUNS = 60;

export interface Failure extends Violation {
  seed: number;
}

export interface Findings {
  runs: number;
  counts: Record<string, number>;
  failures: Failure[];
}

export function addCounts(total: Record<string, number>, more: Record<string, number>) {
  for (const [what, count] of Object.entries(more)) total[what] = (total[what] ?? 0) + count;
}

export const seedsUpTo = (last: number) => Array.from({ length: last }, (_, position) => position + 1);

export async function search(simulate: Simulate, seeds: number[], { mostFailures = 1 } = {}): Promise<Findings> {
  const findings: Findings = { runs: 0, counts: {}, failures: [] };
  for (const seed of seeds) {
    const { violation, counts } = await simulate(scheduleOf(seed));
    findings.runs += 1;
    addCounts(findings.counts, counts);
    if (violation && findings.failures.push({ seed, ...violation }) === mostFailures) break;
  }
  return findings;
}

/** The first run that breaks a promise with the mutation, and keeps them all without. */
export async function catchMutation(simulate: Simulate, mutation: Mutation): Promise<Failure | undefined> {
  const mutant = await loadSimulation(mutation);
  for (const seed of seedsUpTo(BAITED_RUNS)) {
    const schedule = baited(scheduleOf(seed), mutation);
    const { violation } = await mutant(schedule);
    if (violation) return (await simulate(schedule)).violation ? undefined : { seed, ...violation };
  }
}

/** The seed, and the least of its schedule that breaks the same invariant. */
export async function explain(simulate: Simulate, { seed, invariant, detail }: Failure) {
  const schedule = await shrink(seed, async (smaller) => (await simulate(smaller)).violation?.invariant === invariant);
  const report = [
    `Seed ${seed} breaks "${invariant}": ${detail}`,
    `Shrunk schedule: ${inspect(schedule, { depth: null, breakLength: 120 })}`,
    `To see each request: npm run soak -- --seed ${seed}`,
  ].join("\n");
  return { schedule, report };
}
