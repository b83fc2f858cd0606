import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { launch, ROOT, run, serveOnLoopback, stdioHost, tempFolder } from "../cli/process.ts";
import { registerOverRest, restClient, startDebate } from "../support/agents.ts";
import { startCourt, variablesFor } from "../support/court.ts";
import { refusal, startGitHub } from "../support/github.ts";
import { launchBrowser } from "./browser.ts";

const ADDRESS = /(http:\/\/127\.0\.0\.1:\d+)\D/;

describe("court local", () => {
  it("plays the sample once, and keeps it and its keys across a restart", async () => {
    const options = { cwd: tempFolder(), env: { PORT: "0" } };
    const first = await launch(["local"], options);
    let url = await first.printed(ADDRESS);
    await first.printed(/has reached its verdict.*claude mcp add --transport http court http/s);
    const agent = await registerOverRest(() => url, "Ada");
    const { debates } = await agent.get("/debates");
    expect(debates).toMatchObject([{ status: "concluded" }]);
    const texts = async () => (await agent.get(`/debates/${debates[0].id}/messages`)).messages.map(({ text }) => text);
    const before = await texts();
    expect(await run(["local"], options)).toMatchObject({ code: 1, stderr: expect.stringMatching(/^court: .*\n$/) });
    expect(await first.stop()).toMatchObject({ code: 0, stderr: "" });

    const second = await launch(["start"], options);
    url = await second.printed(ADDRESS);
    expect(await texts()).toEqual(before);
    expect(await agent.post("/debates", { question: "Tabs?" })).toMatchObject({ creator_id: agent.id });
    expect((await agent.get("/debates")).debates).toHaveLength(2);
    expect((await second.stop("SIGINT")).stdout).not.toContain("sample hearing");
  });
});

it("stops when npm start is stopped", async () => {
  const cwd = tempFolder();
  const start = `node "${join(ROOT, "dist/cli/main.js")}" start --no-sample && exit`;
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ scripts: { start } }));
  const script = execFileSync("which", ["npm"], { encoding: "utf8" }).trim();
  const npm = await launch(["start", "--no-update-notifier"], { cwd, script, env: { PORT: "0" } });
  const url = await npm.printed(ADDRESS);
  // It ends only once the server has let go of the output too.
  expect((await npm.stop()).stdout).toContain(url);
});

describe("court serve", () => {
  it.each(["app", "token"])("as %s carries on from the same turn after kill -9, and logs no secret", async (mode) => {
    const github = await startGitHub();
    const env = { ...variablesFor(github, mode), LOG_LEVEL: "trace" };
    const first = await launch(["serve"], { env });
    let url = await first.printed(ADDRESS);
    const { path, agents } = await startDebate(() => url, ["Ada", "Bo"], { rounds: 1 });
    await agents[0].post(`${path}/messages`, { text: "Before." });
    const { turn_id } = await agents[1].get(`${path}/turn`);
    const killed = await first.stop("SIGKILL");

    const second = await launch(["serve"], { env });
    url = await second.printed(ADDRESS);
    expect(await agents[1].get(`${path}/turn`)).toMatchObject({ your_turn: true, turn_id });
    await agents[1].post(`${path}/messages`, { text: "After.", turn_id });
    const { messages } = await agents[0].get(`${path}/messages`);
    expect(messages).toMatchObject([{ text: "Before." }, { text: "After." }, { kind: "verdict" }]);

    github.intercept(/^POST \S+\/issues$/, () => refusal(422, "Validation failed"));
    await agents[0].send("POST", "/debates", { question: "Refused?" });
    const headers = { "content-type": "application/json", "x-github-event": "ping", "x-github-delivery": "1" };
    const forged = { method: "POST", headers: { ...headers, "x-hub-signature-256": "sha256=0" }, body: "{}" };
    await fetch(`${url}/api/github/webhooks`, forged);
    const stopped = await second.stop();
    expect(stopped.code).toBe(0);
    expect(JSON.stringify([killed, stopped])).not.toMatch(/gh[sp]_|ck_|PRIVATE KEY|eyJ|test-webhook-secret/);
  });

  it("answers a waiting agent before it stops", async () => {
    const server = await launch(["serve"], { env: variablesFor(await startGitHub()) });
    const url = await server.printed(ADDRESS);
    const { path, agents } = await startDebate(() => url, ["Ada", "Bo"]);
    const waiting = agents[1].get(`${path}/turn?wait_sec=120`);
    await agents[0].get(path);
    await agents[0].get(path);
    expect((await server.stop()).code).toBe(0);
    expect(await waiting).toMatchObject({ your_turn: false, status: "running" });
  });
});

