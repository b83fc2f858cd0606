import { type Logger, Probot, ProbotOctokit } from "probot";
import { z } from "zod";
import type { Identity } from "./identity.ts";
import { User } from "./shapes.ts";
import { githubNow } from "./transport/clock.ts";
import { KeptList } from "./transport/conditional.ts";
import { type Answer, Connection, type TokenSource } from "./transport/connection.ts";
import { toGitHubError, tolerate } from "./transport/error.ts";
import { fetchWhole, parseAnswer, retrying, TIMEOUT_MS } from "./transport/exchange.ts";

export interface AppOptions {
  appId: number;
  privateKey: string;
  webhookSecret: string;
  baseUrl: string;
  limits: boolean;
  log: Logger;
}

const Installation = z.object({
  id: z.number(),
  permissions: z.record(z.string(), z.string()).default({}),
  events: z.array(z.string()).default([]),
  suspended_at: z.string().nullish(),
});
export type Installation = z.infer<typeof Installation>;

const Token = z.object({ token: z.string(), expires_at: z.string().transform(Date.parse) });
const InstalledRepo = z
  .object({ id: z.number().optional(), full_name: z.string() })
  .transform(({ id, full_name }) => ({ repoId: id, fullName: full_name }));
type InstalledRepo = z.infer<typeof InstalledRepo>;
const InstalledRepos = z.object({ repositories: z.array(InstalledRepo) }).transform(({ repositories }) => repositories);

const TOKEN_MARGIN_MS = 120_000;

/** Court as a GitHub App: Probot signs its JWTs and checks its webhooks. */
export class GitHubApp {
  readonly probot: Probot;
  readonly #options: AppOptions;
  readonly #connections = new Map<number, Connection>();
  readonly #installations = new KeptList((request) =>
    this.#answer(z.array(Installation), "GET /app/installations", { ...request }),
  );
  readonly #repositories = new Map<number, KeptList<InstalledRepo>>();
  #identity: Identity | undefined;

  constructor(options: AppOptions) {
    const { appId, privateKey, webhookSecret: secret, baseUrl, log } = options;
    this.#options = options;
    // Only the function form switches the throttle off: Probot lays its own options over an object.
    const Octokit = ProbotOctokit.defaults((given: object) => ({
      ...given,
      throttle: { enabled: false },
      retry: { enabled: false },
    }));
    this.probot = new Probot({ appId, privateKey, secret, baseUrl, log, Octokit });
  }

  /** One for each installation, since that is what GitHub's budgets belong to. */
  connect(installationId: number): Connection {
    const { baseUrl, limits } = this.#options;
    const connection =
      this.#connections.get(installationId) ?? new Connection({ baseUrl, limits, token: this.#tokens(installationId) });
    this.#connections.set(installationId, connection);
    return connection;
  }

  disconnect(installationId: number): void {
    this.#connections.delete(installationId);
    this.#repositories.delete(installationId);
  }

  async slug(): Promise<string> {
    return (await this.#request(z.object({ slug: z.string() }), "GET /app")).slug;
  }

  async identity(through: Connection): Promise<Identity> {
    if (this.#identity) return this.#identity;
    const login = `${await this.slug()}[bot]`;
    const asked = through.read(User, (rest) => rest.users.getByUsername({ username: login }));
    const bot = await tolerate(asked, "not_found");
    this.#identity ??= bot ?? { login };
    return this.#identity;
  }

  async installations(): Promise<Installation[]> {
    return (await this.#installations.read()).filter((installation) => !installation.suspended_at);
  }

  installationOf(fullName: string): Promise<Installation | undefined> {
    const [owner, repo] = fullName.split("/");
    return tolerate(
      this.#request(Installation, "GET /repos/{owner}/{repo}/installation", { owner, repo }),
      "not_found",
    );
  }

  /** Empty for an installation that was removed after it was listed. */
  async repositories(installationId: number): Promise<InstalledRepo[]> {
    const list =
      this.#repositories.get(installationId) ??
      new KeptList((request) =>
        this.connect(installationId).answer(InstalledRepos, (rest) =>
          rest.apps.listReposAccessibleToInstallation({ ...request }),
        ),
      );
    this.#repositories.set(installationId, list);
    return (await tolerate(list.read(), "not_found")) ?? [];
  }

  // Asked for by route, because `octokit.auth()` ignores Probot's base URL and would go to the public GitHub.
  #tokens(installationId: number): TokenSource {
    let minted: Promise<z.infer<typeof Token>> | undefined;
    const drop = (): boolean => {
      minted = undefined;
      return true;
    };
    const current = (): Promise<z.infer<typeof Token>> => {
      minted ??= this.#request(Token, `POST /app/installations/${installationId}/access_tokens`).catch((error) => {
        drop();
        throw error;
      });
      return minted;
    };
    const get = async (): Promise<string> => {
      if ((await current()).expires_at < githubNow() + TOKEN_MARGIN_MS) drop();
      return (await current()).token;
    };
    return { get, drop };
  }

  async #request<T>(schema: z.ZodType<T>, route: string, parameters: Record<string, unknown> = {}): Promise<T> {
    return (await this.#answer(schema, route, parameters)).data;
  }

  /** Each of the App's own requests is safe to repeat: a token that was minted and lost only expires. */
  async #answer<T>(schema: z.ZodType<T>, route: string, parameters: Record<string, unknown>): Promise<Answer<T>> {
    const octokit = await this.probot.auth();
    return retrying(async () => {
      const request = { signal: AbortSignal.timeout(TIMEOUT_MS), fetch: fetchWhole };
      const { data, headers } = await octokit.request(route, { ...parameters, request }).catch((error: unknown) => {
        throw toGitHubError(error);
      });
      return { data: parseAnswer(schema, data), headers };
    });
  }
}
