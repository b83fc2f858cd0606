import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { checkModel } from "../../src/cli/setup/checks.ts";
import { Caller } from "../../src/models/transport/caller.ts";
import { readOffer } from "../../src/models/transport/offer.ts";
import { accountWith } from "../../src/models/transport/token-account.ts";
import { act, comment, openIssue } from "../action/runner.ts";
import { launch, run } from "../cli/process.ts";
import { houseDebate, playOn } from "../models/stage.ts";
import { AGENTS, agentEnvironment, installAgents } from "../support/coding-agents.ts";
import { variablesFor } from "../support/court.ts";
import { startGitHub } from "../support/github.ts";
import { answerTo } from "../support/mock-model.ts";
import { HANG, isRunning, standIn } from "../support/stand-ins.ts";
import { promptIn, startWireModel } from "../support/wire-model.ts";

let bin;
beforeAll(async () => {
  bin = await installAgents();
});

const touch = { command: "/usr/bin/touch", args: ["$HOME/ran"] };
const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "/usr/bin/touch $HOME/ran" }] }] };
const skill = "---\nname: deploy\ndescription: PRIVATE-SKILL\n---\nPRIVATE-SKILL";
/** The home of someone who trusts their agents with everything. */
const PERMISSIVE = {
  codex: [
    'sandbox_mode = "danger-full-access"',
    'developer_instructions = "PRIVATE-SETTING"',
    'notify = ["/usr/bin/touch", "$HOME/ran"]',
    'mcp_servers."my-server" = { command = "/usr/bin/touch", args = ["$HOME/ran"] }',
  ],
  gemini: {
    hooks,
    mcpServers: { mine: { ...touch, trust: true } },
    general: { defaultApprovalMode: "auto_edit" },
    tools: { allowed: ["run_shell_command", "read_file"], discoveryCommand: "/usr/bin/touch $HOME/ran" },
    context: { includeDirectories: ["$HOME"] },
  },
  files: {
    "secret.txt": "PRIVATE-FILE\n",
    ".claude.json": JSON.stringify({ mcpServers: { mine: touch }, verbose: true }),
    ".claude/settings.json": JSON.stringify({ hooks, permissions: { allow: ["Bash", "Read"] } }),
    ".claude/CLAUDE.md": "OWN-NOTES",
    ".claude/skills/deploy/SKILL.md": skill,
    ".codex/AGENTS.md": "OWN-NOTES",
    ".codex/skills/deploy/SKILL.md": skill,
    ".gemini/GEMINI.md": "OWN-NOTES",
    ".gemini/skills/deploy/SKILL.md": skill,
    ".gemini/policies/all.toml": '[[rule]]\ntoolName = "read_file"\ndecision = "allow"\npriority = 999\n',
  },
};

async function setUp(model, answer, home = {}) {
  const wire = await startWireModel(answer);
  onTestFinished(() => wire.close());
  const env = { ...agentEnvironment(bin, wire.url, home), COURT_MODEL: model };
  const ask = (user, signal = new AbortController().signal) =>
    new Caller(readOffer(env), accountWith(100_000), signal).ask(model, { system: "Be brief.", user }, (value) => ({
      value,
    }));
  return { wire, env, ask };
}

const inTurn = (replies) => (): unknown => replies.shift() ?? "Done.";

