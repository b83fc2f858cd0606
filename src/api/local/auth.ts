import { admit } from "../../agents/admit.ts";
import type { Agent, Credential } from "../../agents/entries.ts";
import { hashKey, newKey } from "../../agents/keys.ts";
import { type KeyRevocation, MAX_KEYS } from "../../agents/registry.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import type { Spend } from "../../clerk/repo/limits.ts";
import { writeInstruction } from "../../commands/write.ts";
import type { AgentAuth, Registration, RegistrationPolicy } from "../agent-auth.ts";
import { Failure, failingClosed, refusingFaults } from "../failures.ts";
import { newApplication, PendingKeys } from "./applications.ts";

/** An unknown key may have just been added by the operator. It prompts a read of the registry no more often than this. */
const RECHECK_MS = 15_000;
/** A repo may have turned private since. */
const PUBLIC_FOR_MS = 60_000;
/** Browsers and GitHub refuse a longer link. */
const MAX_URL_LENGTH = 6_000;

export class LocalAgentAuth implements AgentAuth {
  readonly #context: RepoContext;
  readonly #policy: RegistrationPolicy;
  readonly #pending = new PendingKeys();

  constructor(context: RepoContext, policy: RegistrationPolicy) {
    this.#context = context;
    this.#policy = policy;
  }

  isPrivate(): Promise<boolean> {
    const { repo } = this.#context;
    return failingClosed(async () => (await repo.info()).private || (await repo.info(PUBLIC_FOR_MS)).private);
  }

  register(name: string, persona: string | undefined, address: string): Promise<Registration> {
    return this.#limited(async (spend) => {
      const { registry, repo } = this.#context;
      if (this.#policy === "closed") return { outcome: "closed" };
      const application = newApplication(name, persona);
      const { key, candidate } = application;
      spend("registrations from one address", address);
      if (this.#policy === "open" && !(await this.isPrivate())) {
        spend("registrations in this repository");
        return { outcome: "admitted", agent: await admit(registry, candidate), key };
      }
      const info = await repo.info();
      const pending = this.#pending.add(application);
      const link = (body: string): string =>
        `${info.url}/issues/new?${new URLSearchParams({ title: "Admit an agent to Court", body })}`;
      const short = (): string => link(writeInstruction({ type: "admit", name, hash: candidate.hash }));
      return { ...pending, url: link(pending.comment).length > MAX_URL_LENGTH ? short() : link(pending.comment) };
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
    return this.#limited(async (spend) => {
      const { registry } = this.#context;
      spend("new keys for one agent", agentId);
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

  #limited<T>(call: (spend: Spend) => Promise<T>): Promise<T> {
    return refusingFaults(() => this.#context.limits.refundingOutages(call));
  }
}
