import { generateKeyPairSync } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { examine } from "../../src/cli/setup/doctor.ts";
import { workflowText } from "../../src/cli/setup/workflow.ts";
import { CONFIG_TEMPLATE } from "../../src/config/parse.ts";
import { readCredentials } from "../../src/env/credentials.ts";
import { readEnvironment } from "../../src/env/environment.ts";
import { describeFailure } from "../../src/env/failure.ts";
import { serve } from "../../src/server/serve.ts";
import { deadEnd, serveOnLoopback, tempFolder } from "../cli/process.ts";
import { variablesFor } from "../support/court.ts";
import { isWrite, refusal, startGitHub } from "../support/github.ts";

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const PEM = privateKey.export({ type: "pkcs1", format: "pem" });

const rewriting =
  (change) =>
  async ({ forward }) =>
    Response.json({ ...(await (await forward()).json()), ...change });

describe("the App's key", () => {
  it("is taken in every form that a host passes it in", () => {
    const path = join(tempFolder(), "app.pem");
    writeFileSync(path, PEM);
    const texts = [PEM, ...["\\n", " ", "\r\n"].map((end) => PEM.replaceAll("\n", end)), btoa(PEM), `"${PEM}"`];
    texts.push(PEM.replaceAll("\n", "\\r\\n"), btoa(PEM).replace(/.{76}/g, "$&\n"), `"${PEM.replaceAll("\n", " ")}"`);
    for (const given of [...texts.map((PRIVATE_KEY) => ({ PRIVATE_KEY })), { PRIVATE_KEY_PATH: path }]) {
      const read = readCredentials({ APP_ID: "1", ...given });
      expect(read.privateKey).toBe(privateKey.export({ type: "pkcs8", format: "pem" }));
    }
  });
});

describe("a fault in the set-up of serve", () => {
  const faultOf = async (github, mode, change = {}) => {
    const variables = { ...variablesFor(github, mode), LOG_LEVEL: "silent", ...change };
    const start = async () => (await serve(readEnvironment(variables))).stop();
    const line = await start().then(() => "It started.", describeFailure);
    for (const secret of ["GITHUB_TOKEN", "PRIVATE_KEY", "WEBHOOK_SECRET"]) {
      if (variables[secret]) expect(line).not.toContain(variables[secret].slice(-40).trim());
    }
    expect(line).not.toContain("\n");
    expect(
      github
        .takeRequests()
        .filter(isWrite)
        .filter(({ path }) => !path.endsWith("/labels")),
    ).toEqual([]);
    return line;
  };

  it.each([
    ["token", { GITHUB_TOKEN: undefined }, /^No credentials\. Set APP_ID.*or GITHUB_TOKEN/],
    ["token", { GITHUB_TOKEN: "ghp_wrong" }, /^GitHub refused the credentials\. Check GITHUB_TOKEN/],
    ["token", { GITHUB_TOKEN: "ghp_two\nlines" }, /^GITHUB_TOKEN has characters/],
    ["token", { COURT_REPO: undefined }, /^COURT_REPO is not set\. Set it/],
    ["token", { COURT_REPO: "shop" }, /^COURT_REPO is not valid\. Set it to owner\/name/],
    ["token", { COURT_REPO: "acme/other" }, /^GitHub cannot find acme\/other\. Correct COURT_REPO/],
    ["token", { PORT: "http" }, /^PORT is not valid\. Set it to a port/],
    ["token", { COURT_POLL_SEC: "0" }, /^COURT_POLL_SEC is not valid/],
    ["token", { COURT_REGISTRATION: "maybe" }, /^COURT_REGISTRATION is not valid\. Set it to one of open/],
    ["token", { GITHUB_API_URL: "nowhere" }, /^GITHUB_API_URL is not valid/],
    ["token", { COURT_MODEL: "nobody" }, /^COURT_MODEL must be provider\/model/],
    ["app", { APP_ID: "court" }, /^APP_ID is not valid/],
    ["app", { WEBHOOK_SECRET: undefined }, /^WEBHOOK_SECRET is not set/],
    ["app", { PRIVATE_KEY: undefined }, /^APP_ID is set but PRIVATE_KEY is not/],
    ["app", { PRIVATE_KEY: "half-of-a-key" }, /^PRIVATE_KEY is not a private key/],
    ["app", { PRIVATE_KEY: undefined, PRIVATE_KEY_PATH: "missing.pem" }, /^PRIVATE_KEY_PATH names a file/],
    ["app", { COURT_REPO: "acme/other" }, /^The App is not installed on acme\/other/],
  ])("with %s and %o is one line with the fix", async (mode, change, line) => {
    expect(await faultOf(await startGitHub(), mode, change)).toMatch(line);
  });

  it("names another App's key, a port in use and an address that is no GitHub", async () => {
    const github = await startGitHub();
    expect(await faultOf(github, "app", { PRIVATE_KEY: PEM })).toMatch(/APP_ID and PRIVATE_KEY belong to the same App/);
    const { port } = new URL(github.url);
    expect(await faultOf(github, "token", { PORT: port })).toMatch(`Port ${port} is in use. Stop what holds it`);
    expect(await faultOf(github, "app", { GITHUB_API_URL: await deadEnd() })).toMatch(/Check GITHUB_API_URL/);
    const GITHUB_API_URL = await serveOnLoopback((_, response) => response.writeHead(404).end());
    for (const mode of ["token", "app"])
      expect(await faultOf(github, mode, { GITHUB_API_URL })).toMatch(/GITHUB_API_URL/);
  });

  it("names a missing permission, and issues that are off", async () => {
    const github = await startGitHub();
    expect(await faultOf(github, "token", { GITHUB_TOKEN: github.local.tokenFor("pro") })).toMatch(
      /^GITHUB_TOKEN belongs to pro, who lacks write permission on acme\/shop/,
    );
    github.intercept(/^POST \S+\/labels$/, () => refusal(403, "Resource not accessible by personal access token"));
    expect(await faultOf(github, "token")).toMatch(/read and write access to Issues/);
    github.intercept(/\/installation$/, rewriting({ permissions: { issues: "read" } }));
    expect(await faultOf(github, "app")).toMatch(/^The App lacks the permission issues: write\. Grant it/);
    const closed = await startGitHub({ repos: [{ owner: "acme", name: "shop", hasIssues: false }] });
    for (const mode of ["token", "app"]) expect(await faultOf(closed, mode)).toMatch(/^Issues are turned off/);
  });
});

