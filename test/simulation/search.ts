import { inspect } from "node:util";
import type { Simulate } from "./load.ts";
import { scheduleOf, shrink } from "./schedule.ts";
import type { Violation } from "./world.ts";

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
