import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { portsOf } from "../../src/clerk/repo/ports.ts";
import { Evidence } from "../../src/evidence/evidence.ts";
import { Repo } from "../../src/github/repo.ts";
import { Connection } from "../../src/github/transport/connection.ts";
import { generateFiles, gitRepoOf } from "../rig/big-repo.ts";
import { digits, type Figure, median, megabytes, type Row } from "../row.ts";

const FILES = 10_000;
/** Each as RE2 and as POSIX has it. */
const PATTERNS = [
  ["reconcileLedger"],
  ["retry|backoff"],
  ["function \\w+Ledger\\(", "function [[:alnum:]_]+Ledger\\("],
  ["import .* from"],
  ["const \\w+ = .*\\d{5}", "const [[:alnum:]_]+ = .*[0-9]{5}"],
];
const HOSTILE = ["(\\w+\\s*)+$", "(a|b|\\w)*\\d\\w{30}\\d", "(.?){90}\\d{9}"];

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
function memory() {
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export async function timed(work: () => unknown) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function medianOf(work: () => unknown) {
  const samples: number[] = [];
  for (let run = 0; run < 5; run += 1) samples.push(await timed(work));
  return median(samples);
}

export async function serveFiles(count: number, kind: "code" | "records" = "code") {
  const server = fork(new URL("../servers/big-github.ts", import.meta.url), [String(count), kind]);
  const [{ url, token }] = await once(server, "message");
  const counter = { requests: 0 };
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (address, init) => {
    const response = await realFetch(address, init);
    if (String(address).startsWith(url)) counter.requests += response.redirected ? 2 : 1;
    return response;
  };
  const connect = () => new Repo(new Connection({ baseUrl: url, token, limits: false }), "acme/big");
  /** Starts a debate, as a clerk with nothing cached. The function that it gives begins a turn. */
  const startDebate = async () => {
    const evidence = new Evidence(portsOf(connect(), { excluded: async () => [], allowsHistory: async () => true }));
    const { code } = await evidence.pin({ issue: { number: 1, isPull: false }, ownerHasAccess: true }, "");
    return async () => {
      const investigator = await evidence.investigator({ snapshot: { code }, exhibits: [] } as never);
      return (...lookups: object[]) => investigator.step(lookups).run(24_000, () => true);
    };
  };
  return { counter, connect, startDebate, stop: () => server.kill() };
}

export async function longestPause(work: () => Promise<unknown>) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await work();
  delays.disable();
  return delays.max / 1e6;
}

export const lookups: Row = async () => {
  const { counter, startDebate, stop } = await serveFiles(FILES);
  const beginTurn = await startDebate();
  const coldPause = await longestPause(async () => (await beginTurn())({ search: "ledger" }));
  let lookUp = await beginTurn();
  for (let turn = 0; turn < 6; turn += 1) {
    lookUp = await beginTurn();
    const [, path] = /\n(\S+) \(1 line/.exec(await lookUp({ search: "reconcileLedger" }, { list: "src" }));
    await lookUp({ read: path }, { search: `queue${turn}`, in: "test/**" });
  }
  const { requests } = counter;
  stop();

  const folder = gitRepoOf(generateFiles(FILES));
  const figures: Figure[] = [];
  memory();
  for (const [pattern, posix = pattern] of PATTERNS) {
    const git = await medianOf(() =>
      spawnSync("git", ["-C", folder, "grep", "-icE", posix, "main"], { stdio: "ignore" }),
    );
    const court = await medianOf(() => lookUp({ search: pattern }));
    figures.push({
      measure: `a warm search for \`${pattern.replaceAll("|", "\\|")}\``,
      court: `${digits(court)} ms, ${digits(court / git, 2)}×`,
      baseline: `${digits(git)} ms: git grep`,
      target: { text: "at most 1.5×", met: court / git <= 1.5 },
    });
  }
  rmSync(folder, { recursive: true });
  const all = [...PATTERNS.map(([pattern]) => pattern), ...HOSTILE].map((search) => ({ search }));
  const pause = await longestPause(() => lookUp(...all));
  const idle = await longestPause(() => new Promise((resolve) => setTimeout(resolve, 1_000)));
  return [
    ...figures,
    {
      measure: "requests for six turns' look-ups, pinning and the redirect included",
      court: String(requests),
      baseline: `${digits(FILES)}: one for each file`,
      target: { text: "at most 6", met: requests <= 6 },
    },
    {
      measure: "longest pause from those searches and three hostile ones",
      court: `${digits(pause)} ms`,
      baseline: `${digits(idle)} ms: idle`,
      target: { text: "at most 50 ms", met: pause <= 50 },
    },
    { measure: "longest pause while the tree and the archive are first read", court: `${digits(coldPause)} ms` },
  ];
};

async function measureAt(count: number, commits = 1) {
  const { startDebate, stop } = await serveFiles(count);
  const before = memory();
  const search = { search: "reconcileLedger" };
  let lookUp: (lookup: object) => Promise<string>;
  const cpu = process.cpuUsage();
  for (let commit = 0; commit < commits; commit += 1) {
    lookUp = await (await startDebate())();
    await lookUp(search);
  }
  const { user, system } = process.cpuUsage(cpu);
  const warm = await medianOf(() => lookUp(search));
  const [, searched] = /of (\d+) files searched/.exec(await lookUp(search));
  stop();
  return { cold: (user + system) / 1000, warm, bytes: memory() - before, searched: Number(searched) };
}

export const atTenTimesTheFiles: Row = async () => {
  const [small, large] = [await measureAt(FILES), await measureAt(10 * FILES)];
  const more = await measureAt(FILES, 12);
  const growth = (measure: string, key: "cold" | "warm" | "bytes", show: (value: number) => string): Figure => ({
    measure,
    court: `${show(large[key])}, ${digits(large[key] / small[key], 1)}×`,
    baseline: `${show(small[key])}: ${digits(FILES)} files`,
    target: { text: "at most 10×", met: large[key] <= 10 * small[key] },
  });
  const ms = (value: number) => `${digits(value)} ms`;
  const held = small.bytes + large.bytes + more.bytes;
  return [
    growth("CPU time of a first search at 100,000 files and 500 MB", "cold", ms),
    growth(`a warm one, which covers ${digits(large.searched)} files and says so`, "warm", ms),
    growth("memory", "bytes", megabytes),
    {
      measure: "memory after twelve more commits of 50 MB",
      court: megabytes(held),
      baseline: `${megabytes(13 * small.bytes + large.bytes)}: all of them`,
      target: { text: "bounded: under 400 MB", met: held < 400e6 },
    },
  ];
};
