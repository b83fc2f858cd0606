import type { Comment } from "../github/shapes.ts";
import { type Agent, agentIdOf, type Credential, credentialIdOf, type Entry, isLive, readEntry } from "./entries.ts";

interface Key extends Credential {
  agentId: string;
}

/** Who the registry's entries let in. An entry that stands twice changes nothing, and a revocation is for good. */
export class Roster {
  readonly #agents = new Map<string, Agent>();
  readonly #revoked = new Set<string>();
  readonly #byHash = new Map<string, Key>();
  readonly #grants = new Map<number, Extract<Entry, { hash: string }>>();

  /** `comments` are those that Court wrote, oldest first. */
  constructor(comments: Comment[]) {
    const keysRevokedAt = new Map<string, number>();
    for (const { id, body, createdAt } of comments) {
      const entry = readEntry(body);
      if (!entry || entry.type === "registry") continue;
      if ("hash" in entry) {
        this.#grants.set(id, entry);
        if (entry.keyRevokedAt) keysRevokedAt.set(credentialIdOf(entry.hash), entry.keyRevokedAt);
        if (entry.type === "admitted" && entry.isRevoked) this.#revoked.add(agentIdOf(entry.hash));
      }
      if (entry.type === "revoked") this.#revoked.add(entry.id);
      else if (entry.type === "key_revoked") keysRevokedAt.set(entry.key, keysRevokedAt.get(entry.key) ?? createdAt);
      else if (!this.#byHash.has(entry.hash)) {
        const agentId = entry.type === "admitted" ? agentIdOf(entry.hash) : entry.id;
        this.#byHash.set(entry.hash, { id: credentialIdOf(entry.hash), agentId, createdAt });
        if (entry.type === "admitted") {
          this.#agents.set(agentId, { id: agentId, name: entry.name, persona: entry.persona, createdAt });
        }
      }
    }
    for (const key of this.#byHash.values()) key.revokedAt = keysRevokedAt.get(key.id);
  }

  get agents(): Agent[] {
    return [...this.#agents.values()].filter(({ id }) => !this.#revoked.has(id));
  }

  get revokedAgents(): Agent[] {
    return [...this.#agents.values()].filter(({ id }) => this.#revoked.has(id));
  }

  /**
   * The comments that granted a key or admitted an agent and do not yet say that it was revoked, each with the entry
   * that it should hold.
   */
  get outdatedGrants(): [commentId: number, entry: Entry][] {
    return [...this.#grants].flatMap(([id, entry]): [number, Entry][] => {
      const keyRevokedAt = this.#byHash.get(entry.hash)?.revokedAt;
      if (entry.type === "admitted" && !entry.isRevoked && this.#revoked.has(agentIdOf(entry.hash)))
        return [[id, { ...entry, keyRevokedAt, isRevoked: true }]];
      return keyRevokedAt && !entry.keyRevokedAt ? [[id, { ...entry, keyRevokedAt }]] : [];
    });
  }

  holderOf(hash: string): Agent | undefined {
    const key = this.#byHash.get(hash);
    return key && isLive(key) && !this.#revoked.has(key.agentId) ? this.#agents.get(key.agentId) : undefined;
  }

  /** Revoked ones too, oldest first. */
  keysOf(agentId: string): Credential[] {
    const keys = [...this.#byHash.values()].filter((key) => key.agentId === agentId);
    return keys.map(({ id, createdAt, revokedAt }) => ({ id, createdAt, revokedAt }));
  }
}
