import { existsSync } from "node:fs";
import { sharingFolder } from "../../checkout/data-folder.ts";
import type { Git } from "../../checkout/git.ts";
import type { Origin } from "../../checkout/origin.ts";
import type { DecidedDebate } from "../../clerk/repo/decided.ts";
import { tell } from "../../env/output.ts";
import type { Variables } from "../../env/variables.ts";
import { type Identity, identifyToken } from "../../github/identity.ts";
import type { Repo } from "../../github/repo.ts";
import { GitHubError } from "../../github/transport/error.ts";

// Each source of debates is loaded only where it has any, since most checks have none and should not wait for it.

async function decidedIn(repo: Repo, { login, id = 0 }: Identity): Promise<DecidedDebate[]> {
  const { AccountReader } = await import("../../api/account/reader.ts");
  const warn = (_: object, message: string): void => tell(message);
  const { context } = new AccountReader(repo, { login, id }, { warn, error: warn });
  await context.store.loadOtherClerks();
  const { debates, unread } = await context.decided.all();
  if (unread.length > 0) tell(`These debates were not read: ${unread.join(", ")}.`);
  return debates;
}

/** The final decisions of the hearings that were held in this checkout. */
export async function decidedHere(git: Git, port: number): Promise<DecidedDebate[]> {
  if (!existsSync(sharingFolder(git.folder))) return [];
  const [{ borrowDebates }, { APP_BOT }, { COURT_LABEL }] = await Promise.all([
    import("../../checkout/debates.ts"),
    import("../../local-github/model/accounts.ts"),
    import("../../store/store.ts"),
  ]);
  const { repo, close } = await borrowDebates(git, COURT_LABEL, port);
  return decidedIn(repo, APP_BOT).finally(close);
}

/** Those in `origin`'s issues, if there is a token for it. */
export async function decidedOn(origin: Origin | undefined, variables: Variables): Promise<DecidedDebate[]> {
  if (!origin?.repo) return [];
  try {
    const token = variables.GITHUB_TOKEN || variables.GH_TOKEN || "";
    return await decidedIn(origin.repo, await identifyToken(origin.repo.github, token.trim()));
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    tell(`The decisions in the issues of ${origin.fullName} were not checked. GitHub: ${error.message}`);
    return [];
  }
}
