import { setTimeout as pause } from "node:timers/promises";
import { Probot } from "probot";
import { argument, playDebate, RECORDS, register, startDebate } from "../rig/agents.ts";
import { type GitHub, HOME, isWrite, LATENCY_MS, startGitHub } from "../rig/github.ts";
import { send } from "../rig/http.ts";
import { startCourt, until } from "../rig/process.ts";
import { digits, median, type Row } from "../row.ts";

const HAND_OFFS = 19;
/** Keeps moves a second apart, which is as fast as the pacer lets them come for long. */
const BETWEEN_MOVES_MS = 600;
/** Registering takes part of the pacer's burst, which is earned back at one write a second. */
const REST_MS = 4_000;

async function timed(work: () => Promise<unknown>) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function seatAgents(count: number) {
  const github = await startGitHub({ latencyMs: LATENCY_MS });
  const court = await startCourt(github);
  github.sendWebhooksTo(court.url);
  return { github, court, agents: await register(court.call, count) };
}

async function plainIssue(github: GitHub): Promise<number> {
  return (await github.call("POST", `/repos/${HOME}/issues`, { title: "Baseline" })).number;
}

export const handOff: Row = async () => {
  const { github, agents } = await seatAgents(2);
  const debate_id = await startDebate(agents, { settings: { rounds: 10 } });
  const comments = `${github.url}/repos/${HOME}/issues/${await plainIssue(github)}/comments`;
  const headers = { authorization: `token ${github.local.tokenFor("maintainer")}` };
  const raw: number[] = [];
  const court: number[] = [];

  for (let turn = 0; turn < HAND_OFFS; turn += 1) {
    const text = argument(String(turn));
    const woken = agents[(turn + 1) % 2]("wait_for_turn", { debate_id });
    const postAndGet = async () => {
      const { created_at } = JSON.parse(await send("POST", comments, headers, JSON.stringify({ body: text })));
      await send("GET", `${comments}?since=${created_at}`, headers);
    };
    raw.push(await timed(postAndGet));
    await pause(BETWEEN_MOVES_MS);
    court.push(await timed(() => Promise.all([agents[turn % 2]("post_argument", { debate_id, text }), woken])));
    if (!(await woken).your_turn) throw new Error("The wait ended without the turn");
  }
  const ratio = median(court) / median(raw);
  return [
    {
      measure: "`post_argument` until the next wait returns, median",
      court: `${digits(median(court))} ms, ${digits(ratio, 2)}×`,
      baseline: `${digits(median(raw))} ms: a raw POST and GET`,
      target: { text: "at most 1.15×", met: ratio <= 1.15 },
    },
  ];
};

async function postWithProbot(github: GitHub, bodies: string[]) {
  const probot = new Probot({
    githubToken: github.local.tokenFor("maintainer"),
    baseUrl: github.url,
    logLevel: "error",
  });
  const octokit = await probot.auth();
  const [owner, repo] = HOME.split("/");
  const issue_number = await plainIssue(github);
  return timed(async () => {
    for (const body of bodies) await octokit.rest.issues.createComment({ owner, repo, issue_number, body });
  });
}

export const wallTime: Row = async () => {
  const { github, court, agents } = await seatAgents(3);
  await pause(REST_MS);
  const from = github.log.length;
  const toVerdict = await timed(() => playDebate(agents));
  const toViews = toVerdict + (await timed(() => until(() => github.log.some(({ method }) => method === "DELETE"))));
  await court.stop();

  const records = github.log.slice(from).filter(isWrite).slice(0, RECORDS);
  const stock = await postWithProbot(
    github,
    records.map(({ body = "" }) => JSON.parse(body).body),
  );
  const against = (ms: number) => `${digits(ms / 1000, 1)} s, ${digits(stock / ms, 1)}× faster`;
  return [
    {
      measure: "that debate, from creation to verdict",
      court: against(toVerdict),
      baseline: `${digits(stock / 1000, 1)} s: stock Probot`,
      target: { text: "at least 5× faster", met: stock / toVerdict >= 5 },
    },
    { measure: "until its board and labels are right too", court: against(toViews) },
  ];
};
