import { setTimeout as pause } from "node:timers/promises";
import { startMockModel } from "../../test/support/mock-model.ts";
import { generateFiles } from "../rig/big-repo.ts";
import { type GitHub, HOME, repoName, startGitHub } from "../rig/github.ts";
import { startCourt, until } from "../rig/process.ts";
import { digits, megabytes, type Row, times } from "../row.ts";

const HEARINGS = 10;
/** What this row counted on release 75afa44. */
const STEPS_BEFORE = 21;
const REPOS = 20;
/** About 40 MB. Few and large, so that the time goes on Court and not on packing archives. */
const FILES = { count: 200, repeats: 40 };
const SLOW_CALL_MS = 3_000;
const ENDS = /⚖️ Ruling|so nothing was started|\/court retry|no decision/;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const mayLookUp = ({ kind, system, text }) =>
  kind !== "verdict" && system.includes('"lookups"') && !text.includes("Give your finished answer now");

/** Asks for a hearing, and resolves to what Court wrote once it has ended, one way or another. */
async function hear(github: GitHub, repo: string, title: string, isAlive = () => true) {
  const { number } = await github.call("POST", `/repos/${repo}/issues`, { title, body: "" });
  const path = `/repos/${repo}/issues/${number}/comments`;
  await github.call("POST", path, { body: `/court debate ${title}?` });
  const written = () => github.log.flatMap((seen) => (seen.method === "POST" && seen.path === path ? seen.body : []));
  await until(() => !isAlive() || written().some((body) => ENDS.test(body)));
  return written().join("\n");
}

export const greedyHearings: Row = async () => {
  const paths = Object.keys(generateFiles(8));
  const model = await startMockModel({
    usage: null,
    async reply(request, usual) {
      await pause(200);
      if (mayLookUp(request)) return { lookups: paths.map((read) => ({ read })) };
      return request.kind === "framing" ? { ...usual, options: ["Keep", "Replace", "Wrap"] } : usual;
    },
  });
  const hearAtOnce = async (count: number, name: string) => {
    const github = await startGitHub({ files: generateFiles(100) });
    const court = await startCourt(github, { ...model.env, COURT_LIMITS: "off" });
    github.sendWebhooksTo(court.url);
    const heard = await Promise.all(
      times(count, async (index) => {
        const title = `${name} ${index} case`;
        const thread = await hear(github, HOME, title);
        const requests = model.requests.filter(({ text }) => text.includes(title));
        const turns = requests.filter(({ kind }) => kind === "turn");
        const openingSteps = turns.filter(
          ({ results, user }) => results.length === 1 && user.includes("This is round 1"),
        );
        return {
          hasRuling: thread.includes("⚖️ Ruling"),
          allLookedUp: openingSteps.length === 3,
          steps: requests.filter(({ results }) => results.length > 0).length,
          tokens: sum(requests.map(({ text }) => text.length / 3)),
        };
      }),
    );
    await court.stop();
    return heard;
  };
  const [alone] = await hearAtOnce(1, "Lone");
  const ten = await hearAtOnce(HEARINGS, "Crowded");
  const wasted = sum(ten.map(({ hasRuling, tokens }) => (hasRuling ? 0 : tokens)));
  const informed = ten.filter(({ hasRuling, allLookedUp }) => hasRuling && allLookedUp).length;
  return [
    {
      measure: "ten greedy hearings at once, default caps: tokens spent on those with no ruling",
      court: digits(wasted),
      target: { text: "none", met: wasted === 0 },
    },
    {
      measure: "rulings whose advocates each had a step of look-ups",
      court: String(informed),
      target: { text: "at least 6", met: informed >= 6 },
    },
    {
      measure: "steps of look-ups in one such hearing alone",
      court: String(alone.steps),
      baseline: `${STEPS_BEFORE}: with nothing reserved`,
      target: { text: "no fewer", met: alone.steps >= STEPS_BEFORE },
    },
  ];
};

export const manyRepos: Row = async () => {
  const files = Object.entries(generateFiles(FILES.count)).map(([path, text]) => [path, text.repeat(FILES.repeats)]);
  const github = await startGitHub({ installations: REPOS, files: Object.fromEntries(files) });
  const model = await startMockModel({
    async reply(request, usual) {
      await pause(SLOW_CALL_MS);
      return mayLookUp(request) && request.results.length === 0 ? { lookups: [{ search: "reconcileLedger" }] } : usual;
    },
  });
  const court = await startCourt(github, { ...model.env, NODE_OPTIONS: "--max-old-space-size=512" });
  github.sendWebhooksTo(court.url);
  const threads = await Promise.all(times(REPOS, (index) => hear(github, repoName(index), "Keep it", court.isAlive)));
  const rulings = threads.filter((thread) => thread.includes("⚖️ Ruling")).length;
  const archives = github.log.filter(({ path }) => path.includes("/tarball")).length;
  return [
    {
      measure: "rulings in twenty repositories of 40 MB, with a slow model and a heap of 512 MB",
      court: String(rulings),
      target: { text: `all ${REPOS}`, met: rulings === REPOS },
    },
    {
      measure: "peak resident memory; archives fetched",
      court: court.isAlive() ? `${megabytes((await court.usage()).peakRss)}; ${archives}` : "it died",
    },
  ];
};
