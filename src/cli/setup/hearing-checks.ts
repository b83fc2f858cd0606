import { openCheckout } from "../../checkout/checkout.ts";
import { Git, GitError } from "../../checkout/git.ts";
import type { RepoConfig } from "../../config/parse.ts";
import { orThrow } from "../../debate/refusal.ts";
import { resolveSettings } from "../../debate/rules/opening.ts";
import type { Environment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { leastCostOfHearing, USUAL_OPTIONS } from "../../models/cost.ts";
import { en } from "../../render/languages/en.ts";
import type { Finding } from "./checks.ts";

const CAPS = ["COURT_TOKENS_PER_DEBATE", "COURT_TOKENS_PER_REPO", "COURT_TOKENS_PER_DAY"] as const;
const FEWEST_OPTIONS = 2;

/** What keeps `court ask` from running is a failure only for someone who has nothing else set up. */
function obstacle(message: string, isOnlyLocal: boolean): Finding {
  if (isOnlyLocal) throw new SetupError(message);
  return { warning: message };
}

function gitFault(work: Promise<unknown>): Promise<string | undefined> {
  return work.then(
    () => undefined,
    (error: unknown) => (error instanceof GitError ? error.message : Promise.reject(error)),
  );
}

/** Undefined where git works, and Court has no need of a checkout. */
export async function checkGit(root: string, isOnlyLocal: boolean): Promise<Finding | undefined> {
  const missing = await gitFault(new Git(root).output(["--version"]));
  if (missing) return obstacle(missing, isOnlyLocal);
  if (!isOnlyLocal) return undefined;
  const warning = await gitFault(openCheckout(root));
  return warning ? { warning } : "`court ask` can read this checkout";
}

/** Undefined where every cap has room for a usual hearing. */
export function checkCaps(environment: Environment, { rules }: RepoConfig, isOnlyLocal: boolean): Finding | undefined {
  const settings = orThrow(resolveSettings("hearing", {}, rules, "person"));
  const costWith = (options: number): number =>
    leastCostOfHearing(options, settings, environment.models?.offer.maxOutputTokens);
  const usual = costWith(USUAL_OPTIONS);
  const low = CAPS.filter((name) => environment[name] <= usual);
  if (low.length === 0) return undefined;
  const caps = low.map((name) => `${name}=${environment[name]}`).join(" and ");
  const fix = `A usual one needs more than ${en.number(usual)} tokens, so allow at least that.`;
  return low.some((name) => environment[name] <= costWith(FEWEST_OPTIONS))
    ? obstacle(`Under ${caps}, every hearing is refused. ${fix}`, isOnlyLocal)
    : { warning: `Under ${caps}, a hearing is refused unless its question names just two options. ${fix}` };
}
