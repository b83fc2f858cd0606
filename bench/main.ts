import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import type { Figure, Row } from "./row.ts";

const ROWS: Record<string, () => Promise<Row>> = {
  "hand-off": async () => (await import("./rows/latency.ts")).handOff,
  writes: async () => (await import("./rows/writes.ts")).atMachineSpeed,
  "slow-writes": async () => (await import("./rows/writes.ts")).atOneMoveAMinute,
  "wall-time": async () => (await import("./rows/latency.ts")).wallTime,
  hearing: async () => (await import("./rows/hearing.ts")).hearing,
  "follow-up": async () => (await import("./rows/follow-up.ts")).followUp,
  uncontested: async () => (await import("./rows/uncontested.ts")).uncontested,
  "greedy-hearings": async () => (await import("./rows/budgets.ts")).greedyHearings,
  "many-repos": async () => (await import("./rows/budgets.ts")).manyRepos,
  "busy-hour": async () => (await import("./rows/busy-hour.ts")).busyHour,
  "idle-hour": async () => (await import("./rows/reads.ts")).idleHour,
  "start-up": async () => (await import("./rows/reads.ts")).startUp,
  "warm-reads": async () => (await import("./rows/reads.ts")).warmReads,
  "mcp-calls": async () => (await import("./rows/bridge.ts")).mcpCalls,
  waiters: async () => (await import("./rows/bridge.ts")).waiters,
  turn: async () => (await import("./rows/turn.ts")).turn,
  installations: async () => (await import("./rows/scale.ts")).installations,
  caches: async () => (await import("./rows/scale.ts")).caches,
  action: async () => (await import("./rows/action.ts")).idleRun,
  lookups: async () => (await import("./rows/lookups.ts")).lookups,
  history: async () => (await import("./rows/history.ts")).history,
  precedent: async () => (await import("./rows/precedent.ts")).precedent,
  "lookups-scale": async () => (await import("./rows/lookups.ts")).atTenTimesTheFiles,
  ask: async () => (await import("./rows/ask.ts")).firstCall,
  "work-tree": async () => (await import("./rows/ask.ts")).workTree,
  "ask-scale": async () => (await import("./rows/ask.ts")).atScale,
  runs: async () => (await import("./rows/runs.ts")).runs,
  "reminders-replay": async () => (await import("./rows/reminders-replay.ts")).replayed,
  "reminders-quiet": async () => (await import("./rows/reminders.ts")).quietPush,
  check: async () => (await import("./rows/reminders.ts")).checkAtScale,
  parser: async () => (await import("./rows/hostile-text.ts")).parser,
  secrets: async () => (await import("./rows/hostile-text.ts")).secrets,
  "secrets-share": async () => (await import("./rows/secrets.ts")).shareOfHearing,
  quoting: async () => (await import("./rows/hostile-text.ts")).quoting,
};
const ROW_TIMEOUT_MS = 480_000;
const FAILED: Figure = { measure: "The row failed: see above", court: "", target: { text: "", met: false } };

async function measure(name: string) {
  const began = performance.now();
  const child = fork(import.meta.filename, [name], { timeout: ROW_TIMEOUT_MS });
  let figures = [FAILED];
  child.once("message", (message: Figure[]) => {
    figures = message;
  });
  await once(child, "close");
  console.error(`${name} took ${Math.round((performance.now() - began) / 1000)} s`);
  return figures.map((figure) => ({ name, ...figure }));
}

function markdownTable(lines: string[][]) {
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  return lines
    .toSpliced(
      1,
      0,
      widths.map((width) => "-".repeat(width)),
    )
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}

async function report(names: string[]) {
  const figures = [];
  for (const name of names) figures.push(...(await measure(name)));
  const lines = figures.map(({ name, measure, court, baseline = "", target }) => {
    const result = target ? (target.met ? "met" : "MISSED") : "";
    return [name, measure, court, baseline, target?.text ?? "", result];
  });
  console.log(`\n${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}\n`);
  console.log(markdownTable([["row", "measure", "Court", "baseline", "target", "result"], ...lines]));
  if (figures.some(({ target }) => target?.met === false)) process.exitCode = 1;
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(ROWS, name));
if (unknown) {
  console.error(`There is no row "${unknown}". Choose from: ${Object.keys(ROWS).join(", ")}.`);
  process.exitCode = 2;
} else if (process.send) {
  const row = await ROWS[asked[0]]();
  process.send(await row(), () => process.exit());
} else {
  await report(asked.length > 0 ? asked : Object.keys(ROWS));
}
