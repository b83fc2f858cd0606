import { Agent, type OutgoingHttpHeaders, request } from "node:http";
import { text } from "node:stream/consumers";

const agent = new Agent({ keepAlive: true });

/** Lighter than `fetch`, which would cost the caller more than a small call costs the server. */
export function send(method: string, url: string, headers: OutgoingHttpHeaders, body?: string) {
  return new Promise<string>((resolve, reject) => {
    const sent = request(url, { method, agent, headers: { "content-type": "application/json", ...headers } });
    sent.on("error", reject).end(body);
    sent.on("response", async (response) => {
      const reply = await text(response);
      if (Number(response.statusCode) < 300) resolve(reply);
      else reject(new Error(`${method} ${url} answered ${response.statusCode}: ${reply}`));
    });
  });
}

/** Calls tools over MCP, which needs no handshake on a stateless server. */
export function mcpCaller(base: string) {
  return async (name: string, args: object) => {
    const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
    const headers = { accept: "application/json, text/event-stream" };
    const reply = await send("POST", `${base}/mcp`, headers, JSON.stringify(message));
    const { result } = JSON.parse(/^data: (.*)/m.exec(reply)?.[1] ?? reply);
    if (!result || result.isError) throw new Error(`${name} answered ${reply}`);
    return result.structuredContent;
  };
}

export type Caller = ReturnType<typeof mcpCaller>;
