import { type Account, REPO, type Reply } from "./github.ts";
import type { Request } from "./octokit.ts";

export const INSTALLATION = 7;
/** GitHub's last an hour. These run out within most runs. */
const TOKEN_LIFE_MS = 180_000;

const ok = (data): Reply => ({ status: 200, data });

/** What GitHub tells an App about itself. A token is the time at which it expires. */
export function answerApp({ operation }: Request, account: Account, now: number): Reply | undefined {
  switch (operation) {
    case "GET /app":
      return ok({ slug: account.login.replace("[bot]", "") });
    case "getByUsername":
      return ok(account);
    case "GET /app/installations":
      return ok([{ id: INSTALLATION }]);
    case "GET /repos/{owner}/{repo}/installation":
      return ok({ id: INSTALLATION });
    case "listReposAccessibleToInstallation":
      return ok({ repositories: [{ full_name: REPO }] });
    case `POST /app/installations/${INSTALLATION}/access_tokens`:
      return ok({ token: String(now + TOKEN_LIFE_MS), expires_at: new Date(now + TOKEN_LIFE_MS).toISOString() });
  }
}

export const hasExpired = ({ token }: Request, now: number) => Number(token) <= now;
