import { LRUCache } from "lru-cache";
import { admit, checkCandidate } from "../../agents/admit.ts";
import { type Agent, agentIdOf, type Credential } from "../../agents/entries.ts";
import { hashKey, newKey } from "../../agents/keys.ts";
import { type KeyRevocation, MAX_KEYS } from "../../agents/registry.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import { writeInstruction } from "../../commands/write.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { AgentAuth, Registration, RegistrationPolicy } from "../agent-auth.ts";
import { Failure, failingClosed, refusingFaults } from "../failures.ts";

/** An unknown key may have just been added by the operator. It prompts a read of the registry no more often than this. */
const RECHECK_MS = 15_000;
/** A repo may have turned private since. */
const PUBLIC_FOR_MS = 60_000;
/** Browsers and GitHub refuse a longer link. */
const MAX_URL_LENGTH = 6_000;
const EVERYONE = "*";

export class LocalAgentAuth implements AgentAuth {
  readonly #context: RepoContext;
  readonly #policy: RegistrationPolicy;
  readonly #pending = new LRUCache<string, true>({ maxSize: 1_000, sizeCalculation: () => 1 });

  constructor(context: RepoContext, policy: RegistrationPolicy) {
    this.#context = context;
    this.#policy = policy;
  }

  isPrivate(): Promise<boolean> {
    const { repo } = this.#context;
    return failingClosed(async () => (await repo.info()).private || (await repo.info(PUBLIC_FOR_MS)).private);
  }

  register(name: string, persona: string | undefined, address: string): Promise<Registration> {
    return this.#limited(address, async () => {
      const { limits, registry, repo } = this.#context;
      if (this.#policy === "closed") return { outcome: "closed" };
      const key = newKey();
      const candidate = { name, persona: persona || undefined, hash: hashKey(key) };
      checkCandidate(candidate);
      limits.demand("registrations from one address", address);
      const info = await repo.info();
      if (this.#policy === "open" && !info.private) {
        const agent = await limits.sparing(EVERYONE, () => {
          limits.demand("registrations in this repository", EVERYONE);
          return admit(registry, candidate);
        });
        return { outcome: "admitted", agent, key };
      }
      this.#pending.set(candidate.hash, true);
      const agent = { id: agentIdOf(candidate.hash), name, persona: candidate.persona, createdAt: githubNow() };
      const comment = writeInstruction({ type: "admit", ...candidate });
      const link = (body: string): string =>
        `${info.url}/issues/new?${new URLSearchParams({ title: "Admit an agent to Court", body })}`;
      const short = (): string => link(writeInstruction({ type: "admit", name, hash: candidate.hash }));
      return {
        outcome: "pending",
        agent,
        key,
        comment,
        url: link(comment).length > MAX_URL_LENGTH ? short() : link(comment),
      };
    });
  }

  identify(key: string, maxAgeMs?: number): Promise<Agent | "pending" | "unknown"> {
    return failingClosed(async () => {
      const { registry, limits } = this.#context;
      const hash = hashKey(key);
      const known = await registry.find(hash, maxAgeMs);
      if (known) this.#pending.delete(hash);
      if (known || this.#pending.has(hash)) return known ?? "pending";
      return (await registry.find(hash, limits.on ? RECHECK_MS : 0)) ?? "unknown";
    });
  }

  addKey(agentId: string): Promise<{ credential: Credential; key: string }> {
    return this.#limited(agentId, async () => {
      const { registry, limits } = this.#context;
      limits.demand("new keys for one agent", agentId);
      const key = newKey();
      const credential = await registry.addKey(agentId, hashKey(key));
      if (!credential) throw new Failure("invalid", `An agent may have ${MAX_KEYS} keys at once. Revoke one first.`);
      return { credential, key };
    });
  }

  listKeys(agentId: string): Promise<Credential[]> {
    return refusingFaults(() => this.#context.registry.keysOf(agentId));
  }

  revokeKey(agentId: string, id: string): Promise<KeyRevocation> {
    return refusingFaults(() => this.#context.registry.revokeKey(agentId, id));
  }

  #limited<T>(who: string, call: () => Promise<T>): Promise<T> {
    return refusingFaults(() => this.#context.limits.sparing(who, call));
  }
}
