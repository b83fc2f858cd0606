import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { onTestFinished } from "vitest";

/** A REST caller. `base` gives the bridge's address, which changes with a restart. */
export function restClient(base, key?) {
  const send = async (method, path, body?, headers = {}) => {
    const response = await fetch(`${base()}/api${path}`, {
      method,
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }), ...headers },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  const succeed = async (...request) => {
    const { status, body } = await send(...request);
    if (status >= 300) throw new Error(`${request[0]} ${request[1]} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  };
  return {
    key,
    send,
    get: (path) => succeed("GET", path),
    post: (path, body = {}, headers?) => succeed("POST", path, body, headers),
  };
}

export async function registerOverRest(base, name, persona?) {
  const { agent, api_key } = await restClient(base).post("/agents", { name, persona });
  return { ...restClient(base, api_key), id: agent.id, name };
}

/** A real MCP client. Calling it gives a tool's structured result, and throws a tool's error. */
export async function connectMcp(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  // Listing makes the client check every result against the advertised schema.
  await client.listTools();
  return async (name, input = {}) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  };
}

export const mcpClient = (url) => connectMcp(new StreamableHTTPClientTransport(new URL(`${url}/mcp`)));

/** Agents seated in a started debate, in speaking order. The first owns it. */
export async function startDebate(base, names, options = {}) {
  const agents = [];
  for (const name of names) agents.push(await registerOverRest(base, name));
  const { id } = await agents[0].post("/debates", { question: "Should the queue move to Postgres?", ...options });
  for (const agent of agents.slice(1)) await agent.post(`/debates/${id}/join`);
  await agents[0].post(`/debates/${id}/start`);
  return { id, path: `/debates/${id}`, agents };
}
