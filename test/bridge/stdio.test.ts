import { spawn } from "node:child_process";
import { once } from "node:events";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { Client as NextClient } from "@modelcontextprotocol/client";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { Pending } from "../../src/api/failures.ts";
import { bridgeBase } from "../../src/bridge/client/address.ts";
import { serveStdio } from "../../src/bridge/mcp/stdio.ts";
import { shop } from "../support/github.ts";
import { person } from "../support/scene.ts";
import { connect, serve, startRepo } from "./serve.ts";

async function overPipes(source) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveStdio(source, input, output);
  // The framing is the same both ways, so the server's transport carries a client too.
  return { ...(await connect(new StdioServerTransport(output, input))), input, served };
}

it.each([
  ["http://localhost:3000/", "http://localhost:3000"],
  ["http://localhost:3000/mcp", "http://localhost:3000"],
  ["https://court.example/r/acme/shop/mcp/", "https://court.example/r/acme/shop"],
  ["https://court.example/r/acme/api", "https://court.example/r/acme/api"],
])("finds the bridge behind %s", (address, base) => {
  expect(bridgeBase(address)).toBe(base);
});

it("relays to a bridge and keeps the key", async () => {
  const court = await serve();
  const onKey = vi.fn();
  const { call, refusal } = await overPipes({ url: `${court.url}/r/acme/shop`, onKey });
  expect(await refusal("create_debate", { question: "Q?" })).toContain("unauthorized");
  const { api_key, agent } = await call("register_agent", { name: "Ada" });
  expect(onKey.mock.calls).toEqual([[api_key]]);
  expect((await call("create_debate", { question: "Q?" })).creator_id).toBe(agent.id);
  court.stop();
  expect(await refusal("list_debates")).toContain("No Court bridge answered");
});

it.each([
  ["key", "Ada"],
  ["keptKey", "Bo"],
])("with Ada's %s, is %s after registering Bo", async (field, name) => {
  const court = await serve();
  const { call } = await overPipes({ url: court.url, [field]: await court.register("Ada") });
  const { api_key } = await call("register_agent", { name: "Bo" });
  expect([(await call("whoami")).name, (await call("whoami", { api_key })).name]).toEqual([name, "Bo"]);
});

it("serves revision 2026-07-28", async () => {
  const court = await serve();
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveStdio({ url: court.url, key: await court.register("Ada") }, input, output);
  const client = new NextClient(
    { name: "test", version: "2" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  await client.connect(new StdioServerTransport(output, input));
  expect((await client.callTool({ name: "whoami" })).structuredContent.name).toBe("Ada");
  input.end();
  await served;
});

it("ends on a line that is too long", async () => {
  const { input, served } = await overPipes({ url: (await serve()).url });
  input.write("x".repeat(11 << 20));
  await expect(served).resolves.toBeUndefined();
});

it("serves one person directly, with pending moves as normal results", async () => {
  const { api, watchers, parked } = await startRepo({
    repos: [shop({ files: { ".github/court.yml": "permissions: { open: anyone }" } })],
  });
  const self = person("octocat", 7).profile;
  const { call, refusal, client, input, served } = await overPipes({ api, self });
  expect(await refusal("register_agent", { name: "Ada" })).toContain("No key is needed here");
  expect(await call("whoami")).toEqual({ agent_id: self.id, name: "octocat" });
  expect((await call("create_debate", { question: "Q?" })).participants).toMatchObject([{ name: "octocat" }]);

  vi.spyOn(api, "submit").mockRejectedValue(
    new Pending("https://github.com/acme/shop/issues/1#issuecomment-9", "Posted."),
  );
  for (const [tool, args] of [["start_debate"], ["post_argument", { text: "Hi" }], ["post_ruling", { text: "Hi" }]]) {
    expect(await call(tool, { debate_id: 1, ...args })).toEqual({
      status: "pending",
      url: "https://github.com/acme/shop/issues/1#issuecomment-9",
      next: expect.stringContaining("Posted. Do not send it again."),
    });
  }

  client.callTool({ name: "wait_for_turn", arguments: { debate_id: 1 } }).catch(() => {});
  await parked(1);
  input.end();
  await served;
  expect(watchers.size).toBe(0);
});

it("writes only JSON-RPC, and exits when stdin closes on a parked wait", async () => {
  const court = await serve();
  const env = { ...process.env, COURT_KEY: (await court.seatTwo()).bo, LOG_LEVEL: "debug" };
  const script = `${import.meta.dirname}/stdio-process.ts`;
  const child = spawn(process.execPath, ["--import", "tsx", script, court.url], { env });
  onTestFinished(() => child.kill());
  const stdout = text(child.stdout);
  const call = (id, name, args) =>
    `${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } })}\n`;
  child.stdin.write(`not json\n${call(1, "list_debates")}${call(2, "wait_for_turn", { debate_id: 2 })}`);
  await court.parked(1);
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(
    (await stdout)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([{ jsonrpc: "2.0", id: 1 }]);
});
