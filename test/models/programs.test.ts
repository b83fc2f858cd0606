import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { checkModel } from "../../src/cli/setup/checks.ts";
import { installedPrograms } from "../../src/models/programs/table.ts";
import { Caller } from "../../src/models/transport/caller.ts";
import { offerProblems, readOffer, routeTo } from "../../src/models/transport/offer.ts";
import { accountWith } from "../../src/models/transport/token-account.ts";
import { HANG, isRunning, PRINTS, standIn } from "../support/stand-ins.ts";
import { houseDebate, perform } from "./stage.ts";

const TURN = JSON.stringify({ argument: "Keep one store." });
const doctor = (env) => checkModel(readOffer(env), env.COURT_MODEL);

describe("naming and finding them", () => {
  it("lists those on PATH without starting any", () => {
    const [claude, gemini] = [standIn("claude"), standIn("gemini")];
    expect(installedPrograms({ PATH: [gemini.env.PATH, claude.env.PATH].join(delimiter) })).toEqual([
      { model: "cli/claude", title: "Claude Code" },
      { model: "cli/gemini", title: "Gemini CLI" },
    ]);
    expect([claude.noted("args"), gemini.noted("args")]).toEqual([undefined, undefined]);
  });

  it("passes over a relative folder, a folder of that name and a file that cannot run", () => {
    const { PATH } = standIn("claude").env;
    expect(installedPrograms({ PATH: relative(".", PATH) })).toEqual([]);
    mkdirSync(join(PATH, "codex"));
    chmodSync(join(PATH, "claude"), 0o644);
    expect(installedPrograms({ PATH })).toEqual([]);
  });

  it("takes them beside a provider's model or the operator's own server", () => {
    const env = { ...standIn("codex").env, COURT_MODEL: "cli/codex/org/m,openai/m", COURT_MODEL_KEY: "k" };
    expect(offerProblems(readOffer(env))).toEqual([]);
    const offer = readOffer({ ...env, COURT_MODEL_URL: "http://127.0.0.1:1/v1" });
    expect(routeTo(offer, "cli/codex/org/m")).toMatchObject({ program: { command: "codex" }, modelId: "org/m" });
  });

  it.each(["cli/opencode", "cli/", "cli/claude/", "cli/claude/--yolo"])("refuses %s", (name) => {
    expect(() => readOffer({ COURT_MODEL: name })).toThrow("cli/claude, cli/codex, cli/gemini");
  });
});

describe.each([
  ["claude", "ANTHROPIC_API_KEY", "@anthropic-ai/claude-code"],
  ["codex", "OPENAI_API_KEY", "@openai/codex"],
  ["gemini", "GEMINI_API_KEY", "@google/gemini-cli"],
])("cli/%s", (command, key, npmPackage) => {
  const model = `cli/${command}`;

  it("takes a turn in a folder that is then removed, with its own key and no other secret", async () => {
    const { env, noted } = standIn(command, { stdout: PRINTS[command](TURN) });
    const names = `GITHUB_TOKEN GH_TOKEN INPUT_GITHUB-TOKEN PRIVATE_KEY WEBHOOK_SECRET COURT_MODEL_KEY
      AWS_SECRET_ACCESS_KEY ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY`.split(/\s+/);
    const secrets = Object.fromEntries(names.map((name) => [name, "secret"]));
    const result = await perform(houseDebate(), { ...env, ...secrets, COURT_MODEL: `${model}/big` });
    expect(result).toMatchObject({ tokens: 110, move: { text: "Keep one store.", model: `${model}/big` } });
    expect(noted("env").match(/^.*(?==secret$)/gm)).toEqual([key]);
    expect(noted("args")).toMatch(/^(-m|--model)\nbig$/m);
    expect(noted("stdin")).toContain("<debate>");
    expect(existsSync(noted("cwd"))).toBe(false);
  });

  it("says how to install it", async () => {
    const env = { PATH: standIn("other").env.PATH, COURT_MODEL: model };
    const fix = `${model} needs \`${command}\` on PATH. Install it with \`npm install -g ${npmPackage}\`.`;
    expect(offerProblems(readOffer(env))).toEqual([fix]);
    await expect(doctor(env)).rejects.toThrow(fix);
    expect(await perform(houseDebate(), env)).toEqual({ tokens: 0, failure: { reason: "not_installed", model } });
  });

  it.each([
    [{ stdout: "Welcome!\n{]\n\u0000" }, "exit 0"],
    [{ stdout: '{"hello": 1}' }, "exit 0"],
    [{ stderr: "error: unknown option", script: "exit 2" }, "exit 2"],
  ])("says how to update it after %j", async (behaviour, detail) => {
    const { env } = standIn(command, behaviour);
    expect((await perform(houseDebate(), env)).failure).toEqual({ reason: "program_failed", model, detail });
    await expect(doctor(env)).rejects.toThrow(`Update it with \`npm install -g ${npmPackage}\``);
  });

  it("gives back the text that was defused for it as it was written", async () => {
    const text = "@Injectable() costs $five, says a@b.example";
    const ask = ({ env }) =>
      new Caller(readOffer(env), accountWith(99_000), new AbortController().signal).ask(
        model,
        { system: "", user: text },
        (value) => ({ value }),
      );
    const listener = standIn(command, { stdout: PRINTS[command]("") });
    await ask(listener);
    expect(listener.noted("stdin")).not.toBe(text);
    expect(await ask(standIn(command, { stdout: PRINTS[command](listener.noted("stdin")) }))).toBe(text);
  });
});

