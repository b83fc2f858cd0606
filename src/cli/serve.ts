import type { RequestListener } from "node:http";
import type { Logger } from "pino";
import { createBridge } from "../bridge/http.ts";
import { Circuit, type CircuitOptions } from "../clerk/circuit.ts";
import { Court } from "../clerk/court.ts";
import { refusingFaults } from "../clerk/refusals.ts";
import { offerProblems } from "../models/offer.ts";
import { courtApp, WEBHOOK_PATH } from "../webhooks/app.ts";
import { connectApp, notInstalled } from "./connect.ts";
import { type AppCredentials, type Credentials, readCredentials } from "./credentials.ts";
import { type Environment, hasLimits, requireRepo } from "./environment.ts";
import { listen, type Port } from "./listen.ts";
import { createLog } from "./log.ts";
import {
  requireAccountWrites,
  requireApp,
  requireIssues,
  requireIssuesWrite,
  requireLabel,
  requireWebhookSecret,
} from "./requirements.ts";
import { connectToken } from "./token-access.ts";

const POLL_SEC = 10;
/** An App sweeps only for lost webhooks. Under a minute, so that a revoked key stops within one. */
const SWEEP_SEC = 50;
const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

/** The repos that one process serves. */
interface Jurisdiction {
  find(fullName: string | undefined): Promise<Court | undefined>;
  courts(): Court[];
  stop(): Promise<void>;
  webhooks?: RequestListener;
  /** Resolves when every repo has been read, which may be well after the first is served. */
  allOpen: Promise<void>;
}

export interface Server extends Pick<Jurisdiction, "courts" | "allOpen"> {
  url: string;
  stop(): Promise<void>;
}

type Options = Omit<CircuitOptions, "sweepSec"> & { log: Logger };

async function asToken(environment: Environment, token: string, options: Options): Promise<Jurisdiction> {
  const access = await connectToken(environment, token);
  await requireIssues(access.repo);
  await requireAccountWrites(access.repo, access.identity);
  const court = new Court({ ...options, ...access, sweepSec: environment.COURT_POLL_SEC ?? POLL_SEC });
  await court.open();
  await requireLabel(access.repo).catch(async (error: unknown) => {
    await court.stop();
    throw error;
  });
  const isOurs = (fullName: string): boolean =>
    access.repo.isNamed(fullName) || fullName.toLowerCase() === requireRepo(environment).toLowerCase();
  return {
    find: async (fullName) => (fullName === undefined || isOurs(fullName) ? court : undefined),
    courts: () => [court],
    stop: () => court.stop(),
    allOpen: Promise.resolve(),
  };
}

async function asApp(environment: Environment, credentials: AppCredentials, options: Options): Promise<Jurisdiction> {
  const { COURT_REPO: home, COURT_POLL_SEC: sweepSec = SWEEP_SEC } = environment;
  const app = connectApp(environment, credentials, options.log);
  const circuit = new Circuit(app, { ...options, sweepSec });
  await requireApp(app);
  if (home) {
    const installation = await app.installationOf(home);
    if (!installation || installation.suspended_at) throw notInstalled(home);
    requireIssuesWrite(installation);
    const { clerk } = await circuit.open({ installationId: installation.id, fullName: home });
    await requireIssues(clerk.context.repo).catch(async (error: unknown) => {
      await circuit.stop();
      throw error;
    });
  }
  await app.probot.load(courtApp(circuit));
  const middleware = await app.probot.getNodeMiddleware({ path: WEBHOOK_PATH });
  return {
    find: async (fullName = home) => (fullName ? circuit.find(fullName) : undefined),
    courts: () => circuit.courts,
    stop: () => circuit.stop(),
    webhooks: (request, response) => {
      // The signature can be checked only after the whole body is read, so its size must be known first.
      const length = Number(request.headers["content-length"]);
      if (request.method !== "POST") response.writeHead(405, { allow: "POST" }).end();
      else if (length <= MAX_WEBHOOK_BYTES) void middleware(request, response);
      else response.writeHead(length ? 413 : 411, { connection: "close" }).end();
    },
    allOpen: circuit
      .openAll()
      .catch((error: Error) => options.log.warn(`Could not list installations: ${error.message}`)),
  };
}

/** The clerk and the bridge on a port that is already open. `page` answers whatever the bridge does not. */
export async function serveOn(
  port: Port,
  environment: Environment,
  credentials: Credentials,
  page?: (request: Request) => Response | Promise<Response>,
): Promise<Server> {
  const { models, COURT_REGISTRATION: registration = "approval", COURT_URL: publicUrl } = environment;
  const log = createLog(environment.LOG_LEVEL);
  for (const problem of models ? offerProblems(models.offer) : []) log.warn(problem);
  const options = { log, models, registration, limits: hasLimits(environment) };
  const jurisdiction = await ("token" in credentials
    ? asToken(environment, credentials.token, options)
    : asApp(environment, credentials, options));

  let ready = true;
  const bridge = createBridge({
    find: (fullName) => refusingFaults(() => jurisdiction.find(fullName)),
    limits: options.limits,
    trustProxy: environment.COURT_TRUST_PROXY,
    loopback: port.loopback,
    allowedHosts: publicUrl ? [new URL(publicUrl).host] : undefined,
    publicUrl,
    ready: () => ready,
    log,
    fallback: page,
  });
  port.handle((request, response) => {
    const isWebhook = request.url?.split("?")[0] === WEBHOOK_PATH;
    ((isWebhook && jurisdiction.webhooks) || bridge.listener)(request, response);
  });
  const stop = async (): Promise<void> => {
    ready = false;
    bridge.drain();
    await jurisdiction.stop();
    await port.close();
  };
  return { url: port.url, courts: jurisdiction.courts, allOpen: jurisdiction.allOpen, stop };
}

/** Gives the port back if `start` fails. */
export async function onPort<T>({ HOST, PORT }: Environment, start: (port: Port) => Promise<T>): Promise<T> {
  const port = await listen(HOST, PORT);
  return start(port).catch(async (error: unknown) => {
    await port.close();
    throw error;
  });
}

export async function serve(environment: Environment): Promise<Server> {
  const credentials = readCredentials(environment.variables);
  if ("appId" in credentials) requireWebhookSecret(credentials);
  return onPort(environment, (port) => serveOn(port, environment, credentials));
}
