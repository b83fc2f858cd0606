import { type Files, loadConfig } from "../../config/load.ts";
import { DEFAULT_CONFIG, type RepoConfig } from "../../config/parse.ts";
import { orThrow } from "../../debate/refusal.ts";
import { SetupError } from "../../env/failure.ts";
import type { Installation } from "../../github/app.ts";
import type { Identity } from "../../github/identity.ts";
import { readGitHubTime, readQuota } from "../../github/probes.ts";
import type { Repo } from "../../github/repo.ts";
import type { Prompt } from "../../models/prompt.ts";
import { Caller } from "../../models/transport/caller.ts";
import { ModelError } from "../../models/transport/failure.ts";
import { adviceIn, type ModelOffer, routeTo } from "../../models/transport/offer.ts";
import { firstLimits } from "../../models/transport/server-limits.ts";
import { accountWith } from "../../models/transport/token-account.ts";
import { requireAccountWrites, requireIssues, requireIssuesWrite } from "../../server/requirements.ts";
import { WEBHOOK_PATH } from "../../server/webhooks.ts";
import { COURT_LABEL } from "../../store/store.ts";
import { isOnLocalhost } from "./localhost.ts";

/** A check says what it found, warns of something that Court can run without, or throws what stops it. */
export type Finding = string | { warning: string };

const EVENTS = ["issues", "issue_comment"];
/** About what one debate needs. */
const LOW_QUOTA = 100;
/** GitHub's `Date` has whole seconds, and takes a moment to arrive. */
const CLOCK_TOLERANCE_SEC = 5;
/** It has the parts of an advocate's request after a step of look-ups, so that a server objects to the same things. */
const PROBE: Prompt = {
  system: "This is a connection test.",
  user: "Reply with OK.",
  later: ["OK", "Once more: reply with OK."],
  recurs: true,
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

/** What GitHub does not say of a person's token until it is too late. */
export function checkPersonalToken(repo: Repo, { login }: Identity, token: string): Finding {
  const { owner } = repo.at;
  const unnotified = `GitHub does not notify ${login} of Court's comments, since they are that account's own. If ${login} takes part in debates, give Court an account of its own.`;
  if (!token.startsWith("github_pat_") || owner.toLowerCase() === login.toLowerCase()) return { warning: unnotified };
  return {
    warning: `A fine-grained token can write here only if ${owner} is an organisation and ${login} is a member. An outside collaborator needs a classic token. ${unnotified}`,
  };
}

export function checkWebhook(url: string): Finding {
  if (!isOnLocalhost(url)) return `GitHub should deliver to ${url}${WEBHOOK_PATH}`;
  return {
    warning:
      "GitHub cannot deliver to localhost, so comments wait for the next poll. Set COURT_URL to a public address.",
  };
}

export async function checkClock(apiUrl: string): Promise<Finding> {
  const theirs = await readGitHubTime(apiUrl);
  if (theirs === undefined) return { warning: "GitHub did not tell its time, so this machine's was not checked." };
  const aheadSec = Math.trunc((Date.now() - theirs) / 1000);
  if (Math.abs(aheadSec) <= CLOCK_TOLERANCE_SEC) return "agrees with GitHub's";
  return {
    warning: `This machine's clock is ${Math.abs(aheadSec)} seconds ${aheadSec > 0 ? "ahead of" : "behind"} GitHub's. Set it right: GitHub can refuse an App's key for that.`,
  };
}

export function checkInstallation(installation: Installation): Finding {
  requireIssuesWrite(installation);
  const { permissions, events } = installation;
  const lacking = [
    ...EVENTS.filter((event) => !events.includes(event)).map((event) => `the event ${event} (for prompt answers)`),
    ...(events.includes("pull_request") ? [] : ["the event pull_request (for prompt reminders of decisions)"]),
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

export async function checkConfig(files: Files, installation?: Installation, offer?: ModelOffer): Promise<Finding> {
  const config = orThrow(await loadConfig(files));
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

/** Makes one short call as a hearing would, but waits out no fault, since nothing else shows whether a key, a login or a name is right. */
export async function checkModel(offer: ModelOffer, model: string): Promise<Finding> {
  const route = routeTo(offer, model);
  if ("fix" in route) throw new SetupError(route.fix);
  const caller = new Caller(offer, accountWith(Number.POSITIVE_INFINITY), new AbortController().signal, 0);
  try {
    await caller.ask(model, PROBE, (value) => ({ value }));
  } catch (error) {
    throw error instanceof ModelError ? new SetupError(adviceIn(offer, error.failure)) : error;
  }
  const usual = firstLimits(offer.maxOutputTokens, offer.contextTokens);
  const { total, output, refusesEffort, refusesStream } = offer.limits.get(model) ?? usual;
  if (total !== usual.total) {
    return {
      warning: `${model} takes only ${total} tokens a request, so debates are shortened. Set COURT_MODEL_CONTEXT=${total}, or get a larger plan.`,
    };
  }
  if (output < usual.output) {
    return {
      warning: `${model} answers only with the cap lowered to ${output} tokens. Set COURT_MODEL_MAX_OUTPUT=${output}.`,
    };
  }
  if (refusesStream) {
    return {
      warning: `${model} refuses to stream, so a whole answer must come within COURT_MODEL_TIMEOUT_SEC. Raise it for a slow model.`,
    };
  }
  if (refusesEffort && offer.effort) return { warning: `${model} answers, but takes no COURT_MODEL_EFFORT.` };
  return `${model} answers`;
}
