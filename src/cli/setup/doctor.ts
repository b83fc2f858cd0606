import type { GitHubApp, Installation } from "../../github/app.ts";
import { Repo } from "../../github/repo.ts";
import { requireApp, requireWebhookSecret } from "../../server/requirements.ts";
import { connectApp, notInstalled } from "../env/connect.ts";
import { readCredentials } from "../env/credentials.ts";
import { type Environment, readEnvironment } from "../env/environment.ts";
import { describeFailure, SetupError } from "../env/failure.ts";
import { createLog } from "../env/log.ts";
import { print } from "../env/output.ts";
import { connectToken } from "../env/token-access.ts";
import { loadVariables } from "../env/variables.ts";
import * as checks from "./checks.ts";

interface Target {
  repo: Repo;
  installation?: Installation;
  checkPermissions(): checks.Finding | Promise<checks.Finding>;
}

/** Without `COURT_REPO`, so many of an App's repos are checked. */
const MOST_REPOS = 10;

async function installedRepos(app: GitHubApp, home: string | undefined): Promise<[Installation, string][]> {
  if (home) {
    const installation = await app.installationOf(home);
    if (!installation || installation.suspended_at) throw notInstalled(home);
    return [[installation, home]];
  }
  const found: [Installation, string][] = [];
  for (const installation of await app.installations()) {
    if (found.length >= MOST_REPOS) break;
    for (const { fullName } of await app.repositories(installation.id)) found.push([installation, fullName]);
  }
  if (found.length === 0) throw new SetupError("The App is on no repo. Install it from its settings page.");
  return found.slice(0, MOST_REPOS);
}

/** Reports one line for each check, and writes nothing to GitHub. Returns whether Court can run. */
export async function examine(environment: Environment, report: (line: string) => void): Promise<boolean> {
  let healthy = true;
  const check = async (topic: string, run: () => checks.Finding | Promise<checks.Finding>): Promise<boolean> => {
    try {
      const found = await run();
      report(typeof found === "string" ? `ok    ${topic}: ${found}` : `warn  ${topic}: ${found.warning}`);
      return true;
    } catch (error) {
      report(`FAIL  ${topic}: ${describeFailure(error)}`);
      healthy = false;
      return false;
    }
  };

  const targets: Target[] = [];
  await check("credentials", async () => {
    const credentials = readCredentials(environment.variables);
    if ("token" in credentials) {
      const { repo, identity } = await connectToken(environment, credentials.token);
      targets.push({ repo, checkPermissions: () => checks.checkAccount(repo, identity) });
      return `a token of ${identity.login}`;
    }
    const app = connectApp(environment, credentials, createLog(environment.LOG_LEVEL));
    const slug = await requireApp(app);
    for (const [installation, fullName] of await installedRepos(app, environment.COURT_REPO)) {
      const repo = new Repo(app.connect(installation.id), fullName);
      targets.push({ repo, installation, checkPermissions: () => checks.checkInstallation(installation) });
    }
    requireWebhookSecret(credentials);
    return `the App ${slug}`;
  });

  const offer = environment.models?.offer;
  for (const { repo, installation, checkPermissions } of targets) {
    if (!(await check("issues", () => checks.checkIssues(repo)))) continue;
    await check("permissions", checkPermissions);
    await check("config", () => checks.checkConfig(repo, installation, offer));
    await check("labels", () => checks.checkLabels(repo));
    await check("quota", () => checks.checkQuota(repo));
  }
  if (!offer) await check("model", () => "none. People and agents can hold every seat; COURT_MODEL adds house models");
  else for (const model of offer.models) await check("model", () => checks.checkModel(offer, model));
  return healthy;
}

export async function runDoctor(): Promise<void> {
  process.exitCode = (await examine(readEnvironment(loadVariables()), print)) ? 0 : 1;
}
