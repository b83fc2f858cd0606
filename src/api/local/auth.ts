import { LRUCache } from "lru-cache";
import { admit, checkCandidate } from "../../agents/admit.ts";
import { type Agent, agentIdOf } from "../../agents/entries.ts";
import { hashKey, newKey } from "../../agents/keys.ts";
import type { RepoContext } from "../../clerk/repo/context.ts";
import { writeInstruction } from "../../commands/write.ts";
import type { AgentAuth, Registration, RegistrationPolicy } from "../agent-auth.ts";
import { refusingFaults } from "../failures.ts";

/** An unknown key may have just been added by the operator. It prompts a read of the registry no more often than this. */
const RECHECK_MS = 15_000;
/** Browsers and GitHub refuse a longer link. */
const MAX_URL_LENGTH = 6_000;

export class LocalAgentAuth implements AgentAuth {
  readonly #context: RepoContext;
  readonly #policy: RegistrationPolicy;
  readonly #pending = new LRUCache<string, true>({ maxSize: 1_000, sizeCalculation: () => 1 });
  #recheckedAt = 0;

  constructor(context: RepoContext, policy: RegistrationPolicy) {
    this.#context = context;
    this.#policy = policy;
  }

  isPrivate(): Promise<boolean> {
    return refusingFaults(async () => (await this.#context.repo.info()).private);
  }

  register(name: string, persona: string | undefined, address: string): Promise<Registration> {
    return refusingFaults(async () => {
      const { limits, registry, repo } = this.#context;
      if (this.#policy === "closed") return { outcome: "closed" };
      const key = newKey();
      const candidate = { name, persona: persona || undefined, hash: hashKey(key) };
      checkCandidate(candidate);
      limits.demand("registrations from one address", address);
      const info = await repo.info();
      if (this.#policy === "open" && !info.private) {
        limits.demand("registrations in this repository");
        return { outcome: "admitted", agent: await admit(registry, candidate), key };
      }
      this.#pending.set(candidate.hash, true);
      const agent = { id: agentIdOf(candidate.hash), name, persona: candidate.persona, createdAt: Date.now() };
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

  identify(key: string): Promise<Agent | "pending" | "unknown"> {
    return refusingFaults(async () => {
      const { registry, limits } = this.#context;
      const hash = hashKey(key);
      const known = await registry.find(hash);
      if (known) this.#pending.delete(hash);
      if (known || this.#pending.has(hash)) return known ?? "pending";
      if (limits.on && Date.now() < this.#recheckedAt + RECHECK_MS) return "unknown";
      this.#recheckedAt = Date.now();
      await registry.refresh();
      return (await registry.find(hash)) ?? "unknown";
    });
  }
}
