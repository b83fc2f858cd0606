import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { type RunTool, toolError } from "../mcp/server.ts";
import { bridgeBase, keyHeader } from "./address.ts";

export interface Remote {
  url: string;
  /** The user's choice of agent, which no registration replaces. */
  key?: string;
  /** Without `key`, calls use this one until `register_agent` returns a newer. */
  keptKey?: string;
  /** Told of each key that `register_agent` returns. */
  onKey?(key: string): void;
}

const Reply = z.union([
  z.object({ result: CallToolResultSchema }).transform(({ result }) => result),
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => toolError(error.message)),
  z.object({ error: z.string() }).transform(({ error }) => toolError(error)),
]);
const WithKey = z.object({ api_key: z.string() });

/** Passes each call on to a bridge. That keeps no session, so it may start later or restart at any time. */
export function relayTo({ url, key, keptKey, onKey }: Remote): RunTool {
  const endpoint = `${bridgeBase(url)}/mcp`;
  let authorization = keyHeader(key ?? keptKey);
  return async ({ name }, args, signal) => {
    const response = await fetch(endpoint, {
      method: "POST",
      headers: { ...authorization, "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } }),
      signal,
    }).catch(() => undefined);
    const { data: result } = Reply.safeParse(await response?.json().catch(() => undefined));
    if (!result) {
      return toolError(
        `No Court bridge answered at ${endpoint}. It may be restarting: repeat the same call in a few seconds. If that fails too, ask your user to check the address.`,
      );
    }
    const newKey = WithKey.safeParse(result.structuredContent).data?.api_key;
    if (newKey) {
      authorization = keyHeader(key ?? newKey);
      try {
        onKey?.(newKey);
      } catch (error) {
        // The key is shown only once, so it must reach the agent even if it cannot be saved.
        console.error(`The new key was not saved: ${String(error)}`);
      }
    }
    return result;
  };
}
