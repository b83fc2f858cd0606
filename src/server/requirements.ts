import type { AppCredentials } from "../env/credentials.ts";
import { SetupError } from "../env/failure.ts";
import type { GitHubApp, Installation } from "../github/app.ts";
import { type Identity, isBot } from "../github/identity.ts";
import { accountWrites } from "../github/probes.ts";
import type { Repo } from "../github/repo.ts";
import { isFault, tolerate } from "../github/transport/error.ts";
import { labelStyle } from "../render/board/labels.ts";
import { COURT_LABEL } from "../store/store.ts";

// What Court cannot run without. `serve` stops at the first that fails, and `doctor` lists those that only read.

export function requireWebhookSecret({ webhookSecret }: AppCredentials): void {
  if (webhookSecret) return;
  throw new SetupError("WEBHOOK_SECRET is not set. Set it to the webhook secret on the App's settings page.");
}

/** Returns the App's slug. */
export async function requireApp(app: GitHubApp): Promise<string> {
  const slug = await tolerate(app.slug(), "not_found");
  if (slug) return slug;
  throw new SetupError("GitHub knows no such App. Check APP_ID, and GITHUB_API_URL if it is set.");
}

export async function requireIssues(repo: Repo): Promise<void> {
  const info = await tolerate(repo.info(), "not_found");
  if (!info) {
    throw new SetupError(
      `GitHub cannot find ${repo.fullName}. Correct COURT_REPO or --repo, or give the token access to that repo.`,
    );
  }
  if (!info.hasIssues) {
    throw new SetupError(`Issues are turned off in ${info.fullName}. Turn them on under Settings, Features.`);
  }
}

export function requireIssuesWrite({ permissions }: Installation): void {
  if (permissions.issues === "write") return;
  throw new SetupError(
    "The App lacks the permission issues: write. Grant it on the App's settings page, then accept it on the installation's.",
  );
}

export async function requireAccountWrites(repo: Repo, identity: Identity): Promise<void> {
  // A bot has permissions but no role, and GitHub reports none for it.
  if (isBot(identity) || (await accountWrites(repo)) !== false) return;
  throw new SetupError(
    `GITHUB_TOKEN belongs to ${identity.login}, who lacks write permission on ${repo.fullName}. Grant it, or use another account's token.`,
  );
}

/** An issue form applies only labels that exist. The others are made when first needed. */
export function defineCourtLabel(repo: Repo): Promise<void> {
  return repo.labels.define("reply", [{ name: COURT_LABEL, ...labelStyle(COURT_LABEL) }]);
}

/** GitHub does not say what a token may do, so creating the label is the first write that can show it. */
export async function requireLabel(repo: Repo): Promise<void> {
  if ((await repo.info()).archived) return;
  await defineCourtLabel(repo).catch((error: unknown) => {
    if (isFault(error, "forbidden")) throw error;
  });
}