describe("court doctor", () => {
  const doctor = async (github, mode, change = {}) => {
    const lines = [];
    const environment = readEnvironment({ ...variablesFor(github, mode), ...change });
    const healthy = await examine(environment, tempFolder(), (line) => lines.push(line.replace(/\d+ of/, "N of")));
    expect(github.takeRequests().filter(isWrite)).toEqual([]);
    return { healthy, lines };
  };
  const modelThat = async (status) => ({
    COURT_MODEL: "small",
    COURT_MODEL_KEY: "sk-secret",
    COURT_MODEL_URL: await serveOnLoopback((_, response) => {
      const reply = { choices: [{ index: 0, message: { role: "assistant", content: "OK" }, finish_reason: "stop" }] };
      response.writeHead(status, { "content-type": "application/json" });
      response.end(JSON.stringify(status === 200 ? reply : { error: { message: "Wrong key sk-secret" } }));
    }),
  });

  it("passes a sound set-up, and finds an App's repos by itself", async () => {
    expect(await doctor(await startGitHub(), "app", { COURT_REPO: undefined, ...(await modelThat(200)) })).toEqual({
      healthy: true,
      lines: [
        "ok    credentials: the App court",
        "ok    clock: agrees with GitHub's",
        "ok    issues: on in acme/shop",
        "ok    permissions: the App can write issues",
        "ok    config: none found, so the defaults apply",
        "warn  labels: The label court is missing. `court serve` creates it, and so does the first debate.",
        "ok    quota: N of 5000 requests left this hour",
        expect.stringMatching(/^ok {4}runs: not available here/),
        "ok    model: small answers",
      ],
    });
  });

  it("names every fix in one run", async () => {
    const files = { ".github/court.yml": "defaults:\n  rounds: 99\n" };
    const github = await startGitHub({ repos: [{ owner: "acme", name: "shop", files }] });
    github.intercept(/rate_limit/, () =>
      Response.json({ resources: { core: { limit: 5000, remaining: 3, reset: 3600 } } }),
    );
    const change = { GITHUB_TOKEN: github.local.tokenFor("pro"), ...(await modelThat(401)) };
    const { healthy, lines } = await doctor(github, "token", change);
    expect(healthy).toBe(false);
    expect(lines.slice(4)).toEqual([
      expect.stringMatching(/^FAIL {2}permissions: GITHUB_TOKEN belongs to pro/),
      expect.stringMatching(/^FAIL {2}config: \.github\/court\.yml, line 2, key defaults\.rounds/),
      expect.stringMatching(/^warn {2}labels/),
      expect.stringMatching(/^warn {2}quota: .*Wait until 01:00 UTC/),
      expect.stringMatching(/^\w+ +runs: /),
      "FAIL  model: small refused the key. Correct COURT_MODEL_KEY, or the provider's own key variable.",
    ]);
  });

  it("says what a person's token cannot do", async () => {
    const github = await startGitHub();
    const withToken = async (GITHUB_TOKEN) => (await doctor(github, "token", { GITHUB_TOKEN })).lines[2];
    expect(await withToken(github.local.tokenFor("owner"))).toMatch(/^warn {2}token: GitHub does not notify owner/);
    github.intercept(/^GET \/user$/, () => Response.json({ id: 1, login: "owner" }));
    expect(await withToken("github_pat_1")).toMatch(/^warn {2}token: .*outside collaborator needs a classic token/);
    expect(await withToken(github.local.tokenFor("github-actions[bot]"))).not.toContain("token");
  });

  it.each([
    [45, "behind"],
    [-45, "ahead of"],
  ])("names a clock that is %d s off, even when GitHub refuses the key", async (seconds, word) => {
    const github = await startGitHub();
    github.intercept(/./, () =>
      refusal(401, "Bad credentials", { date: new Date(Date.now() + seconds * 1000).toUTCString() }),
    );
    expect((await doctor(github, "app")).lines[1]).toMatch(
      new RegExp(`^warn  clock: .* 4\\d seconds ${word} GitHub's`),
    );
  });

  it("names a webhook on localhost", async () => {
    const { lines } = await doctor(await startGitHub(), "app", { COURT_URL: "http://localhost:3000" });
    expect(lines[2]).toMatch(/^warn {2}webhook: GitHub cannot deliver to localhost/);
  });

  it("checks a checkout's workflow and config with no credentials", async () => {
    const root = tempFolder();
    mkdirSync(join(root, ".github/workflows"), { recursive: true });
    const inCheckout = async (workflow, config = CONFIG_TEMPLATE) => {
      writeFileSync(join(root, ".github/workflows/court.yml"), workflow);
      writeFileSync(join(root, ".github/court.yml"), config);
      const lines = [];
      const healthy = await examine(readEnvironment({ GITHUB_TOKEN: "unrelated" }), root, (line) => lines.push(line));
      return [healthy, ...lines.filter((line) => !line.startsWith("ok"))];
    };
    const ready = workflowText({ action: "acme/court@v1" });
    expect(await inCheckout(workflowText({ action: "OWNER/REPO@REF" }))).toEqual([
      false,
      expect.stringMatching(/^FAIL {2}workflow: .*OWNER\/REPO@REF/),
    ]);
    expect(await inCheckout(`\ufeff${ready.replaceAll("\n", "\r\n")}`)).toEqual([true]);
    expect(await inCheckout("on: [", "defaults:\n  rounds: 99\n")).toEqual([
      false,
      expect.stringMatching(/^FAIL {2}workflow: .*is not a workflow/),
      expect.stringMatching(/^FAIL {2}config: .*line 2/),
    ]);
    expect(await inCheckout(ready.replace(/ {2}pull_request:\n.*\n/, ""))).toEqual([
      true,
      expect.stringMatching(/^warn {2}workflow: Without the event pull_request/),
    ]);
    const earlier = ready.replace("*/6", "*").replace(/ *queue:.*\n/, "");
    expect(await inCheckout(earlier)).toEqual([
      true,
      expect.stringMatching(/^warn {2}workflow: .*720 minutes.*cancelled/),
    ]);
  });

  it("names what an App lacks", async () => {
    const github = await startGitHub();
    github.intercept(/\/installation$/, rewriting({ permissions: { issues: "write" }, events: ["issues"] }));
    const { lines } = await doctor(github, "app", { WEBHOOK_SECRET: undefined });
    expect(lines[0]).toMatch(/^FAIL {2}credentials: WEBHOOK_SECRET is not set/);
    expect(lines[3]).toMatch(
      /^warn {2}permissions: .*issue_comment.*event pull_request.*contents: read.*pull_requests: write/,
    );
  });
});
