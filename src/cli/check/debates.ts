import { existsSync } from "node:fs";
import { sharingFolder } from "../../checkout/data-folder.ts";
import type { Git } from "../../checkout/git.ts";
import { type Origin, stepsToConnect } from "../../checkout/origin.ts";
import type { DecidedDebate } from "../../clerk/repo/decided.ts";
import { tell } from "../../env/output.ts";
import { personalToken, type Variables } from "../../env/variables.ts";
import { type Identity, identifyToken } from "../../github/identity.ts";
import type { Repo } from "../../github/repo.ts";
import { GitHubError } from "../../github/transport/error.ts";

// Each source of debates is loaded only where it has any, since most checks have none and should not wait for it.

export interface Decided {
  debates: DecidedDebate[];
  /** A line for each reason why there may be more. */
  unchecked: string[];
}

const NONE: Decided = { debates: [], unchecked: [] };

async function decidedIn(repo: Repo, { login, id = 0 }: Identity): Promise<Decided> {
  const { passedOver } = await import("./passed-over.ts");
  const { AccountReader } = await import("../../api/account/reader.ts");
  const warn = (_: object, message: string): void => tell(message);
  const { context } = new AccountReader(repo, { login, id }, { warn, error: warn });
  await context.store.loadOtherClerks();
  const { debates, unread } = await context.decided.all();
  const unchecked = await passedOver(context, new Set([...debates.map(({ number }) => number), ...unread]));
  if (unread.length > 0) unchecked.push(`These debates were not read: ${unread.join(", ")}.`);
  return { debates, unchecked };
}

/** The final decisions of the hearings that were held in this checkout. */
export async function decidedHere(git: Git, port: number): Promise<Decided> {
  if (!existsSync(sharingFolder(git.folder))) return NONE;
  const [{ borrowDebates }, { APP_BOT }, { COURT_LABEL }] = await Promise.all([
    import("../../checkout/debates.ts"),
    import("../../local-github/model/accounts.ts"),
    import("../../store/store.ts"),
  ]);
  const { repo, close } = borrowDebates(git, COURT_LABEL, port);
  return decidedIn(repo, APP_BOT).finally(close);
}

/** Those in `origin`'s issues, if there is a token for it. */
export async function decidedOn(origin: Origin | undefined, variables: Variables): Promise<Decided> {
  if (!origin) return NONE;
  const unread = (why: string): Decided => ({
    debates: [],
    unchecked: [`The decisions in the issues of ${origin.fullName} were not checked. ${why}`],
  });
  if (!origin.repo) {
    const isGitHub = origin.host === "github.com" || variables.GITHUB_API_URL;
    return isGitHub ? unread(stepsToConnect(origin.host, variables).join(" ")) : NONE;
  }
  try {
    return await decidedIn(origin.repo, await identifyToken(origin.repo.github, personalToken(variables)));
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    return unread(`GitHub: ${error.message}`);
  }
}
