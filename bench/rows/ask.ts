import { execFile, execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { startMockModel } from "../../test/support/mock-model.ts";
import { generateFiles, gitRepoOf } from "../rig/big-repo.ts";
import { EMPTY_FOLDER, inProject } from "../rig/process.ts";
import { inRelease, RELEASE } from "../rig/release.ts";
import { digits, median, type Row } from "../row.ts";

const FILES = 10_000;
const CHANGED = 100;
const RUNS = 5;
const ALLOWED = { firstCallMs: 800, shareOfRelease: 0.4, megabytes: 400, workTreeMs: 500 };
const MAIN = "dist/cli/main.js";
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

/** A clone of so many files, and a model whose advocates each search it once in each turn. */
async function setUp(files: number) {
  const [origin, checkout] = [gitRepoOf(generateFiles(files)), join(EMPTY_FOLDER, "checkout")];
  execFileSync("git", ["clone", "--quiet", "--branch", "main", origin, checkout]);
  rmSync(origin, { recursive: true });
  // A file as new as the index is read again by every `git status`, as it is not in a checkout that someone works in.
  await setTimeout(1_000);
  execFileSync("git", ["status"], { cwd: checkout });
  const searching = ({ kind, results }) =>
    kind === "turn" && results.length === 0 ? { lookups: [{ search: "reconcileLedger" }] } : undefined;
  const model = await startMockModel({ reply: searching });
  const peakFile = join(EMPTY_FOLDER, "peak");
  const options = { cwd: checkout, env: { PATH: process.env.PATH, PEAK_FILE: peakFile, ...model.env } };

  const ask = async (main: string, ...flags: string[]) => {
    rmSync(join(checkout, ".court"), { recursive: true, force: true });
    const { arrived, release } = model.holdNext();
    release();
    const args = ["--import", inProject("bench/servers/peak-memory.mjs"), main, "ask", "Should we keep the ledger?"];
    const [first, whole] = await Promise.all([timed(() => arrived), timed(() => node([...args, ...flags], options))]);
    const found = model.requests.splice(0).map(({ text }) => /of (\d+) files? searched/.exec(text)?.[1]);
    const searched = Math.min(...found.filter(Boolean).map(Number));
    return { first, whole, searched, megabytes: Number(readFileSync(peakFile, "utf8")) / 1_000 };
  };
  return { checkout, ask };
}

export const firstCall: Row = async () => {
  const released = inRelease(MAIN);
  const { checkout, ask } = await setUp(FILES);
  const runs = [];
  for (let run = 0; run < RUNS; run += 1) {
    // With no variables, as Court is run: one such as NODE_EXTRA_CA_CERTS would slow Node's own start alone.
    const bare = await timed(() => node(["--eval", ""], { env: {} }));
    runs.push({ bare, before: await ask(released), now: await ask(inProject(MAIN)) });
  }
  const over = (side: string) => median(runs.map((run) => run[side].first - run.bare));
  const whole = (side: string) => median(runs.map((run) => run[side].whole));
  const kept = bytesUnder(join(checkout, ".court"));
  return [
    {
      measure: `\`court ask\` until its first model call, over Node's own start, ${digits(FILES)} files`,
      court: `${digits(over("now"))} ms`,
      baseline: `${digits(over("before"))} ms: release ${RELEASE}`,
      target: { text: "at most 0.8 s", met: over("now") <= ALLOWED.firstCallMs },
    },
    {
      measure: "until its ruling, with four searches and a model that answers at once",
      court: `${digits(whole("now"))} ms`,
      baseline: `${digits(whole("before"))} ms`,
      target: { text: "at most 0.4×", met: whole("now") <= ALLOWED.shareOfRelease * whole("before") },
    },
    {
      measure: "left in `.court/`",
      court: `${digits(kept / 1_000)} kB`,
      target: { text: "only the debate: under 100 kB", met: kept < DEBATE_BYTES },
    },
  ];
};

export const workTree: Row = async () => {
  const { checkout, ask } = await setUp(FILES);
  const paths = execFileSync("git", ["ls-files"], { cwd: checkout, encoding: "utf8" }).trim().split("\n");
  for (const path of paths.filter((_, index) => index % (FILES / CHANGED) === 0)) {
    appendFileSync(join(checkout, path), "\n// Changed.\n");
  }
  const first = async (...flags: string[]) => (await ask(inProject(MAIN), ...flags)).first;
  const runs = [];
  for (let run = 0; run < RUNS; run += 1) {
    runs.push({ committed: await first("--rev", "HEAD"), onDisk: await first(), diff: await first("--diff") });
  }
  const added = (side: string) => median(runs.map((run) => run[side] - run.committed));
  return [
    {
      measure: `what reading the work tree adds before the first model call, ${CHANGED} of ${digits(FILES)} files changed`,
      court: `${digits(added("onDisk"))} ms`,
      baseline: `${digits(median(runs.map(({ committed }) => committed)))} ms in all with \`--rev HEAD\``,
      target: { text: "at most 0.5 s", met: added("onDisk") <= ALLOWED.workTreeMs },
    },
    { measure: "the same with `--diff`", court: `${digits(added("diff"))} ms` },
  ];
};

export const atScale: Row = async () => {
  const released = inRelease(MAIN);
  const files = 10 * FILES;
  const { ask } = await setUp(files);
  const [before, now] = [await ask(released), await ask(inProject(MAIN))];
  return [
    {
      measure: `\`court ask\` on ${digits(files)} files and 500 MB: files that each search covers`,
      court: digits(now.searched),
      baseline: `${digits(before.searched)}: release ${RELEASE}`,
      target: { text: "all", met: now.searched === files },
    },
    {
      measure: "its peak memory",
      court: `${digits(now.megabytes)} MB`,
      baseline: `${digits(before.megabytes)} MB`,
      target: { text: "under 400 MB", met: now.megabytes < ALLOWED.megabytes },
    },
    { measure: "until its ruling", court: `${digits(now.whole)} ms`, baseline: `${digits(before.whole)} ms` },
  ];
};
