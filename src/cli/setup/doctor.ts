import { existsSync } from "node:fs";
import { join } from "node:path";
import { openCheckout } from "../../checkout/checkout.ts";
import { variablesIn } from "../../checkout/variables.ts";
import { CONFIG_PATHS } from "../../config/load.ts";
import { connectApp, requireInstallation } from "../../env/connect.ts";
import { readCredentials } from "../../env/credentials.ts";
import { type Environment, loadEnvironment, readEnvironment } from "../../env/environment.ts";
import { describeFailure, SetupError } from "../../env/failure.ts";
import { createLog } from "../../env/log.ts";
import { print } from "../../env/output.ts";
import { connectToken } from "../../env/token-access.ts";
import { loadVariables, type Variables } from "../../env/variables.ts";
import type { GitHubApp, Installation } from "../../github/app.ts";
import { isBot } from "../../github/identity.ts";
import { Repo } from "../../github/repo.ts";
import { requireApp, requireWebhookSecret } from "../../server/requirements.ts";
import {
  checkCopy,
  checkWorkflow,
  configIn,
  filesIn,
  modelInWorkflow,
  runsInWorkflow,
  usesOwnCopy,
} from "./checkout-checks.ts";
import * as checks from "./checks.ts";
import { checkoutRoot } from "./files.ts";
import { checkCaps, checkGit } from "./hearing-checks.ts";
import { checkSandbox } from "./sandbox-check.ts";
import { WORKFLOW_PATH } from "./workflow.ts";

interface Target {
  repo: Repo;
  installation?: Installation;
  checkPermissions(): checks.Finding | Promise<checks.Finding>;
}

/** Without `COURT_REPO`, so many of an App's repos are checked. */
const MOST_REPOS = 10;
const NO_MODEL = "none. People and agents can hold every seat; COURT_MODEL adds house models";
const CREDENTIALS_IN_ACTION = "the Action needs none. Set GITHUB_TOKEN and COURT_REPO to check the repo too";

const NO_CREDENTIALS =
  "`court ask` and `court local` need none. For `court serve`, run `court init --app`, or set GITHUB_TOKEN and COURT_REPO";
const NO_MODEL_TO_ASK = "None is set. Set COURT_MODEL, or give `court ask` one with --model.";
/** Not GITHUB_TOKEN, which many shells have, and which `court ask` and `court publish` use too. */
const SERVE_VARIABLES = ["APP_ID", "PRIVATE_KEY", "PRIVATE_KEY_PATH", "WEBHOOK_SECRET", "COURT_REPO"];

/** Nothing here has been set up for GitHub. */
function usesOnlyLocal(root: string, variables: Variables): boolean {
  return !existsSync(join(root, WORKFLOW_PATH)) && !SERVE_VARIABLES.some((name) => variables[name]);
}

async function installedRepos(app: GitHubApp, home: string | undefined): Promise<[Installation, string][]> {
  if (home) return [[await requireInstallation(app, home), home]];
  const found: [Installation, string][] = [];
  for (const installation of await app.installations()) {
    if (found.length >= MOST_REPOS) break;
    for (const { fullName } of await app.repositories(installation.id)) found.push([installation, fullName]);
  }
  if (found.length === 0) throw new SetupError("The App is on no repo. Install it from its settings page.");
  return found.slice(0, MOST_REPOS);
}

type Found = checks.Finding | undefined;
/** Runs one check and reports it, if it has anything to say. False if it failed. */
type Check = (topic: string, run: () => Found | Promise<Found>) => Promise<boolean>;

