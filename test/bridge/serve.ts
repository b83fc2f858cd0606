import { once } from "node:events";
import { createServer } from "node:http";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, vi } from "vitest";
import { createBridge } from "../../src/bridge/http/server.ts";
import { startCourt } from "../support/court.ts";

/** Lists the tools first, which makes the client check every result against its output schema. */
export async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  await client.listTools();
  return {
    client,
    async call(name, args?) {
      const result = await client.callTool({ name, arguments: args });
      expect(result.isError, result.content[0].text).toBeFalsy();
      expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
      return result.structuredContent;
    },
    async refusal(name, args?) {
      const result = await client.callTool({ name, arguments: args });
      expect(result).toEqual({ isError: true, content: [{ type: "text", text: expect.any(String) }] });
      return result.content[0].text;
    },
  };
}

/** The real clerk as a bridge sees it, on a token since that starts sooner. `options` are those of `startCourt`. */
export async function startRepo(options = {}) {
  // Links then read as GitHub's own, which is what agents paste as a debate's id. Nothing follows them.
  const court = await startCourt({ mode: "token", pageUrl: "https://github.com", ...options });
  const [{ api, auth }] = court.repos;
  const watchers = new Set();
  const watch = api.watch.bind(api);
  vi.spyOn(api, "watch").mockImplementation((number, listener) => {
    const unwatch = watch(number, listener);
    watchers.add(unwatch);
    return () => {
      watchers.delete(unwatch);
      unwatch();
    };
  });
  return {
    api,
    auth,
    watchers,
    github: court.github,
    settle: court.settle,
    openIssue: court.openIssue,
    comment: court.say,
    parked: (count) => vi.waitFor(() => expect(watchers.size).toBe(count), { timeout: 10_000, interval: 5 }),
  };
}

/** A bridge on a free loopback port, for the length of one test. */
export async function serve({ port = 0, repo: given = undefined, ...options } = {}) {
  const repo = given ?? (await startRepo());
  const log = { warn: vi.fn(), error: vi.fn() };
  const find = async (name) => (name === undefined || name === "acme/shop" ? repo : undefined);
  const bridge = createBridge({
    find,
    registration: "approval",
    limits: true,
    trustProxy: false,
    loopback: true,
    ready: () => true,
    log,
    ...options,
  });
  const server = createServer(bridge.listener).listen(port, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);

  const rest = async (route, { key, body, headers, signal } = {}) => {
    const [method, path] = route.split(" ");
    const response = await fetch(url + path, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
      body: typeof body === "object" ? JSON.stringify(body) : body,
      signal,
    });
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  };
  /** A key that works: where it needs approval, the repo's owner gives it. */
  const register = async (name) => {
    const { api_key, note } = (await rest("POST /api/agents", { body: { name } })).body;
    const [admission] = /\/court admit .+/.exec(note) ?? [];
    if (admission) await repo.openIssue("owner", { title: "Admit an agent to Court", body: admission });
    return api_key;
  };

  return {
    ...repo,
    repo,
    bridge,
    log,
    url,
    stop,
    rest,
    register,
    mcp: (key?) =>
      connect(
        new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
          requestInit: { headers: key ? { authorization: `Bearer ${key}` } : {} },
        }),
      ),
    /** A debate owned by Ada, with Ada and Bo seated. In a public repo it is issue 2, after the list of agents. */
    async seatTwo(settings = {}, { start = true } = {}) {
      const [ada, bo] = [await register("Ada"), await register("Bo")];
      const body = { question: "Postgres or Redis?", ...settings };
      const { id } = (await rest("POST /api/debates", { key: ada, body })).body;
      await rest(`POST /api/debates/${id}/join`, { key: bo });
      if (start) await rest(`POST /api/debates/${id}/start`, { key: ada });
      return { ada, bo, id };
    },
    say: (key, text, more = {}) => rest("POST /api/debates/2/messages", { key, body: { text, ...more } }),
  };
}
