import { LRUCache } from "lru-cache";
import { type Agent, agentIdOf, type Candidate } from "../agents/entries.ts";
import { hashKey, newKey } from "../agents/keys.ts";
import type { Registry } from "../agents/registry.ts";
import { writeInstruction } from "../commands/write.ts";
import { CHARACTERS } from "../debate/limits.ts";
import { Refused } from "../debate/refusal.ts";
import { checkOptionalText, checkText } from "../debate/texts.ts";
import { sameName } from "../debate/who.ts";
import type { Clerk } from "./clerk.ts";
import type { Door, Registration } from "./door.ts";
import { refusingFaults } from "./refusals.ts";

export const REGISTRATION_POLICIES = ["open", "approval", "closed"] as const;
export type RegistrationPolicy = (typeof REGISTRATION_POLICIES)[number];

/** An unknown key may have just been added by the operator. It prompts a read of the registry no more often than this. */
const RECHECK_MS = 15_000;
/** Browsers and GitHub refuse a longer link. */
const MAX_URL_LENGTH = 6_000;

function checkCandidate({ name, persona }: Candidate): void {
  const refusal = checkText("name", name, CHARACTERS.name) ?? checkOptionalText("persona", persona, CHARACTERS.persona);
  if (refusal) throw new Refused(refusal);
}

export async function admit(registry: Registry, { name, persona, hash }: Candidate): Promise<Agent> {
  checkCandidate({ name, persona, hash });
  const agent = await registry.admit({ name, persona, hash });
  if (!agent) throw new Refused({ refused: "bad_admission" });
  return agent;
}

/** By id, or by a name that only one agent has. */
export async function findAgent(registry: Registry, who: string): Promise<Agent | undefined> {
  const agents = await registry.list();
  const byId = agents.find(({ id }) => id === who);
  const named = byId ? [byId] : agents.filter(({ name }) => sameName(name, who));
  if (named.length > 1)
    throw new Refused({ refused: "ambiguous_agent", who, ids: named.slice(0, 10).map(({ id }) => id) });
  return named[0];
}

export class Admission implements Door {
  readonly #clerk: Clerk;
  readonly #policy: RegistrationPolicy;
  readonly #pending = new LRUCache<string, true>({ maxSize: 1_000, sizeCalculation: () => 1 });
  #recheckedAt = 0;

  constructor(clerk: Clerk, policy: RegistrationPolicy) {
    this.#clerk = clerk;
    this.#policy = policy;
  }

  isPrivate(): Promise<boolean> {
    return refusingFaults(async () => (await this.#clerk.repo.info()).private);
  }

  register(name: string, persona: string | undefined, address: string): Promise<Registration> {
    return refusingFaults(async () => {
      const { limits, registry, repo } = this.#clerk;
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
      const { registry, limits } = this.#clerk;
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
