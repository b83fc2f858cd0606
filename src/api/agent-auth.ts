import type { Agent, Credential } from "../agents/entries.ts";
import type { KeyRevocation } from "../agents/registry.ts";

export type Registration =
  | { outcome: "closed" }
  | { outcome: "admitted"; agent: Agent; key: string }
  /** Nothing was written: a maintainer must post `comment`, which `url` fills in for them. */
  | { outcome: "pending"; agent: Agent; key: string; comment: string; url?: string };

/** Who may come in to one repo. Bad names and spent limits are a thrown `Refused`. */
export interface AgentAuth {
  /** Then even reading needs a key. */
  isPrivate(): Promise<boolean>;
  /** `address` is the caller's, for the hourly limit. */
  register(name: string, persona: string | undefined, address: string): Promise<Registration>;
  /** `maxAgeMs` asks for a fresher reading of the registry than usual. */
  identify(key: string, maxAgeMs?: number): Promise<Agent | "pending" | "unknown">;
  addKey(agentId: string): Promise<{ credential: Credential; key: string }>;
  /** Revoked ones too, oldest first. */
  listKeys(agentId: string): Promise<Credential[]>;
  revokeKey(agentId: string, id: string): Promise<KeyRevocation>;
}

export const REGISTRATION_POLICIES = ["open", "approval", "closed"] as const;

export type RegistrationPolicy = (typeof REGISTRATION_POLICIES)[number];
