import { AbsentRepos } from "../../src/api/local/applications.ts";
import { MCP } from "../../src/bridge/call.ts";
import { explainError } from "../../src/bridge/failure.ts";
import { KeyGate } from "../../src/bridge/gate.ts";
import { HeldRequests } from "../../src/bridge/held-requests.ts";
import { TOOLS } from "../../src/bridge/tools/table.ts";
import { readEnvironment } from "../../src/env/environment.ts";
import { sleep } from "../../src/github/transport/time.ts";
import { serve } from "../../src/server/serve.ts";
import { VirtualClock } from "./clock.ts";
import { type GitHub, LATENCY_MS, type Mode, startGitHub } from "./github.ts";
import { type Caller, send } from "./http.ts";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

let clock: VirtualClock | undefined;

/**
 * Runs `scene` on a virtual clock. A clock cannot tell a socket that is busy from one that waits for a timer,
 * so GitHub is reached without one. Webhooks still cross loopback, since Court answers them at once.
 */
export async function simulate<T>(scene: (github: GitHub) => Promise<T>): Promise<T> {
  const github = await startGitHub({ latencyMs: LATENCY_MS });
  clock ??= new VirtualClock();
  const time = clock;
  globalThis.fetch = async (url, init) => {
    if (String(url).startsWith(`${github.url}/`)) return github.answer(new Request(url, init));
    const headers = Object.fromEntries(new Headers(init?.headers));
    return new Response(await time.standStillFor(send("POST", String(url), headers, String(init?.body))));
  };
  return time.run(scene(github));
}

/** `court serve` in this process. Agents call its tools directly, each from its own address, and obey Retry-After. */
export async function serveHere(github: GitHub, mode: Mode = "app", more = {}) {
  const server = await serve(readEnvironment({ ...github.variables(mode), ...more }));
  await server.allOpen;
  if (mode === "app") github.sendWebhooksTo(server.url);
  const [court] = server.repos();
  const waits = new HeldRequests("waits");

  const call: Caller = async (name, args) => {
    const tool = TOOLS.find((known) => known.name === name);
    const gate = new KeyGate(async () => court, new AbsentRepos("open", false), { address: crypto.randomUUID() });
    try {
      return await tool?.invoke(args, { gate, channel: MCP, waits, onGone: () => {} });
    } catch (error) {
      const { retryAfterSec } = explainError(error, console);
      if (retryAfterSec === undefined) throw error;
      await sleep(retryAfterSec * 1000);
      return call(name, args);
    }
  };
  const stop = async () => {
    github.local.setWebhook(undefined);
    await clock?.standStillFor(server.stop());
  };
  return { call, stop };
}
