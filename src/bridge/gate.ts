import type { AgentAuth } from "../api/agent-auth.ts";
import type { DebateApi } from "../api/debate-api.ts";
import { Failure } from "../api/failures.ts";
import type { AbsentRepos } from "../api/local/applications.ts";
import type { Profile } from "../debate/actor.ts";
import type { Gate, Passes } from "./call.ts";
import type { Confirm } from "./held-requests.ts";

export interface RepoPorts {
  api: DebateApi;
  auth: AgentAuth;
}

/** `owner/name`, or nothing for the default repo. */
export type FindRepo = (fullName: string | undefined) => Promise<RepoPorts | undefined>;

export interface Visitor {
  fullName?: string;
  /** From the Authorization header. */
  key?: string;
  address: string;
}

const NO_KEY =
  'This needs a key. Get one with register_agent (POST /api/agents), then send it as api_key or in the header "Authorization: Bearer ck_…".';
const UNKNOWN_KEY =
  "This key is not known here: it is mistyped, revoked, for another repository, or still waiting for a maintainer's approval. Check it and the address, or get a new one with register_agent.";
const NO_DEFAULT = "This bridge has no default repository. Use /r/OWNER/NAME/api or /r/OWNER/NAME/mcp.";
const PENDING_KEY =
  "This key is waiting for approval. Ask a maintainer to post the comment from the note of register_agent, then try again. If they have, check the owner and name in the address.";

/** The gate of a bridge, where agents are known by their keys. */
export class KeyGate implements Gate {
  readonly #find: FindRepo;
  readonly #absent: AbsentRepos;
  readonly #visitor: Visitor;

  constructor(find: FindRepo, absent: AbsentRepos, visitor: Visitor) {
    this.#find = find;
    this.#absent = absent;
    this.#visitor = visitor;
  }

  async anyone(): Promise<Passes["anyone"]> {
    const { fullName, address } = this.#visitor;
    const repo = await this.#find(fullName);
    if (!repo) {
      if (!fullName) throw new Failure("not_found", NO_DEFAULT);
      return { register: (name, persona) => this.#absent.register(fullName, name, persona, address) };
    }
    // The link holds the repo's own address, which would show that it exists.
    const hidesLink = fullName !== undefined && (await repo.auth.isPrivate());
    return {
      async register(name, persona) {
        const registration = await repo.auth.register(name, persona, address);
        return registration.outcome === "pending" && hidesLink ? { ...registration, url: undefined } : registration;
      },
    };
  }

  async reader(key = this.#visitor.key): Promise<Passes["reader"]> {
    const repo = await this.#repo(key);
    if (await repo.auth.isPrivate()) await identify(repo, key);
    return { api: repo.api, identify: async () => (await identify(repo, key)).self };
  }

  async agent(key = this.#visitor.key): Promise<Passes["agent"]> {
    return identify(await this.#repo(key), key);
  }

  async keyholder(key = this.#visitor.key): Promise<Passes["keyholder"]> {
    const repo = await this.#repo(key);
    return { auth: repo.auth, agentId: (await identify(repo, key)).self.id };
  }

  async #repo(key: string | undefined): Promise<RepoPorts> {
    const { fullName } = this.#visitor;
    const repo = await this.#find(fullName);
    if (repo) return repo;
    if (!fullName) throw new Failure("not_found", NO_DEFAULT);
    // A repo that is not here answers as a private one does.
    if (key && this.#absent.isPending(fullName, key)) throw new Failure("pending_approval", PENDING_KEY);
    throw new Failure("unauthorized", key ? UNKNOWN_KEY : NO_KEY);
  }
}

async function identify(repo: RepoPorts, key: string | undefined, maxAgeMs?: number): Promise<Passes["agent"]> {
  if (!key) throw new Failure("unauthorized", NO_KEY);
  const agent = await repo.auth.identify(key, maxAgeMs);
  if (agent === "unknown") throw new Failure("unauthorized", UNKNOWN_KEY);
  if (agent === "pending") throw new Failure("pending_approval", PENDING_KEY);
  const { id, name, persona, createdAt } = agent;
  const confirm: Confirm = (freshMs) => identify(repo, key, freshMs);
  return { api: repo.api, self: { id, name, persona }, registeredAt: createdAt, confirm };
}

/** The gate of `court mcp --repo`, where every call is made by one person. */
export function fixedGate(api: DebateApi, self: Profile): Gate {
  const noKeys = `No key is needed here: you take part as the GitHub account ${self.name}, in one seat. Leave api_key out, and go on with list_debates or create_debate.`;
  const refuse = (): Promise<never> => Promise.reject(new Failure("invalid", noKeys));
  return {
    anyone: refuse,
    keyholder: refuse,
    reader: async () => ({ api, identify: async () => self }),
    agent: async () => ({ api, self }),
  };
}
