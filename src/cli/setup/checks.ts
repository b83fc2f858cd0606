import { COURT_LABEL } from "../../clerk/repo/debate-index.ts";
import { loadConfig } from "../../config/load.ts";
import { DEFAULT_CONFIG, type RepoConfig } from "../../config/parse.ts";
import type { ModelFailure } from "../../debate/events.ts";
import { orThrow } from "../../debate/refusal.ts";
import type { Installation } from "../../github/app.ts";
import { readQuota } from "../../github/grants.ts";
import type { Identity } from "../../github/identity.ts";
import type { Repo } from "../../github/repo.ts";
import { Caller } from "../../models/transport/caller.ts";
import { ModelError } from "../../models/transport/failure.ts";
import { type ModelOffer, routeTo } from "../../models/transport/offer.ts";
import { purseOf } from "../../models/transport/purse.ts";
import { requireAccountWrites, requireIssues, requireIssuesWrite } from "../../server/requirements.ts";
import { SetupError } from "../env/failure.ts";

/** A check says what it found, warns of something that Court can run without, or throws what stops it. */
export type Finding = string | { warning: string };

const EVENTS = ["issues", "issue_comment"];
/** About what one debate needs. */
const LOW_QUOTA = 100;
const PROBE = { prompt: { system: "This is a connection test.", user: "Reply with OK." }, tokens: 2_000, ms: 60_000 };

const MODEL_FIXES: Partial<Record<ModelFailure["reason"], string>> = {
  unauthorized: "refused the key. Correct COURT_MODEL_KEY, or the provider's own key variable",
  rejected: "rejected the request. Check the name in COURT_MODEL, and that COURT_MODEL_URL ends in /v1",
  rate_limited: "is over its rate limit. Check the account's quota",
};

export async function checkIssues(repo: Repo): Promise<Finding> {
  await requireIssues(repo);
  if ((await repo.info()).archived) throw new SetupError(`${repo.fullName} is archived. Unarchive it under Settings.`);
  return `on in ${repo.fullName}`;
}

export async function checkAccount(repo: Repo, identity: Identity): Promise<Finding> {
  await requireAccountWrites(repo, identity);
  await repo.issues.newest(1);
  return `${identity.login} can read issues. That the token may write them shows only at the first write`;
}

export function checkInstallation(installation: Installation): Finding {
  requireIssuesWrite(installation);
  const { permissions, events } = installation;
  const lacking = [
    ...EVENTS.filter((event) => !events.includes(event)).map((event) => `the event ${event} (for prompt answers)`),
    ...(permissions.contents ? [] : ["contents: read (for the config and exhibits)"]),
    ...(permissions.pull_requests === "write" ? [] : ["pull_requests: write (for debates on pull requests)"]),
  ];
  if (lacking.length === 0) return "the App can write issues";
  return { warning: `The App lacks ${lacking.join(", ")}. Add that on its settings page.` };
}

function configWarning(config: RepoConfig, installation?: Installation, offer?: ModelOffer): string | undefined {
  const unserved = offer && config.personas.find(({ model }) => model && !offer.models.includes(model));
  if (unserved) return `The persona ${unserved.name} names a model that is not offered. Add it to COURT_MODEL.`;
  if (config.rules.decisionsPath && installation && installation.permissions.contents !== "write") {
    return "decisions.path is set. Grant the App contents: write, or decision records are only posted as comments.";
  }
  return undefined;
}

export async function checkConfig(repo: Repo, installation?: Installation, offer?: ModelOffer): Promise<Finding> {
  const config = orThrow(await loadConfig(repo));
  const warning = configWarning(config, installation, offer);
  if (warning) return { warning };
  return config === DEFAULT_CONFIG ? "none found, so the defaults apply" : "valid";
}

export async function checkLabels(repo: Repo): Promise<Finding> {
  if ((await repo.labels.defined()).has(COURT_LABEL)) return `the label ${COURT_LABEL} exists`;
  return { warning: `The label ${COURT_LABEL} is missing. \`court serve\` creates it, and so does the first debate.` };
}

export async function checkQuota(repo: Repo): Promise<Finding> {
  const quota = await readQuota(repo.github);
  if (!quota) return "this server sets no limit";
  const left = `${quota.remaining} of ${quota.limit} requests left this hour`;
  if (quota.remaining >= LOW_QUOTA) return left;
  const until = new Date(quota.reset * 1000).toISOString().slice(11, 16);
  return { warning: `${left}. Wait until ${until} UTC, or give Court credentials that nothing else uses.` };
}

/** Makes one short call, since nothing else shows whether a key and a model's name are right. */
export async function checkModel(offer: ModelOffer, model: string): Promise<Finding> {
  const route = routeTo(offer, model);
  if ("fix" in route) throw new SetupError(`${route.variable} ${route.fix}.`);
  try {
    await new Caller(offer, purseOf(PROBE.tokens), AbortSignal.timeout(PROBE.ms)).ask(model, PROBE.prompt, (value) => ({
      value,
    }));
    return `${model} answers`;
  } catch (error) {
    const fix = error instanceof ModelError ? MODEL_FIXES[error.failure.reason] : undefined;
    throw new SetupError(`${model} ${fix ?? "did not answer. Check COURT_MODEL_URL and the network"}.`);
  }
}
