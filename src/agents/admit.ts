import { CHARACTERS } from "../debate/limits.ts";
import { Refused } from "../debate/refusal.ts";
import { checkOptionalText, checkText } from "../debate/rules/text-limits.ts";
import { sameName } from "../debate/state/seats.ts";
import type { Agent, Candidate } from "./entries.ts";
import type { Registry } from "./registry.ts";

export function checkCandidate({ name, persona }: Candidate): void {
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
export async function findAgent(registry: Registry, who: string, maxAgeMs?: number): Promise<Agent | undefined> {
  const agents = await registry.list(maxAgeMs);
  const byId = agents.find(({ id }) => id === who);
  const named = byId ? [byId] : agents.filter(({ name }) => sameName(name, who));
  if (named.length > 1)
    throw new Refused({ refused: "ambiguous_agent", who, ids: named.slice(0, 10).map(({ id }) => id) });
  return named[0];
}

/** An agent that is revoked already is returned all the same: the answer to the first attempt may have been lost. */
export async function revoke(registry: Registry, who: string): Promise<Agent | undefined> {
  // Another clerk may have admitted it a moment ago.
  const agent = await findAgent(registry, who, 0);
  if (agent) await registry.revoke(agent.id);
  return agent ?? (await registry.listRevoked()).findLast(({ id, name }) => id === who || sameName(name, who));
}