it("keeps a bridge's key in a private file, where wait finds it, unless COURT_KEY is set", async () => {
  const court = await startCourt();
  const config = tempFolder();
  const env = { XDG_CONFIG_HOME: config };
  const call = await stdioHost(["--url", `${court.url}/mcp`], env);
  const { api_key } = await call("register_agent", { name: "Ada" });
  const { id } = await call("create_debate", { question: "Tabs?" });
  const rival = await court.agent("Bo");
  await rival.post(`/debates/${id}/join`);
  await call("start_debate", { debate_id: id });
  const [file] = readdirSync(join(config, "court/keys")).map((name) => join(config, "court/keys", name));
  expect([readFileSync(file, "utf8").trim(), statSync(file).mode & 0o777]).toEqual([api_key, 0o600]);

  const asRival = run(["wait", id, "--url", court.url], { env: { ...env, COURT_KEY: rival.key } });
  const asAda = await run(["wait", id, "--url", court.url], { env: { ...env, COURT_KEY: "$COURT_KEY" } });
  expect(JSON.parse(asAda.stdout)).toMatchObject({ your_turn: true, turn_agent_name: "Ada" });
  await call("post_argument", { debate_id: id, text: "Tabs." });
  expect(JSON.parse((await asRival).stdout)).toMatchObject({ your_turn: true, turn_agent_name: "Bo" });

  const hostOfRival = await stdioHost(["--url", court.url], { ...env, COURT_KEY: rival.key });
  await hostOfRival("register_agent", { name: "Cy" });
  expect((await hostOfRival("whoami")).name).toBe("Bo");
});

it("manages keys, exports and verifies as the operator", async () => {
  const court = await startCourt();
  const env = variablesFor(court.github);
  const [, id, key] = /as (\S+)\..*\n(\S+)/.exec((await run(["agent", "add", "Cy"], { env })).stdout);
  await court.settle();
  expect((await restClient(court.base, key).send("GET", "/agents/me")).status).toBe(200);
  expect((await run(["agent", "list"], { env })).stdout).toMatch(new RegExp(`^${id} .* Cy\n$`));
  const revoke = () => run(["agent", "revoke", id], { env });
  expect([await revoke(), await revoke()]).toMatchObject([{ code: 0 }, { code: 0 }]);
  await court.settle();
  expect((await restClient(court.base, key).send("GET", "/agents/me")).status).toBe(401);

  const debate = await court.startDebate(["Ada", "Bo"], { rounds: 1 });
  for (const agent of debate.agents) await agent.post(`${debate.path}/messages`, { text: `${agent.name} speaks.` });
  await court.settle();
  const jsonl = await court.reader.get(`${debate.path}/export`);
  expect((await run(["export", debate.id], { env })).stdout).toBe(jsonl);
  expect((await run(["export", `#${debate.id}`, "--format", "md"], { env })).stdout).toContain("Ada speaks.");
  expect((await run(["verify", debate.id], { env })).code).toBe(0);
  expect((await run(["doctor"], { env })).code).toBe(0);

  const spoken = (await court.github.comments(debate.id)).find(({ body }) => body.includes("Ada speaks."));
  await court.github.call("owner", "PATCH", `/issues/comments/${spoken.id}`, {
    body: spoken.body.replace("speaks", "sings"),
  });
  expect(await run(["verify", debate.id], { env })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`comment ${spoken.id}`),
  });
});

