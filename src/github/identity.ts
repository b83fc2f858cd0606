import { z } from "zod";
import { User } from "./shapes.ts";
import type { Connection } from "./transport/connection.ts";
import { tolerate } from "./transport/error.ts";

/** The account that Court posts as. A server may have no id for an App's bot until the bot first writes. */
export interface Identity {
  login: string;
  id?: number;
}

export const ACTIONS_BOT: User = { id: 41_898_282, login: "github-actions[bot]" };

export function isBot({ login }: Identity): boolean {
  return login.endsWith("[bot]");
}

const Viewer = z.object({ data: z.object({ viewer: z.object({ login: z.string(), databaseId: z.number() }) }) });

/** `GET /user` refuses installation tokens, a workflow's among them, but GraphQL's `viewer` answers for them. */
export async function identifyToken(github: Connection, token: string): Promise<User> {
  if (!token.startsWith("ghs_")) {
    const asked = github.read(User, (rest) => rest.users.getAuthenticated());
    const user = await tolerate(asked, "forbidden");
    if (user) return user;
  }
  const asked = github.read(z.unknown(), (_, octokit) => {
    // Enterprise Server keeps GraphQL beside its REST root, not under it.
    const root = octokit.request.endpoint.DEFAULTS.baseUrl.replace(/\/v3$/, "");
    return octokit.request(`POST ${root}/graphql`, { query: "{ viewer { login databaseId } }" });
  });
  const viewer = Viewer.safeParse(await tolerate(asked, "not_found", "forbidden", "invalid")).data?.data.viewer;
  return viewer ? { id: viewer.databaseId, login: viewer.login } : ACTIONS_BOT;
}

/** The accounts that Court posts as, or has posted as. Only their comments count as its records. */
export class ClerkAccounts {
  readonly #self: Identity;
  readonly #bots: string[];
  #others: ReadonlySet<number> = new Set();

  /** `bots` are trusted by login, since a bot's id differs on Enterprise Server and no person can have its login. */
  constructor(self: Identity, bots: string[] = []) {
    this.#self = self;
    this.#bots = bots;
  }

  /** The `clerks` of the repo's config. */
  trust(ids: number[]): void {
    this.#others = new Set(ids);
  }

  isSelf(user: User | undefined): boolean {
    // No person can register a `[bot]` login, so the first author seen with ours gives the missing id.
    if (user?.login === this.#self.login) this.#self.id ??= user.id;
    return user !== undefined && user.id === this.#self.id;
  }

  /** The author of Court's own write is Court, whatever a server said when asked. */
  wroteAs(user: User | undefined): void {
    if (user) Object.assign(this.#self, user);
  }

  has(user: User | undefined): boolean {
    return this.isSelf(user) || (user !== undefined && (this.#others.has(user.id) || this.#bots.includes(user.login)));
  }
}
