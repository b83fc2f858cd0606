import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { GitHub } from "./github.ts";
import { mcpCaller, send } from "./http.ts";

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Children run here, so that none reads the checkout's `.env`. */
export const EMPTY_FOLDER = mkdtempSync(join(tmpdir(), "court-bench-"));
process.on("exit", () => rmSync(EMPTY_FOLDER, { recursive: true }));

export interface Usage {
  cpuMs: number;
  requests: number;
  heap: number;
  peakRss: number;
}

export async function until(holds: () => boolean | Promise<boolean>) {
  while (!(await holds())) await pause(50);
}

/** Longer than the clerk waits before it writes a board. */
const QUIET_MS = 2_500;

export async function untilQuiet({ log }: GitHub) {
  await pause(QUIET_MS);
  await until(() => Date.now() > (log.at(-1)?.at ?? 0) + QUIET_MS);
}

/** A server in a process of its own, on plain Node, with the probe as its only addition. */
export async function startServer(script: string, args: string[] = [], env = {}) {
  const execArgv = ["--expose-gc", "--import", new URL("../servers/probe.mjs", import.meta.url).href];
  const child = fork(inProject(script), args, {
    env,
    execArgv,
    cwd: EMPTY_FOLDER,
    stdio: ["ignore", "ignore", 2, "ipc"],
  });
  const [port] = await once(child, "message");
  const url = `http://127.0.0.1:${port}`;
  const ask = async (what: string): Promise<Usage> => {
    child.send(what);
    return (await once(child, "message"))[0];
  };
  return {
    url,
    call: mcpCaller(url),
    isAlive: () => child.connected,
    usage: () => ask("usage"),
    usageAfterGc: () => ask("gc"),
    async stop() {
      child.disconnect();
      await once(child, "exit");
    },
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/** The built `court serve`, as an App. */
export async function startCourt(github: GitHub, more = {}) {
  const server = await startServer("dist/cli/main.js", ["serve"], { ...github.variables(), ...more });
  await until(() => send("GET", `${server.url}/healthz`, {}).then(Boolean, () => false));
  return server;
}
