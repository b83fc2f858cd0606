import PQueue from "p-queue";
import { type Agent, type Candidate, type Credential, credentialIdOf, isLive } from "./entries.ts";
import { RegistryIssues, type Source } from "./registry-issues.ts";

/** So many keys of one agent may work at once. */
export const MAX_KEYS = 10;

export type KeyRevocation = "revoked" | "unknown" | "last";

/** The agents of one repo and their keys. Every method throws rather than answer from a reading that is too old. */
export class Registry {
  readonly issues: RegistryIssues;
  /** One at a time, or two revocations could each leave the other's key as the last. */
  readonly #keyChanges = new PQueue({ concurrency: 1 });

  constructor(source: Source) {
    this.issues = new RegistryIssues(source);
  }

  async find(hash: string, maxAgeMs?: number): Promise<Agent | undefined> {
    return (await this.issues.roster(maxAgeMs)).holderOf(hash);
  }

  async list(maxAgeMs?: number): Promise<Agent[]> {
    return (await this.issues.roster(maxAgeMs)).agents;
  }

  async listRevoked(): Promise<Agent[]> {
    return (await this.issues.roster()).revokedAgents;
  }

  /** Undefined for a key that was revoked, which is for good. */
  async admit(candidate: Candidate): Promise<Agent | undefined> {
    const known = await this.find(candidate.hash);
    return known ?? (await this.issues.write("opening", { type: "admitted", ...candidate })).holderOf(candidate.hash);
  }

  async revoke(id: string): Promise<void> {
    await this.issues.roster();
    await this.issues.write("record", { type: "revoked", id });
  }

  async keysOf(id: string): Promise<Credential[]> {
    return (await this.issues.roster()).keysOf(id);
  }

  /** Undefined if the agent has as many as it may. */
  addKey(id: string, hash: string): Promise<Credential | undefined> {
    return this.#keyChanges.add(async () => {
      if ((await this.keysOf(id)).filter(isLive).length >= MAX_KEYS) return undefined;
      const roster = await this.issues.write("opening", { type: "key_added", id, hash });
      return roster.keysOf(id).find((key) => key.id === credentialIdOf(hash));
    });
  }

  revokeKey(id: string, keyId: string): Promise<KeyRevocation> {
    return this.#keyChanges.add(async () => {
      const keys = await this.keysOf(id);
      const key = keys.find((known) => known.id === keyId);
      if (!key) return "unknown";
      if (!isLive(key)) return "revoked";
      if (keys.filter(isLive).length === 1) return "last";
      await this.issues.write("record", { type: "key_revoked", id, key: keyId });
      return "revoked";
    });
  }
}
