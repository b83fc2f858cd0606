import type { RequestListener } from "node:http";
import type { Logger } from "pino";
import { connectApp, requireInstallation } from "../env/connect.ts";
import type { AppCredentials } from "../env/credentials.ts";
import { type Environment, requireRepo } from "../env/environment.ts";
import { connectToken } from "../env/token-access.ts";
import type { Unattended } from "./health.ts";
import { Installations, type InstallationsOptions } from "./installations.ts";
import { requireAccountWrites, requireApp, requireIssues, requireIssuesWrite, requireLabel } from "./requirements.ts";
import { ServedRepo } from "./served-repo.ts";
import { courtApp, WEBHOOK_PATH } from "./webhooks.ts";

const POLL_SEC = 10;

/** An App sweeps only for lost webhooks. Under a minute, so that none is made up for later than that. */
const SWEEP_SEC = 50;

const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

/** The repos that one process serves. */
export interface ServedRepos {
  find(fullName: string | undefined): Promise<ServedRepo | undefined>;
  repos(): ServedRepo[];
  unattended(): Unattended[];
  stop(): Promise<void>;
  webhooks?: RequestListener;
  /** Resolves when every repo has been read, which may be well after the first is served. */
  allOpen: Promise<void>;
}

type Options = Omit<InstallationsOptions, "sweepSec">;

export async function asToken(environment: Environment, token: string, options: Options): Promise<ServedRepos> {
  const access = await connectToken(environment, token);
  await requireIssues(access.repo);
  await requireAccountWrites(access.repo, access.identity);
  const served = new ServedRepo({ ...options, ...access, sweepSec: environment.COURT_POLL_SEC ?? POLL_SEC });
  await served.open();
  await requireLabel(access.repo).catch(async (error: unknown) => {
    await served.stop();
    throw error;
  });
  const isOurs = (fullName: string): boolean =>
    access.repo.isNamed(fullName) || fullName.toLowerCase() === requireRepo(environment).toLowerCase();
  return {
    find: async (fullName) => (fullName === undefined || isOurs(fullName) ? served : undefined),
    repos: () => [served],
    unattended: () => served.unattended,
    stop: () => served.stop(),
    allOpen: Promise.resolve(),
  };
}

export async function asApp(
  environment: Environment,
  credentials: AppCredentials,
  options: Options,
  probotLog: Logger,
): Promise<ServedRepos> {
  const { COURT_REPO: home, COURT_POLL_SEC: sweepSec = SWEEP_SEC } = environment;
  const app = connectApp(environment, credentials, probotLog);
  const installations = new Installations(app, { ...options, sweepSec });
  await requireApp(app);
  if (home) {
    const installation = await requireInstallation(app, home);
    requireIssuesWrite(installation);
    const { clerk } = await installations.open({ installationId: installation.id, fullName: home });
    await requireIssues(clerk.context.repo).catch(async (error: unknown) => {
      await installations.stop();
      throw error;
    });
  }
  await app.probot.load(courtApp(installations));
  const middleware = await app.probot.getNodeMiddleware({ path: WEBHOOK_PATH });
  return {
    find: async (fullName = home) => (fullName ? installations.find(fullName) : undefined),
    repos: () => installations.repos,
    unattended: () => installations.unattended,
    stop: () => installations.stop(),
    webhooks: (request, response) => {
      // The signature can be checked only after the whole body is read, so its size must be known first.
      const length = Number(request.headers["content-length"]);
      if (request.method !== "POST") response.writeHead(405, { allow: "POST" }).end();
      else if (length <= MAX_WEBHOOK_BYTES) void middleware(request, response);
      else response.writeHead(length ? 413 : 411, { connection: "close" }).end();
    },
    allOpen: installations.openAll(),
  };
}