describe("a program's complaint", () => {
  const claude = (result, status?) => ({
    stdout: JSON.stringify({ result, is_error: true, api_error_status: status }),
  });
  const codex = (message) => ({ stdout: JSON.stringify({ type: "turn.failed", error: { message } }) });
  const gemini = (message, code) => ({ stderr: `Warning\n${JSON.stringify({ error: { message, code } }, null, 2)}` });

  it.each([
    ["claude", claude("Not logged in · Please run /login"), "logged_out"],
    ["claude", claude("Credit balance is too low", 400), "no_credit"],
    ["claude", claude("You've hit your weekly limit", 429), "rate_limited"],
    ["claude", claude("There's an issue with the selected model", 404), "rejected"],
    ["claude", claude("API Error: 400 You have reached your specified API usage limits.", 400), "no_credit"],
    ["codex", codex("unexpected status 401 Unauthorized: sk-secret"), "logged_out"],
    ["codex", codex("You've hit your usage limit."), "rate_limited"],
    ["codex", codex("Something new"), "program_failed"],
    ["gemini", gemini("Please set an Auth method", 41), "logged_out"],
    ["gemini", { stderr: "Please run the Gemini CLI in an interactive terminal to log in" }, "logged_out"],
  ])("from %s, %j, is %s", async (command, output, reason) => {
    const { failure } = await perform(houseDebate(), standIn(command, { ...output, script: "exit 1" }).env);
    expect(failure.reason).toBe(reason);
    expect(JSON.stringify(failure)).not.toContain("secret");
  });
});

// https://github.com/google-gemini/gemini-cli/issues/28473
it("says what Gemini CLI needs in place of a personal login", async () => {
  const stderr =
    "Error authenticating: IneligibleTierError: This client is no longer supported for Gemini Code Assist for individuals.";
  await expect(doctor(standIn("gemini", { stderr, script: "exit 1" }).env)).rejects.toThrow(
    "needs GEMINI_API_KEY, or a paid",
  );
});

describe("what a program is told", () => {
  async function told(command, variables) {
    const { env, noted } = standIn(command, { stdout: PRINTS[command]("OK") });
    await doctor({ ...env, ...variables });
    return `${noted("env")}\n${noted("args")}`.split("\n");
  }

  it.each([
    ["claude", { CLAUDE_CODE_EFFORT_LEVEL: "max" }, "CLAUDE_CODE_EFFORT_LEVEL=max"],
    ["claude", { CLAUDE_CODE_EFFORT_LEVEL: "max", COURT_MODEL_EFFORT: "low" }, "CLAUDE_CODE_EFFORT_LEVEL=low"],
    ["codex", { COURT_MODEL_EFFORT: "High" }, 'model_reasoning_effort="high"'],
    ["claude", { CLAUDE_CODE_USE_ANTHROPIC_AWS: "1", AWS_PROFILE: "work" }, "AWS_PROFILE=work"],
    ["claude", { CLAUDE_CODE_USE_MANTLE: "1", AWS_REGION: "us-east-1" }, "AWS_REGION=us-east-1"],
    ["claude", { CLAUDE_CODE_USE_FOUNDRY: "1", AZURE_TENANT_ID: "t" }, "AZURE_TENANT_ID=t"],
    // https://github.com/simonx1/ruby-mcp-client/pull/223
    [
      "claude",
      { ANTHROPIC_API_KEY: "k", ANTHROPIC_WORKSPACE_ID: "w" },
      "ANTHROPIC_CUSTOM_HEADERS=anthropic-workspace-id: w",
    ],
  ])("%s, given %j: %s", async (command, variables, line) => {
    expect(await told(command, variables)).toContain(line);
  });
});

describe("no process is left", () => {
  const left = ({ noted }) => noted("pids").split(" ").filter(isRunning);

  it("of one that hangs", async () => {
    const program = standIn("claude", { script: HANG });
    const probe = doctor({ ...program.env, COURT_MODEL_TIMEOUT_SEC: "0.4" });
    await expect(probe).rejects.toThrow("cli/claude did not answer in time, and was stopped. Check that `claude`");
    await expect.poll(() => left(program)).toEqual([]);
  });

  it("of one that is aborted, whose prompt still counts", async () => {
    const program = standIn("codex", { script: HANG });
    const abort = new AbortController();
    const result = perform(houseDebate(), program.env, { signal: abort.signal });
    await expect.poll(() => left(program)).toHaveLength(2);
    abort.abort();
    expect((await result).tokens).toBeGreaterThan(300);
    await expect.poll(() => left(program)).toEqual([]);
  });

  it("of one that answers and leaves a child holding its output", async () => {
    const program = standIn("gemini", { stdout: PRINTS.gemini("OK"), script: HANG.replace("; wait", "") });
    expect(await doctor(program.env)).toBe("cli/gemini answers");
    await expect.poll(() => left(program)).toEqual([]);
  });

  it("of one that prints without end", async () => {
    const program = standIn("claude", { script: 'echo $$ > "$NOTES/pids"; exec /bin/cat /dev/zero' });
    expect((await perform(houseDebate(), program.env)).failure).toMatchObject({ detail: "over 4 MB" });
    expect(left(program)).toEqual([]);
  });
});

it("keeps GitHub's token from Codex even if its config asks for it", async () => {
  const { env, noted } = standIn("codex", { stdout: PRINTS.codex("OK") });
  writeFileSync(
    join(env.HOME, "config.toml"),
    'model_provider = "p"\r\n[model_providers.p]\r\nenv_key = "GITHUB_TOKEN"',
  );
  await doctor({ ...env, CODEX_HOME: env.HOME, GITHUB_TOKEN: "secret" });
  expect(noted("env")).not.toContain("secret");
});
