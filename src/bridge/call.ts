import type { AgentAuth, Registration } from "../api/agent-auth.ts";
import type { DebateApi } from "../api/debate-api.ts";
import type { Profile } from "../debate/actor.ts";
import type { Confirm, HeldRequests } from "./held-requests.ts";
import { MCP_WAIT_SEC, PAGE_BYTES, REST_WAIT_SEC } from "./limits.ts";

/** What each level of access gives a tool to work with. */
export interface Passes {
  anyone: { register(name: string, persona: string | undefined): Promise<Registration> };
  /** Needs a key on a private repo only. */
  reader: { api: DebateApi; identify(): Promise<Profile> };
  agent: { api: DebateApi; self: Profile; registeredAt?: number; confirm?: Confirm };
  /** An agent, for the care of its own keys. */
  keyholder: { auth: AgentAuth; agentId: string };
}
export type Access = keyof Passes;

/** Lets a caller in, or throws. `apiKey` is the tool's argument, which wins over the connection's key. */
export type Gate = { [Level in Access]: (apiKey?: string) => Promise<Passes[Level]> };

/** What the caller's side can bear. */
export interface Channel {
  /** Absent where results are not paged. */
  pageBytes?: number;
  waitSec: { usual: number; most: number };
}

export const MCP: Channel = { pageBytes: PAGE_BYTES, waitSec: MCP_WAIT_SEC };
export const REST: Channel = { waitSec: REST_WAIT_SEC };

/** One call of a tool, whatever carried it. */
export interface Call {
  gate: Gate;
  channel: Channel;
  waits: HeldRequests;
  idempotencyKey?: string;
  /** Calls `listener` when nobody is left to hear the answer: at once, if that is so already. */
  onGone(listener: () => void): void;
}

export function whenAborted(signal: AbortSignal, listener: () => void): void {
  if (signal.aborted) listener();
  else signal.addEventListener("abort", () => listener(), { once: true });
}