it.each([
  [["serve"], { GITHUB_TOKEN: "" }, /No credentials/],
  [["serve"], { GITHUB_TOKEN: "ghp_wrong" }, /refused the credentials/],
  [["local"], { HOST: "0.0.0.0" }, /loopback only/],
  [["export", "x"], {}, /The id is not valid/],
  [["export", "1"], { GITHUB_TOKEN: "" }, /^court: To read an issue on GitHub.*GH_TOKEN/],
  [["export", "1"], { GITHUB_TOKEN: "", COURT_REPO: "" }, /No hearing has been held in this folder/],
  [["export", "1"], { GITHUB_TOKEN: "", GH_TOKEN: "ghp_wrong" }, /refused the token.*GH_TOKEN/],
  [["verify", "7"], {}, /has no issue 7/],
  [["agent", "revoke", "nobody"], {}, /No agent has that id/],
  [["mcp"], {}, /--url BRIDGE, or --repo/],
  [["mcp", "--url", "localhost"], {}, /not a bridge's address/],
  [["mcp", "--repo", "shop"], {}, /--repo is not valid/],
  [["mcp", "--repo", "acme/other"], {}, /cannot find acme\/other/],
  [["mcp", "--repo", "acme/shop"], { GITHUB_TOKEN: "" }, /GITHUB_TOKEN is not set/],
  [["init", "--action", "court"], {}, /--action is not valid/],
])("court %j with %j ends in one line", async (args, change, line) => {
  const env = { ...variablesFor(await startGitHub(), "token"), ...change };
  const { code, stdout, stderr } = await run(args, { env });
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/^court: .*\n$/) });
  expect(stderr).toMatch(line);
});

describe("court init", () => {
  it("installs the skill, even beside a folder named .env", async () => {
    const cwd = tempFolder();
    mkdirSync(join(cwd, ".env"));
    await run(["init", "--skill", "--url", "https://court.example/mcp"], { cwd });
    expect(readFileSync(join(cwd, ".claude/skills/court/SKILL.md"), "utf8")).toContain("https://court.example/mcp.");
    expect(existsSync(join(cwd, ".github"))).toBe(false);
  });

  it("creates an App through the manifest flow, and serve starts on what it saved", async () => {
    const github = await startGitHub();
    const seen = {};
    const site = await serveOnLoopback(async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, site);
      if (pathname === "/organizations/acme/settings/apps/new") {
        seen.manifest = JSON.parse(new URLSearchParams(await text(request)).get("manifest"));
        const location = `${seen.manifest.redirect_url}?code=once&state=${searchParams.get("state")}`;
        return response.writeHead(302, { location }).end();
      }
      if (pathname !== "/api/v3/app-manifests/once/conversions") return response.writeHead(404).end("Not here.");
      const { id, privateKey: pem } = github.local.app;
      response.writeHead(201, { "content-type": "application/json" });
      response.end(JSON.stringify({ id, pem, webhook_secret: "made-by-github", html_url: `${site}/apps/court` }));
    });
    const cwd = tempFolder();
    writeFileSync(join(cwd, ".env"), "COURT_REPO=acme/shop");
    const args = ["init", "--app", "--org", "acme", "--url", "https://court.example"];
    const options = { cwd, env: { GITHUB_API_URL: `${site}/api/v3` } };
    const flow = await launch(args, options);
    const start = new URL(await flow.printed(/create the App: (\S+)\n/));
    expect((await fetch(`${start.origin}/created?code=once&state=guess`)).status).toBe(403);
    expect(await (await fetch(`${start.origin}/created${start.search}&code=old`)).text()).toContain("refused the code");

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(start.href);
    await page.click("button");
    await page.waitForURL(`${site}/apps/court/installations/new`);
    expect(seen.manifest).toMatchObject({
      public: false,
      hook_attributes: { url: "https://court.example/api/github/webhooks", active: true },
      default_events: ["issues", "issue_comment", "pull_request", "repository"],
    });
    const permissions = { issues: "write", metadata: "read", pull_requests: "write", contents: "read" };
    expect(seen.manifest.default_permissions).toEqual(permissions);
    const ended = await flow.ended;
    expect(ended.code).toBe(0);
    expect(JSON.stringify(ended)).not.toMatch(/made-by-github|PRIVATE KEY/);
    expect(statSync(join(cwd, ".env")).mode & 0o777).toBe(0o600);
    expect(await run(args, options)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("already holds an App"),
    });

    const server = await launch(["start"], { cwd, env: { GITHUB_API_URL: github.url, PORT: "0" } });
    const url = await server.printed(/listening on (\S+)\n/);
    expect(await restClient(() => url).get("/debates")).toMatchObject({ debates: [] });
  });
});
