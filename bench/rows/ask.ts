import { execFile, execFileSync } from "node:child_process";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { startMockModel } from "../../test/support/mock-model.ts";
import { generateFiles, gitRepoOf } from "../rig/big-repo.ts";
import { EMPTY_FOLDER, inProject } from "../rig/process.ts";
import { digits, median, type Row } from "../row.ts";

const FILES = 10_000;
const RUNS = 5;
const ALLOWED_MS = 2_000;
/** A hearing's comments take some tens of kilobytes. The paths of the files alone would take ten times that. */
const DEBATE_BYTES = 100_000;

const node = (args: string[], options = {}) => promisify(execFile)(process.execPath, args, options);

function bytesUnder(folder: string) {
  const entries = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, String(name))));
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

async function timed(start: () => Promise<unknown>) {
  const began = performance.now();
  await start();
  return performance.now() - began;
}

export const firstCall: Row = async () => {
  const [origin, checkout] = [gitRepoOf(generateFiles(FILES)), join(EMPTY_FOLDER, "checkout")];
  execFileSync("git", ["clone", "--quiet", "--branch", "main", origin, checkout]);
  rmSync(origin, { recursive: true });
  const searching = ({ kind, results }) =>
    kind === "turn" && results.length === 0 ? { lookups: [{ search: "reconcileLedger" }] } : undefined;
  const model = await startMockModel({ reply: searching });
  const options = { cwd: checkout, env: { PATH: process.env.PATH, ...model.env } };

  const runs = [];
  for (let run = 0; run < RUNS; run += 1) {
    rmSync(join(checkout, ".court"), { recursive: true, force: true });
    const bare = await timed(() => node(["--eval", ""]));
    const { arrived, release } = model.holdNext();
    release();
    const asking = () => node([inProject("dist/cli/main.js"), "ask", "Should we keep the ledger?"], options);
    const [first, whole] = await Promise.all([timed(() => arrived), timed(asking)]);
    runs.push({ bare, first, whole });
  }
  const [bare, first, whole] = ["bare", "first", "whole"].map((name) => median(runs.map((run) => run[name])));
  const kept = bytesUnder(join(checkout, ".court"));
  return [
    {
      measure: `\`court ask\` until its first model call, ${digits(FILES)} files`,
      court: `${digits(first)} ms`,
      baseline: `${digits(bare)} ms: Node's own start`,
      target: { text: "at most 2 s more", met: first - bare <= ALLOWED_MS },
    },
    { measure: "until its ruling, with four searches and a model that answers at once", court: `${digits(whole)} ms` },
    {
      measure: "left in `.court/`",
      court: `${digits(kept / 1_000)} kB`,
      target: { text: "only the debate: under 100 kB", met: kept < DEBATE_BYTES },
    },
  ];
};
