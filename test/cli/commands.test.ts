import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { workflowText } from "../../src/cli/setup/workflow.ts";
import { issueForm } from "../../src/commands/form.ts";
import { startCourt } from "../support/court.ts";
import { launch, ROOT, run, tempFolder } from "./process.ts";

const read = (...path) => readFileSync(join(...path), "utf8");

describe("the built CLI", () => {
  it("explains every command, and so do the docs", async () => {
    const { stdout } = await run(["--help"]);
    const commands = [...stdout.matchAll(/^ {2}([a-z]+)\b.* {2}\w+/gm)].map(([, name]) => name);
    expect(commands).toEqual([
      "ask",
      "list",
      "show",
      "publish",
      "rerun",
      "check",
      "local",
      "serve",
      "init",
      "doctor",
      "mcp",
      "wait",
      "agent",
      "export",
      "verify",
      "help",
    ]);
    for (const name of commands.slice(0, -1)) expect(read(ROOT, "docs/running.md")).toContain(`\`court ${name}`);
    expect(read(ROOT, "docs/action.md")).toContain(workflowText());
  });

  it("sets a repo up from any of its folders, and overwrites only when told to", async () => {
    const root = tempFolder();
    const cwd = join(root, "src");
    for (const folder of [cwd, join(root, ".git"), join(root, ".github")]) mkdirSync(folder);
    writeFileSync(join(root, ".github/court.yaml"), "style: full\n");
    const { stdout } = await run(["init"], { cwd });
    expect(stdout).toContain("gh variable set COURT_MODEL");
    expect(stdout).toContain("Kept ../.github/court.yaml. --force overwrites it.");
    expect(readdirSync(join(root, ".github")).sort()).toEqual(["ISSUE_TEMPLATE", "actions", "court.yaml", "workflows"]);
    expect(read(root, ".github/court.yaml")).toBe("style: full\n");
    expect(read(root, ".github/ISSUE_TEMPLATE/debate.yml")).toBe(issueForm());
    expect(read(root, ".github/workflows/court.yml")).toContain(workflowText());

    await run(["init", "--action", "acme/court@v1", "--force"], { cwd });
    expect(read(root, ".github/workflows/court.yml")).toContain("- uses: acme/court@v1\n");
  });

  it("checks what it has just set up", async () => {
    const cwd = tempFolder();
    mkdirSync(join(cwd, ".git"));
    await run(["init"], { cwd });
    const { code, stdout } = await run(["doctor"], { cwd });
    expect(code).toBe(0);
    expect(stdout).toMatch(/^ok {4}workflow: .*\nok {4}action: /);
    expect(stdout).toContain("ok    config: valid");
  });

  it("starts the workflow for the issue form's own heading", () => {
    expect(issueForm()).toContain(`label: ${/'### (.*?)'/.exec(workflowText())[1]}\n`);
  });

  it("leaves an App's webhook off when its address is on localhost", async () => {
    const flow = await launch(["init", "--app", "--url", "http://localhost:3000"]);
    const page = await (await fetch(await flow.printed(/create the App: (\S+)\n/))).text();
    expect(page).toContain("&quot;active&quot;:false");
    expect(page).not.toContain("localhost");
  });

  it("writes only JSON-RPC to stdout, and exits when stdin closes on a parked wait", async () => {
    const court = await startCourt({ mode: "token" });
    await court.openIssue("owner", { body: "/court open" });
    const cwd = tempFolder();
    writeFileSync(join(cwd, ".env"), "LOG_LEVEL=trace\nPORT=another-project\n");
    const env = { GITHUB_API_URL: court.github.url, GITHUB_TOKEN: court.github.local.tokenFor("teammate") };
    const server = await launch(["mcp", "--repo", "acme/shop"], { cwd, env: { ...env, LOG_LEVEL: "trace" } });
    const send = (id, name) => {
      const params = { name, arguments: { debate_id: 1 } };
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params })}\n`);
    };
    send(1, "wait_for_turn");
    send(2, "get_debate");
    await server.printed(/"id":2/);
    server.stdin.end();
    const { code, stdout, stderr } = await server.ended;
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    const replies = stdout.trimEnd().split("\n");
    expect(replies.map((line) => JSON.parse(line))).toMatchObject([
      { jsonrpc: "2.0", id: 2, result: { structuredContent: { debate: { status: "open" } } } },
    ]);
  });
});
