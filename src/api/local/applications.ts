import { LRUCache } from "lru-cache";
import { checkCandidate } from "../../agents/admit.ts";
import { agentIdOf, type Candidate } from "../../agents/entries.ts";
import { hashKey, newKey } from "../../agents/keys.ts";
import { Limits } from "../../clerk/repo/limits.ts";
import { writeInstruction } from "../../commands/write.ts";
import { githubNow } from "../../github/transport/clock.ts";
import type { Registration, RegistrationPolicy } from "../agent-auth.ts";

interface Application {
  key: string;
  candidate: Candidate;
}

/** Throws its refusal. */
export function newApplication(name: string, persona: string | undefined): Application {
  const key = newKey();
  const candidate = { name, persona: persona || undefined, hash: hashKey(key) };
  checkCandidate(candidate);
  return { key, candidate };
}

/** The keys that wait for a maintainer's approval. They are kept in memory alone. */
export class PendingKeys {
  readonly #hashes = new LRUCache<string, true>({ maxSize: 1_000, sizeCalculation: () => 1 });

  add({ key, candidate }: Application): Registration & { outcome: "pending" } {
    const { name, persona, hash } = candidate;
    this.#hashes.set(hash, true);
    const agent = { id: agentIdOf(hash), name, persona, createdAt: githubNow() };
    return { outcome: "pending", agent, key, comment: writeInstruction({ type: "admit", ...candidate }) };
  }

  has(hash: string): boolean {
    return this.#hashes.has(hash);
  }

  delete(hash: string): void {
    this.#hashes.delete(hash);
  }
}

/** Answers for the repos that are not served here as a private one would, so that nobody learns which exist. */
export class AbsentRepos {
  readonly #policy: RegistrationPolicy;
  readonly #limits: Limits;
  readonly #pending = new LRUCache<string, PendingKeys>({ maxSize: 100, sizeCalculation: () => 1 });

  constructor(policy: RegistrationPolicy, hasLimits: boolean) {
    this.#policy = policy;
    this.#limits = new Limits(hasLimits);
  }

  async register(fullName: string, name: string, persona: string | undefined, address: string): Promise<Registration> {
    if (this.#policy === "closed") return { outcome: "closed" };
    const repo = fullName.toLowerCase();
    const application = newApplication(name, persona);
    this.#limits.demand("registrations from one address", `${repo} ${address}`);
    const pending = this.#pending.get(repo) ?? new PendingKeys();
    this.#pending.set(repo, pending);
    return pending.add(application);
  }

  isPending(fullName: string, key: string): boolean {
    return this.#pending.get(fullName.toLowerCase())?.has(hashKey(key)) ?? false;
  }
}
