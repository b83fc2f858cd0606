import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { run, tempFolder } from "../cli/process.ts";
import { variablesFor } from "../support/court.ts";
import { startGitHub } from "../support/github.ts";
import { asStream, chatEvents } from "../support/mock-model.ts";

async function listen(server, host = "127.0.0.1") {
  await once(server.listen(0, host), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `${host}:${server.address().port}`;
}

const startModel = (host?) =>
  listen(
    createServer((_, response) =>
      response.writeHead(200, { "content-type": "text/event-stream" }).end(asStream(chatEvents("OK"))),
    ),
    host,
  );

/** It tunnels to the servers in `known`, by names that only it knows, and refuses any other. */
async function startProxy(known = {}) {
  const asked = new Set();
  const server = createServer().on("connect", ({ url }, client) => {
    asked.add(url);
    client.on("error", () => {});
    if (!known[url]) return client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const [host, port] = known[url].split(":");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(connect(Number(port), host).on("error", () => client.destroy())).pipe(client);
  });
  return { address: await listen(server), asked };
}

const doctor = async (env, cwd?) => (await run(["doctor"], { env: { COURT_MODEL: "m", ...env }, cwd })).stdout;

it.each(["the environment", ".env"])("a proxy from %s carries the requests to GitHub and the model", async (place) => {
  const github = await startGitHub();
  const proxy = await startProxy({
    "github.invalid:80": new URL(github.url).host,
    "model.invalid:80": await startModel(),
  });
  const cwd = tempFolder();
  if (place === ".env") writeFileSync(join(cwd, ".env"), `HTTP_PROXY=http://${proxy.address}`);
  const env = {
    ...variablesFor(github, "app"),
    GITHUB_API_URL: "http://github.invalid",
    COURT_MODEL_URL: "http://model.invalid/v1",
    ...(place !== ".env" && { http_proxy: proxy.address }),
  };
  const report = await doctor(env, cwd);
  expect(report).toContain("ok    model: m answers");
  expect(report).toContain("ok    issues: on in acme/shop");
});

it("HTTPS_PROXY is asked for an https address", async () => {
  const proxy = await startProxy();
  await doctor({ HTTPS_PROXY: `http://${proxy.address}`, COURT_MODEL_URL: "https://model.invalid/v1" });
  expect([...proxy.asked]).toEqual(["model.invalid:443"]);
});

it.runIf(process.platform === "linux").each([
  ["127.0.0.1", {}, true],
  ["127.0.0.2", {}, false],
  ["127.0.0.2", { no_proxy: "a.invalid, 127.0.0.2" }, true],
  ["127.0.0.2", { NO_PROXY: "*" }, true],
])("a model on %s, with %j, is called directly: %s", async (host, exempt, isDirect) => {
  const proxy = await startProxy();
  const report = await doctor({
    HTTP_PROXY: proxy.address,
    ...exempt,
    COURT_MODEL_URL: `http://${await startModel(host)}`,
  });
  expect([report.includes("m answers"), proxy.asked.size === 0]).toEqual([isDirect, isDirect]);
});
