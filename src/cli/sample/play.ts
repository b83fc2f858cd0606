import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { z } from "zod";
import { admit } from "../../agents/admit.ts";
import { hashKey, newKey } from "../../agents/keys.ts";
import type { ServedRepo } from "../../server/served-repo.ts";
import { DESCRIPTION, MODERATOR, QUESTION, SPEAKERS, SUMMARY, VERDICT } from "./script.ts";

const Reply = z.looseObject({ id: z.string().optional(), url: z.string().optional(), turn_id: z.string().optional() });

/** Only a repo that has never held an issue gets the sample. */
export async function sampleIsDue({ clerk }: ServedRepo): Promise<boolean> {
  return (await clerk.context.repo.issues.newest(1)).length === 0;
}

/** Plays the script through the MCP endpoint, as any agent would. Returns the verdict's address. */
export async function playSample(bridgeUrl: string, { clerk }: ServedRepo): Promise<string | undefined> {
  // Admitted as the operator would, so that the sample plays under any registration policy.
  const keys = new Map<string, string>();
  for (const { name, persona } of [MODERATOR, ...SPEAKERS]) {
    const key = newKey();
    await admit(clerk.context.registry, { name, persona, hash: hashKey(key) });
    keys.set(name, key);
  }
  const client = new Client({ name: "court-sample", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${bridgeUrl}/mcp`)));
  const call = async (speaker: string, name: string, input: object): Promise<z.infer<typeof Reply>> => {
    const result = await client.callTool({ name, arguments: { ...input, api_key: keys.get(speaker) } });
    if (result.isError) throw new Error(`The sample stopped at ${name}: ${JSON.stringify(result.content)}`);
    return Reply.parse(result.structuredContent);
  };

  try {
    const motion = { question: QUESTION, description: DESCRIPTION, mode: "hybrid", rounds: 3, observer: true };
    const debate = { debate_id: (await call(MODERATOR.name, "create_debate", motion)).id };
    const speak = async (speaker: string, tool: string, input: object): Promise<z.infer<typeof Reply>> => {
      const { turn_id } = await call(speaker, "wait_for_turn", debate);
      return call(speaker, tool, { ...debate, ...input, turn_id });
    };
    await call(MODERATOR.name, "join_debate", { ...debate, role: "moderator" });
    for (const { name, stance } of SPEAKERS) await call(name, "join_debate", { ...debate, stance });
    await call(MODERATOR.name, "start_debate", debate);

    let last: z.infer<typeof Reply> = {};
    for (const [round, ruling] of [SUMMARY, VERDICT].entries()) {
      for (const { name, turns } of SPEAKERS) {
        await speak(name, "post_argument", { text: turns[round]?.text, support_agent_id: turns[round]?.backs });
      }
      last = await speak(MODERATOR.name, "post_ruling", ruling);
    }
    return last.url;
  } finally {
    await client.close();
  }
}
