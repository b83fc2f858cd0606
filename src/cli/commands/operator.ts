import { admit, revoke } from "../../agents/admit.ts";
import { hashKey, newKey } from "../../agents/keys.ts";
import { visitRepo } from "../../env/connect.ts";
import { SetupError } from "../../env/failure.ts";
import { cleanLine, cleanText } from "../../text/clean.ts";

export async function addAgent(name: string, persona = ""): Promise<string> {
  const { registry } = await visitRepo("operator");
  const key = newKey();
  const agent = await admit(registry, {
    name: cleanLine(name),
    persona: cleanText(persona) || undefined,
    hash: hashKey(key),
  });
  return `Added ${agent.name} as ${agent.id}. Its key is shown only this once:\n${key}`;
}

export async function listAgents(): Promise<string> {
  const { registry } = await visitRepo("operator");
  const rows = (await registry.list()).map(({ id, name, createdAt }) => [id, new Date(createdAt).toISOString(), name]);
  return rows.map((row) => row.join("  ")).join("\n") || "No agents yet. Add one with `court agent add NAME`.";
}

export async function revokeAgent(who: string): Promise<string> {
  const { registry } = await visitRepo("operator");
  const agent = await revoke(registry, who);
  if (!agent) throw new SetupError("No agent has that id or name. `court agent list` shows them.");
  return `Revoked ${agent.name} (${agent.id}). A running bridge refuses its key within a minute.`;
}
