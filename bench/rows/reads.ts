import { sleep } from "../../src/github/transport/time.ts";
import { PATIENT, playDebate, register, startDebate } from "../rig/agents.ts";
import { copier } from "../rig/copy.ts";
import { costsQuota, type GitHub, type Mode } from "../rig/github.ts";
import { HOUR_MS, MINUTE_MS, serveHere, simulate } from "../rig/simulation.ts";
import { digits, type Figure, type Row } from "../row.ts";

/** Plays debates in a Court that then stops. Returns their ids. */
async function leaveDebates(github: GitHub, mode: Mode, { finished = 0, running = 0 }) {
  const { call, stop } = await serveHere(github, mode, { COURT_LIMITS: "off" });
  const agents = await register(call, 3);
  const ids: string[] = [];
  while (ids.length < finished) ids.push(await playDebate(agents));
  while (ids.length < finished + running) ids.push(await startDebate(agents, { settings: PATIENT }));
  await sleep(MINUTE_MS);
  await stop();
  return ids;
}

/** Whether GitHub honours the ETag in a request, given the token that last read that URL. */
type EtagRule = (sameToken: boolean) => boolean;

function quotaWhileIdle(mode: Mode, honours: EtagRule) {
  return simulate(async (github) => {
    await leaveDebates(github, mode, { finished: 1, running: 1 });
    const { answer } = github;
    const lastTokens = new Map<string, string | null>();
    github.answer = (request) => {
      const token = request.headers.get("authorization");
      if (!honours(lastTokens.get(request.url) === token)) request.headers.delete("if-none-match");
      lastTokens.set(request.url, token);
      return answer(request);
    };
    const { stop } = await serveHere(github, mode);
    await sleep(MINUTE_MS);
    const seen = await github.during(() => sleep(HOUR_MS));
    await stop();
    const newTokens = seen.filter(({ path }) => path.endsWith("/access_tokens")).length;
    if (mode === "app" && newTokens === 0) throw new Error("The hour held no change of token");
    return seen.filter(costsQuota).length;
  });
}

export const idleHour: Row = async () => {
  const figures: Figure[] = [];
  for (const mode of ["token", "app"] as const) {
    const used = await quotaWhileIdle(mode, () => true);
    figures.push({
      measure: `quota used in an idle hour, ${mode === "app" ? "as an App" : "with a token"}`,
      court: String(used),
      baseline: `${digits(await quotaWhileIdle(mode, () => false))}: without ETags`,
      target: { text: "0", met: used === 0 },
    });
  }
  const used = await quotaWhileIdle("app", (sameToken) => sameToken);
  return [...figures, { measure: "as an App, if a new token voids its ETags", court: String(used) }];
};

export const startUp: Row = () =>
  simulate(async (github) => {
    const [first] = await leaveDebates(github, "app", { finished: 1 });
    // Under another title, so that no new debate reads a copy in looking for precedent.
    const copyTo = await copier(github, first, { withComments: false, title: "Settled long ago" });
    for (let copies = 0; copies < 1_989; copies += 1) await copyTo(github);
    await leaveDebates(github, "app", { finished: 10, running: 20 });

    const { length } = await github.during(async () => {
      const { call } = await serveHere(github);
      const { debates } = await call("list_debates", { status: "running" });
      if (debates.length !== 20) throw new Error(`Court found ${debates.length} running debates`);
      await sleep(10_000);
    });
    const measure = "requests to start with 20 running debates among 2,000 finished";
    return [{ measure, court: String(length), target: { text: "at most 80", met: length <= 80 } }];
  });

export const warmReads: Row = () =>
  simulate(async (github) => {
    const ids = await leaveDebates(github, "app", { finished: 10, running: 10 });
    const { call } = await serveHere(github);
    const readAll = async () => {
      await call("list_debates", {});
      for (const debate_id of ids) await call("get_debate", { debate_id });
      // A read may leave work behind that asks GitHub later.
      await sleep(10_000);
    };
    const cold = (await github.during(readAll)).length;
    const warm = (await github.during(readAll)).length;
    return [
      {
        measure: "requests for `list_debates` and 20 `get_debate`, warm",
        court: String(warm),
        baseline: `${cold}: just after a start`,
        target: { text: "0", met: warm === 0 },
      },
    ];
  });
