import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { sleep } from "../../src/github/transport/time.ts";
import { startLocalGitHub } from "../../src/local-github/server.ts";
import { WEBHOOK_PATH } from "../../src/server/webhooks.ts";
import { times } from "../row.ts";

export const LATENCY_MS = 100;
export const repoName = (index: number) => `owner-${index}/debates`;
export const HOME = repoName(0);

const WEBHOOK_SECRET = "bench";
const LABELS = [
  ...["court", "court:agents", "court:open", "court:running", "court:moderating", "court:concluded"],
  ...["court:votes-split", "court:votes-unanimous", "court:consensus"],
  ...[1, 2, 3].flatMap((number) => [`court:round-${number}`, `court:turn-${number}`]),
];

export type Mode = "app" | "token";

/** A request as GitHub saw it. */
export interface Seen {
  at: number;
  method: string;
  path: string;
  body?: string;
  status: number;
}

export const isWrite = ({ method, path }: Seen) => method !== "GET" && path.startsWith("/repos/");
/** A 304 is free, and what an App asks with its JWT is not charged to the installation. */
export const costsQuota = ({ status, path }: Seen) => status !== 304 && !path.startsWith("/app");

/** The embedded GitHub, one repo to an installation, behind a front that delays and logs what Court asks of it. */
export async function startGitHub({ installations = 1, latencyMs = 0, files = {} } = {}) {
  const repos = times(installations, (index) => ({
    owner: `owner-${index}`,
    name: "debates",
    installationId: index + 1,
    files,
  }));
  const local = await startLocalGitHub({ repos });
  const log: Seen[] = [];

  const answer = async (request: Request) => {
    const { pathname: path, search } = new URL(request.url);
    const { method } = request;
    const body = (await request.text()) || undefined;
    const headers = new Headers(request.headers);
    headers.delete("host");
    if (latencyMs > 0) await sleep(latencyMs);
    const response = await local.fetch(new Request(local.url + path + search, { method, headers, body }));
    log.push({ at: Date.now(), method, path, body, status: response.status });
    return response;
  };
  const front = createServer(
    { keepAliveTimeout: 60_000 },
    getRequestListener(answer, { overrideGlobalObjects: false }),
  );
  await once(front.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(front.address() as AddressInfo).port}`;

  /** For setting the scene: neither delayed nor logged. */
  const call = async (method: string, path: string, body?: object, token = local.tokenFor("maintainer")) => {
    const headers = { authorization: `token ${token}` };
    const response = await local.fetch(new Request(local.url + path, { method, headers, body: JSON.stringify(body) }));
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
    return JSON.parse(await response.text());
  };
  for (const name of LABELS) await call("POST", `/repos/${HOME}/labels`, { name });

  return {
    url,
    local,
    log,
    answer,
    call,
    /** What Court asked while `work` ran. */
    async during(work: () => Promise<unknown>) {
      const from = log.length;
      await work();
      return log.slice(from);
    },
    sendWebhooksTo: (court: string) => local.setWebhook({ url: court + WEBHOOK_PATH, secret: WEBHOOK_SECRET }),
    /** The environment of `court serve`. Its limits are on, as they are by default. */
    variables: (mode: Mode = "app") => ({
      PORT: "0",
      GITHUB_API_URL: url,
      COURT_REPO: HOME,
      COURT_REGISTRATION: "open",
      ...(mode === "app"
        ? { APP_ID: String(local.app.id), PRIVATE_KEY: local.app.privateKey, WEBHOOK_SECRET }
        : { GITHUB_TOKEN: local.tokenFor("maintainer") }),
    }),
  };
}

export type GitHub = Awaited<ReturnType<typeof startGitHub>>;
