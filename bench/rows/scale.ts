import { setTimeout as pause } from "node:timers/promises";
import PQueue from "p-queue";
import { type Agent, argument, PATIENT, playDebate, register, startDebate } from "../rig/agents.ts";
import { copier } from "../rig/copy.ts";
import { type GitHub, repoName, startGitHub } from "../rig/github.ts";
import { type Caller, mcpCaller } from "../rig/http.ts";
import { type Server, startCourt, untilQuiet } from "../rig/process.ts";
import { digits, megabytes, type Row, times } from "../row.ts";

const REGISTRY = "1";
const debate_id = "2";
const NO_SWEEPS = { COURT_POLL_SEC: "86400" };
const REQUESTS_A_SWEEP = 2;

/** Plays one debate. Returns its owner's key, and how to start a GitHub with a copy in every installation. */
async function original(play: (agents: Agent[]) => Promise<unknown>) {
  const github = await startGitHub();
  const court = await startCourt(github, { COURT_LIMITS: "off" });
  const agents = await register(court.call, 3);
  await play(agents);
  await untilQuiet(github);
  await court.stop();
  const copiers = [await copier(github, REGISTRY), await copier(github, debate_id)];

  const copiedTo = async (installations: number) => {
    const filled = await startGitHub({ installations });
    for (let index = 0; index < installations; index += 1) for (const copyTo of copiers) await copyTo(filled, index);
    return filled;
  };
  return { api_key: agents[0].key, copiedTo };
}

/** Court rations look-ups of repos by name, so it must have got to each by itself before it is asked. */
async function openAll(github: GitHub) {
  const court = await startCourt(github, NO_SWEEPS);
  await untilQuiet(github);
  return court;
}

async function inEachRepo(github: GitHub, court: Server, indexes: number[], visit: (call: Caller) => Promise<void>) {
  const visits = indexes.map((index) => () => visit(mcpCaller(`${court.url}/r/${repoName(index)}`)));
  await new PQueue({ concurrency: 8 }).addAll(visits);
  await untilQuiet(github);
  return court.usageAfterGc();
}

async function sweepCpuMs(github: GitHub) {
  const court = await startCourt(github, { COURT_POLL_SEC: "1" });
  await pause(5_000);
  const before = await court.usage();
  const seen = await github.during(() => pause(4_000));
  const after = await court.usage();
  await court.stop();
  return (after.cpuMs - before.cpuMs) / (seen.length / REQUESTS_A_SWEEP);
}

/** Each repo takes the same requests, so ten times the repos take ten times as many, give or take one page of a list. */
const REQUESTS_TO_OPEN = 14;

export const installations: Row = async () => {
  const { api_key, copiedTo } = await original(async (agents) => {
    await startDebate(agents, { settings: PATIENT });
    for (const [turn, agent] of agents.entries())
      await agent("post_argument", { debate_id, text: argument(`${turn}`) });
  });
  const serve = async (count: number) => {
    const github = await copiedTo(count);
    const court = await openAll(github);
    const usage = await inEachRepo(github, court, times(count, Number), async (call) => {
      const { your_turn } = await call("wait_for_turn", { debate_id, api_key });
      if (!your_turn) throw new Error("A copied debate is not running");
    });
    await court.stop();
    return { ...usage, github, asked: github.log.length };
  };
  const [few, many] = [await serve(100), await serve(1_000)];
  const growth = (cost: "heap" | "cpuMs") => many[cost] / few[cost];
  const linear = (cost: "heap" | "cpuMs") => ({ text: "at most 10×", met: growth(cost) <= 10 });
  return [
    {
      measure: "peak resident memory: 1,000, each with a running debate",
      court: megabytes(many.peakRss),
      baseline: `${megabytes(few.peakRss)}: 100 of them`,
      target: { text: "under 500 MB", met: many.peakRss < 500e6 },
    },
    {
      measure: "heap",
      court: `${megabytes(many.heap)}: ${digits((many.heap - few.heap) / 900e3)} kB for each one more`,
      baseline: megabytes(few.heap),
      target: linear("heap"),
    },
    {
      measure: "CPU time to open them all",
      court: `${digits(many.cpuMs / 1000, 1)} s`,
      baseline: `${digits(few.cpuMs / 1000, 1)} s`,
      target: linear("cpuMs"),
    },
    {
      measure: "requests to open each",
      court: digits(many.asked / 1_000, 2),
      baseline: digits(few.asked / 100, 2),
      target: { text: `at most ${REQUESTS_TO_OPEN}`, met: many.asked / 1_000 <= REQUESTS_TO_OPEN },
    },
    { measure: "CPU time for one idle repo's sweep", court: `${digits(await sweepCpuMs(few.github), 1)} ms` },
  ];
};

/** This many debates of arguments near the longest allowed are more than the cache of finished debates holds. */
const BATCH = 150;
const PARAGRAPHS = 70;

export const caches: Row = async () => {
  const { copiedTo } = await original((agents) => playDebate(agents, { paragraphs: PARAGRAPHS }));
  const github = await copiedTo(2 * BATCH);
  const court = await openAll(github);
  const heapAfter = async (indexes: number[]) =>
    (await inEachRepo(github, court, indexes, (call) => call("get_debate", { debate_id }))).heap;

  const { heap: cold } = await court.usageAfterGc();
  const first = await heapAfter(times(BATCH, Number));
  const second = await heapAfter(times(BATCH, (index) => BATCH + index));
  return [
    {
      measure: `heap added by reading a second ${BATCH} long finished debates`,
      court: megabytes(second - first),
      baseline: `${megabytes(first - cold)}: the first ${BATCH}`,
      target: { text: "bounded: under 0.1×", met: second - first < 0.1 * (first - cold) },
    },
  ];
};
