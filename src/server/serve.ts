import { refusingFaults } from "../api/failures.ts";
import { createBridge } from "../bridge/http/server.ts";
import type { ClerkOptions } from "../clerk/clerk.ts";
import { type Credentials, readCredentials } from "../env/credentials.ts";
import { type Environment, hasLimits } from "../env/environment.ts";
import { createLog } from "../env/log.ts";
import { requireNoOwnNotes } from "../env/own-notes.ts";
import { offerProblems } from "../models/transport/offer.ts";
import { Health } from "./health.ts";
import { listen, type Port } from "./listen.ts";
import { asApp, asToken, type ServedRepos } from "./repos.ts";
import { requireWebhookSecret } from "./requirements.ts";
import { WEBHOOK_PATH } from "./webhooks.ts";

export interface Server extends Pick<ServedRepos, "repos" | "allOpen"> {
  url: string;
  stop(): Promise<void>;
}

interface LocalParts extends Pick<ClerkOptions, "ports" | "records"> {
  /** Answers whatever the bridge does not. */
  page?: (request: Request) => Response | Promise<Response>;
}

/** The clerk and the bridge on a port that is already open. */
export async function serveOn(
  port: Port,
  environment: Environment,
  credentials: Credentials,
  { page, ports, records }: LocalParts = {},
): Promise<Server> {
  const { models, COURT_REGISTRATION: registration = "approval", COURT_URL: publicUrl } = environment;
  const log = createLog(environment.LOG_LEVEL);
  for (const problem of models ? offerProblems(models.offer) : []) log.warn(problem);
  const health = new Health(log);
  const options = { log: health, models, ports, records, registration, limits: hasLimits(environment) };
  const served = await ("token" in credentials
    ? asToken(environment, credentials.token, options)
    : asApp(environment, credentials, options, log));

  let ready = true;
  const bridge = createBridge({
    find: (fullName) => refusingFaults(() => served.find(fullName)),
    registration,
    limits: options.limits,
    trustProxy: environment.COURT_TRUST_PROXY,
    loopback: port.loopback,
    publicUrl,
    ready: () => ready,
    health: () => health.report(served.unattended(), port.loopback && !publicUrl),
    log: health,
    fallback: page,
  });
  port.handle((request, response) => {
    const isWebhook = request.url?.split("?")[0] === WEBHOOK_PATH;
    ((isWebhook && served.webhooks) || bridge.listener)(request, response);
  });
  const stop = async (): Promise<void> => {
    ready = false;
    bridge.drain();
    await served.stop();
    await port.close();
  };
  return { url: port.url, repos: served.repos, allOpen: served.allOpen, stop };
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
  if (environment.models) requireNoOwnNotes(environment.models.offer);
  if ("appId" in credentials) requireWebhookSecret(credentials);
  return onPort(environment, (port) => serveOn(port, environment, credentials));
}