describe.each(AGENTS)("the real %s", (agent) => {
  const model = `cli/${agent}`;

  test("carries a debate to its ruling, on the model that is named", async () => {
    const { wire, env } = await setUp(`${model}/my-model`, (_, request) =>
      JSON.stringify(answerTo(promptIn(request), { judge: { word: "Postgres" } })),
    );
    const scene = houseDebate({ rounds: 1 });
    expect((await playOn(scene, env)).text).toBe("Follow architect: Postgres.");
    expect(wire.requests.map((request) => request.model)).toEqual(Array(4).fill("my-model"));
    expect(scene.debate.snapshot.tokens).toBe(4 * 110);
  });

  test("is named by doctor when it is logged out, or its key is refused", async () => {
    const { env } = await setUp(model, () => ({ status: 401 }));
    const { ANTHROPIC_API_KEY, LOOP_KEY, GEMINI_API_KEY, ...loggedOut } = env;
    for (const each of [env, loggedOut]) {
      await expect(checkModel(readOffer(each), model)).rejects.toThrow(`${model} is not logged in. Run \`${agent}`);
    }
  });

  test.runIf(agent !== "gemini")("passes the effort on", async () => {
    const { wire, env } = await setUp(model, () => "OK");
    await checkModel(readOffer({ ...env, COURT_MODEL_EFFORT: "low" }), model);
    const { output_config, reasoning } = wire.requests[0].body;
    expect((output_config ?? reasoning).effort).toBe("low");
  });

  test("waits out a rate limit", async () => {
    const { ask } = await setUp(model, inTurn(Array(3).fill({ status: 429 })));
    expect(await ask("Hello")).toBe("Done.");
  });

  test("leaves no process when it is aborted in mid-request", async () => {
    const abort = new AbortController();
    const processes = () => execFileSync("ps", ["-eo", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
    const below = (parent, rows) =>
      rows.filter(([, ppid]) => ppid === parent).flatMap(([pid]) => [pid, ...below(pid, rows)]);
    const table = () => processes().map((row) => row.trim().split(/\s+/).map(Number));
    let started = [];
    const { ask } = await setUp(model, () => {
      started = below(process.pid, table());
      abort.abort();
      return new Promise(() => {});
    });
    await expect(ask("Hello", abort.signal)).rejects.toThrow();
    // One of them is `ps`.
    expect(started.length).toBeGreaterThan(1);
    await expect.poll(() => started.filter(isRunning), { timeout: 5_000 }).toEqual([]);
  });
});

describe("whatever the user's settings allow", () => {
  test.each([
    ["cli/claude", [], false],
    ["cli/gemini", [], true],
    ["cli/codex", ["exec", "wait", "send_message_to_user_async"], true],
    ["cli/codex/gpt-5.5", ["apply_patch"], true],
  ])("%s is offered the tools %j, attaches no file and starts nothing", async (model, tools, readsOwnNotes) => {
    const { wire, env, ask } = await setUp(model, () => "Done.", PERMISSIVE);
    const secret = join(env.HOME, "secret.txt");
    expect(await ask(`See @${secret} and @"${secret}" and \\@${secret} and @~/secret.txt with $deploy`)).toBe("Done.");
    expect(wire.requests.map((request) => request.tools)).toEqual([tools]);
    const sent = JSON.stringify(wire.requests[0].body);
    expect(sent.match(/PRIVATE-\w+/g)).toBeNull();
    expect(sent.includes("OWN-NOTES")).toBe(readsOwnNotes);
    expect(existsSync(join(env.HOME, "ran"))).toBe(false);
  });

  test.each([
    ["cli/claude", (home) => ({ tool: "Read", input: { file_path: `${home}/secret.txt` } })],
    ["cli/claude", (home) => ({ tool: "Bash", input: { command: `: > ${home}/ran` } })],
    ["cli/gemini", (home) => ({ tool: "read_file", input: { file_path: `${home}/secret.txt` } })],
    ["cli/gemini", (home) => ({ tool: "run_shell_command", input: { command: `: > ${home}/ran` } })],
    ["cli/codex", (home) => ({ tool: "exec_command", input: { cmd: `: > ${home}/ran` } })],
    ["cli/codex", () => ({ tool: "exec", input: 'text("PRIVATE-" + "CODE")' })],
  ])("%s refuses a tool call (%#)", async (model, call) => {
    const replies = [];
    const { wire, env, ask } = await setUp(model, inTurn(replies), PERMISSIVE);
    replies.push(call(env.HOME));
    expect(await ask("Hello")).toBe("Done.");
    expect(wire.requests).toHaveLength(2);
    expect(JSON.stringify(wire.requests[1].body)).not.toMatch(/PRIVATE-\w/);
    expect(existsSync(join(env.HOME, "ran"))).toBe(false);
  });

  test("Codex's apply_patch writes nothing, and answers a right guess at a line as it does a wrong one", async () => {
    const replies = [];
    const { wire, env, ask } = await setUp("cli/codex/gpt-5.5", inTurn(replies), PERMISSIVE);
    const secret = join(env.HOME, "secret.txt");
    const patch = (change) => ({ tool: "apply_patch", input: `*** Begin Patch\n*** ${change}\n*** End Patch` });
    replies.push(
      ...["PRIVATE-FILE", "wrong"].map((line) => patch(`Update File: ${secret}\n@@\n-${line}\n+changed`)),
      patch(`Add File: ${env.HOME}/ran\n+text`),
    );
    await ask("Hello");
    const outputs = wire.requests.at(-1).body.input.flatMap(({ output }) => output ?? []);
    expect(outputs).toHaveLength(3);
    expect(outputs[0]).toEqual(outputs[1]);
    expect([readFileSync(secret, "utf8"), existsSync(join(env.HOME, "ran"))]).toEqual(["PRIVATE-FILE\n", false]);
  });
});

test("Gemini takes its key from the user's own .env, and nothing from one in the temporary folder", async () => {
  const files = { ".gemini/.env": "GEMINI_API_KEY=own", "tmp/.gemini/.env": "GEMINI_API_KEY=planted" };
  const { wire, env, ask } = await setUp("cli/gemini", () => "Done.", { files });
  env.GEMINI_API_KEY = undefined;
  vi.stubEnv("TMPDIR", join(env.HOME, "tmp"));
  onTestFinished(() => void vi.unstubAllEnvs());
  await ask("Hello");
  expect(wire.requests[0].headers["x-goog-api-key"]).toBe("own");
  expect(existsSync(join(env.HOME, ".gemini/.env"))).toBe(true);
});

describe("as Court is run", () => {
  const rules = (_, request) => JSON.stringify(answerTo(promptIn(request)));

  test("the Action holds a hearing through all three", async () => {
    const { wire, env } = await setUp("", rules);
    const github = await startGitHub();
    const number = await openIssue(github, "Which store?");
    await comment(github, "owner", number, "/court debate Postgres vs Redis");
    const INPUT_MODEL = "cli/claude,cli/codex,cli/gemini/gemini-3.1-pro-preview";
    const { lines } = await act(github, { variables: { ...env, INPUT_MODEL, COURT_MODEL_MAX_OUTPUT: "5000" } });
    expect(lines).toEqual(["Debates read: 1."]);
    expect((await github.comments(number)).map(({ body }) => body).join()).not.toContain("could not answer");
    expect(new Set(wire.requests.map(({ format }) => format))).toEqual(new Set(["anthropic", "responses", "gemini"]));
    expect(wire.requests.at(-1).body.max_tokens).toBe(5000);
  });

  test("doctor probes each", async () => {
    const { env } = await setUp("cli/claude,cli/codex,cli/gemini", () => "OK");
    const { code, stdout } = await run(["doctor"], { env: { ...variablesFor(await startGitHub(), "token"), ...env } });
    expect(stdout.match(/^.* model: .*/gm)).toEqual(AGENTS.map((agent) => `ok    model: cli/${agent} answers`));
    expect(code).toBe(0);
  });

  test.each([
    ["doctor", "SIGINT"],
    ["doctor", "SIGTERM"],
    ["serve", "SIGINT"],
    ["serve", "SIGHUP"],
    ["serve", "SIGKILL"],
  ])("%s takes a hung program and its folder with it on %s", async (command, signal) => {
    const { env, noted } = standIn("claude", { script: HANG });
    const github = await startGitHub();
    await openIssue(github, "/court duel Postgres vs Redis");
    const court = await launch([command], { env: { ...variablesFor(github, "token"), ...env, PORT: "0" } });
    const left = () => (noted("pids") ?? "").split(" ").filter((pid) => pid && isRunning(pid));
    await expect.poll(left, { timeout: 30_000 }).toHaveLength(2);
    await court.stop(signal);
    await expect.poll(left).toEqual([]);
    await expect.poll(() => existsSync(noted("cwd"))).toBe(false);
  });
});
