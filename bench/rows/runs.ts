import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { openCheckout } from "../../src/checkout/checkout.ts";
import { borrowDebates } from "../../src/checkout/debates.ts";
import { openRunner } from "../../src/checkout/runs/runner.ts";
import { portsOf } from "../../src/clerk/repo/ports.ts";
import { Evidence } from "../../src/evidence/evidence.ts";
import { perform } from "../../src/evidence/runs/perform.ts";
import { generateFiles, gitRepoOf } from "../rig/big-repo.ts";
import { EMPTY_FOLDER } from "../rig/process.ts";
import { digits, median, type Row } from "../row.ts";

const FILES = 10_000;
const PACKAGES = { count: 1_000, files: 10, bytes: 50_000 };
const ALLOWED_MS = 500;

async function timed(start: () => Promise<unknown>) {
  const began = performance.now();
  await start();
  return performance.now() - began;
}

function install(checkout: string) {
  const text = "x".repeat(PACKAGES.bytes);
  for (let n = 0; n < PACKAGES.count; n += 1) {
    const folder = join(checkout, "node_modules", `package-${n}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name: `package-${n}`, version: "1.0.0" }));
    for (let file = 0; file < PACKAGES.files; file += 1) writeFileSync(join(folder, `${file}.js`), text);
  }
}

export const runs: Row = async () => {
  const [origin, checkout, scratch] = [
    gitRepoOf(generateFiles(FILES)),
    ...["checkout", "tmp"].map((name) => join(EMPTY_FOLDER, name)),
  ];
  execFileSync("git", ["clone", "--quiet", "--branch", "main", origin, checkout]);
  rmSync(origin, { recursive: true });
  install(checkout);
  mkdirSync(scratch);
  process.env.TMPDIR = scratch;

  const git = await openCheckout(checkout);
  const { repo, ports } = await borrowDebates(git, "court", 0);
  const evidence = new Evidence(portsOf(repo, { excluded: async () => [] }, ports));
  const [runner, head] = [await openRunner(git), await git.text(["rev-parse", "HEAD"])];
  const countFiles = () => readdirSync(EMPTY_FOLDER, { recursive: true }).length;
  const before = countFiles();
  const inside = async () => {
    const { exitCode, output } = await perform(runner, await evidence.runCode(head), {
      command: "node -e 0",
      files: {},
    });
    if (exitCode !== 0) throw new Error(output);
  };
  const first = await timed(inside);
  const pairs = [];
  for (let run = 0; run < 7; run += 1) {
    pairs.push({ bare: await timed(() => promisify(execFile)("node", ["-e", "0"])), boxed: await timed(inside) });
  }
  const over = median(pairs.map(({ bare, boxed }) => boxed - bare));
  const left = countFiles() - before;
  return [
    {
      measure: `a run of \`node -e 0\`, over the same outside: ${digits(FILES)} files, 500 MB of packages`,
      court: `${digits(over)} ms`,
      baseline: `${digits(median(pairs.map(({ bare }) => bare)))} ms outside`,
      target: { text: "at most 0.5 s", met: over <= ALLOWED_MS },
    },
    { measure: "the first run, which makes the copy", court: `${digits(first / 1_000, 1)} s` },
    { measure: "files left on disk", court: digits(left), target: { text: "0", met: left === 0 } },
  ];
};
