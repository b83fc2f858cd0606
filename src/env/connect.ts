import { randomUUID } from "node:crypto";
import type { Logger } from "pino";
import { Clerk } from "../clerk/clerk.ts";
import type { RepoContext } from "../clerk/repo/context.ts";
import type { PlacePorts } from "../clerk/repo/ports.ts";
import { GitHubApp, type Installation } from "../github/app.ts";
import { ACTIONS_BOT } from "../github/identity.ts";
import { Repo } from "../github/repo.ts";
import { type AppCredentials, readCredentials } from "./credentials.ts";
import { type Environment, hasLimits, loadEnvironment, requireRepo } from "./environment.ts";
import { SetupError } from "./failure.ts";
import { createLog } from "./log.ts";
import { connectToken } from "./token-access.ts";
import { personalToken } from "./variables.ts";

export function connectApp(environment: Environment, credentials: AppCredentials, log: Logger): GitHubApp {
  // With no secret Probot would fall back to a well-known one. A random one matches no delivery.
  const { webhookSecret = randomUUID() } = credentials;
  const { GITHUB_API_URL: baseUrl } = environment;
  return new GitHubApp({ ...credentials, webhookSecret, baseUrl, limits: hasLimits(environment), log });
}

export async function requireInstallation(app: GitHubApp, fullName: string): Promise<Installation> {
  const installation = await app.installationOf(fullName);
  if (!installation || installation.suspended_at) {
    throw new SetupError(`The App is not installed on ${fullName}. Install it there, or correct COURT_REPO.`);
  }
  return installation;
}

/** `COURT_REPO` for one command, with the credentials of `serve`. Nothing is read until it is asked for. */
export async function visitRepo(as: "teammate" | "operator", ports?: PlacePorts): Promise<RepoContext> {
  const environment = await loadEnvironment();
  const log = createLog(environment.LOG_LEVEL);
  const { variables } = environment;
  // A teammate reads with their own token, and has to see the debates that the Action held.
  const isTeammate = as === "teammate";
  const ownToken = isTeammate && personalToken(variables);
  const credentials = readCredentials(ownToken ? { ...variables, GITHUB_TOKEN: ownToken } : variables);
  const bots = isTeammate ? [ACTIONS_BOT.login] : [];
  const options = { log, ports, limits: hasLimits(environment), resident: false };
  if ("token" in credentials)
    return new Clerk({ ...options, bots, ...(await connectToken(environment, credentials.token)) }).context;

  const fullName = requireRepo(environment);
  const app = connectApp(environment, credentials, log);
  const installation = await requireInstallation(app, fullName);
  const github = app.connect(installation.id);
  return new Clerk({ ...options, repo: new Repo(github, fullName), identity: await app.identity(github) }).context;
}