/** Returns the repos that the credentials open. */
async function checkCredentials(environment: Environment, check: Check): Promise<Target[]> {
  const targets: Target[] = [];
  const further = new Map<string, Parameters<Check>[1]>();
  await check("credentials", async () => {
    const credentials = readCredentials(environment.variables);
    const { COURT_URL: url, GITHUB_API_URL: apiUrl } = environment;
    further.set("clock", () => checks.checkClock(apiUrl));
    if ("token" in credentials) {
      const { token } = credentials;
      const { repo, identity } = await connectToken(environment, token);
      targets.push({ repo, checkPermissions: () => checks.checkAccount(repo, identity) });
      if (!isBot(identity)) further.set("token", () => checks.checkPersonalToken(repo, identity, token));
      return `a token of ${identity.login}`;
    }
    if (url) further.set("webhook", () => checks.checkWebhook(url));
    const app = connectApp(environment, credentials, createLog(environment.LOG_LEVEL));
    const slug = await requireApp(app);
    for (const [installation, fullName] of await installedRepos(app, environment.COURT_REPO)) {
      const repo = new Repo(app.connect(installation.id), fullName);
      targets.push({ repo, installation, checkPermissions: () => checks.checkInstallation(installation) });
    }
    requireWebhookSecret(credentials);
    return `the App ${slug}`;
  });
  for (const [topic, run] of further) await check(topic, run);
  return targets;
}

/** Reports one line for each check, and writes nothing to GitHub. Returns whether Court can run. */
export async function examine(
  environment: Environment,
  root: string,
  report: (line: string) => void,
): Promise<boolean> {
  let healthy = true;
  const check: Check = async (topic, run) => {
    try {
      const found = await run();
      if (found) report(typeof found === "string" ? `ok    ${topic}: ${found}` : `warn  ${topic}: ${found.warning}`);
      return true;
    } catch (error) {
      report(`FAIL  ${topic}: ${describeFailure(error)}`);
      healthy = false;
      return false;
    }
  };

  const hasWorkflow = existsSync(join(root, WORKFLOW_PATH));
  const canRun = hasWorkflow && (await check("workflow", () => checkWorkflow(root)));
  if (canRun && usesOwnCopy(root)) await check("action", () => checkCopy(root));
  // A workflow brings its own token. One that is merely in the shell, with no repo named, is for something else.
  const isForAction = hasWorkflow && !environment.variables.APP_ID && !environment.COURT_REPO;
  if (isForAction) await check("credentials", () => CREDENTIALS_IN_ACTION);
  const isOnlyLocal = usesOnlyLocal(root, environment.variables);
  if (isOnlyLocal) await check("credentials", () => NO_CREDENTIALS);
  const targets = isForAction || isOnlyLocal ? [] : await checkCredentials(environment, check);

  const offer = environment.models?.offer;
  if (targets.length === 0 && CONFIG_PATHS.some((path) => existsSync(join(root, path)))) {
    await check("config", () => checks.checkConfig(filesIn(root), undefined, offer));
  }
  for (const { repo, installation, checkPermissions } of targets) {
    if (!(await check("issues", () => checks.checkIssues(repo)))) continue;
    await check("permissions", checkPermissions);
    await check("config", () => checks.checkConfig(repo, installation, offer));
    await check("labels", () => checks.checkLabels(repo));
    await check("quota", () => checks.checkQuota(repo));
  }
  await check("git", () => checkGit(root, isOnlyLocal));
  await check("tokens", async () => checkCaps(environment, await configIn(root), isOnlyLocal));
  if (canRun) await check("runs", () => runsInWorkflow(root));
  await check("runs", () => checkSandbox(root, environment.variables));
  const usesAction = hasWorkflow && !environment.variables.APP_ID;
  const noModel = isOnlyLocal ? { warning: NO_MODEL_TO_ASK } : usesAction ? modelInWorkflow(root) : NO_MODEL;
  if (!offer) await check("model", () => noModel);
  else for (const model of offer.models) await check("model", () => checks.checkModel(offer, model));
  return healthy;
}

/** Where only `court ask` is used, the variables are read as it reads them. */
async function environmentAt(root: string): Promise<Environment> {
  // What is wrong with git or the checkout has a check of its own.
  const checkout = usesOnlyLocal(root, loadVariables()) && (await openCheckout(root).catch(() => undefined));
  return checkout ? readEnvironment(await variablesIn(checkout)) : loadEnvironment();
}

export async function runDoctor(): Promise<void> {
  const root = checkoutRoot(process.cwd());
  process.exitCode = (await examine(await environmentAt(root), root, print)) ? 0 : 1;
}
