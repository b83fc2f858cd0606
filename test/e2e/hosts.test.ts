import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { serve } from "../bridge/serve.ts";
import { ROOT, tempFolder } from "../cli/process.ts";
import { agentEnvironment, installAgents } from "../support/coding-agents.ts";
import { startWireModel } from "../support/wire-model.ts";

const PAGE = readFileSync(join(ROOT, "docs/agents.md"), "utf8");
/** Nearly a whole page, at two bytes a letter. */
const RUSSIAN = "Очередь нужна в базе. ".repeat(400).trim();

let bin;
beforeAll(async () => {
  bin = await installAgents();
});

/** How each host's model calls a tool. Claude Code must look its tools up first. */
const HOSTS = {
  "Claude Code": {
    first: [{ tool: "ToolSearch", input: { query: "select:mcp__court__wait_for_turn,mcp__court__post_argument" } }],
    call: (name, input) => ({ tool: `mcp__court__${name}`, input }),
  },
  Codex: {
    call: (name, input) => ({ tool: "exec", input: `text(await tools.mcp__court__${name}(${JSON.stringify(input)}))` }),
  },
  "Gemini CLI": { call: (name, input) => ({ tool: `mcp_court_${name}`, input }) },
  opencode: { denied: ["bash", "edit", "write"], call: (name, input) => ({ tool: `court_${name}`, input }) },
};

/** The first shell block under a heading of the page, for this bridge and debate. */
function linesUnder(heading, { url }, id) {
  const [, block] = /^```sh\n(.*?)^```/ms.exec(PAGE.slice(PAGE.indexOf(`# ${heading}\n`)));
  return block.replaceAll("http://127.0.0.1:3000", url).replace("take-turn.sh 12", `take-turn.sh ${id}`);
}

/** A folder with the page's script. Its `PATH` has the installed agents, `court`, `cat` and `mkdir`, and no more. */
async function setUp(replies) {
  const court = await serve();
  const { ada, bo, id } = await court.seatTwo({ rounds: 1 });
  const wire = await startWireModel(() => replies.shift() ?? "Done.");
  onTestFinished(() => wire.close());
  const [cwd, tools] = [tempFolder(), tempFolder()];
  for (const name of ["cat", "mkdir"]) symlinkSync(`/bin/${name}`, join(tools, name));
  writeFileSync(join(tools, "court"), `#!/bin/sh\nexec node "${join(ROOT, "dist/cli/main.js")}" "$@"`, { mode: 0o755 });
  writeFileSync(join(cwd, "take-turn.sh"), linesUnder("Take turns unattended", court, id), { mode: 0o755 });
  const env = { ...agentEnvironment(bin, wire.url), PATH: `${bin}:${tools}`, COURT_KEY: bo };

  async function shell(lines, more = {}) {
    const options = { cwd, env: { ...env, ...more }, stdio: ["ignore", "pipe", "pipe"], detached: true };
    const child = spawn("/bin/sh", ["-ec", lines], options);
    onTestFinished(() => void (child.exitCode === null && process.kill(-child.pid, "SIGKILL")));
    const [[code], ...output] = await Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
    return { code, output: output.join("") };
  }
  return { court, ada, id, wire, shell, follow: (host) => shell(linesUnder(host, court, id)) };
}

describe.each(Object.keys(HOSTS))("%s, set up as docs/agents.md says", (host) => {
  const { first = [], denied = [], call } = HOSTS[host];

  test("takes its turn unattended, in two calls", async () => {
    const replies = [];
    const { court, ada, id, wire, follow } = await setUp(replies);
    replies.push(
      ...first,
      call("wait_for_turn", { debate_id: id, after_seq: 0 }),
      call("post_argument", { debate_id: id, text: "Redis.", echo: false }),
    );
    const running = follow(host);
    await Promise.race([running, expect.poll(() => court.watchers.size, { timeout: 60_000 }).toBe(1)]);
    expect(wire.requests).toEqual([]);
    await court.say(ada, RUSSIAN);

    const { code, output } = await running;
    expect(code, output).toBe(0);
    const { messages } = (await court.rest(`GET /api/debates/${id}/messages`)).body;
    expect(messages[1], output).toMatchObject({ speaker_name: "Bo", text: "Redis." });
    expect(wire.requests[0].user).toContain(`Court debate ${id} waits for you`);
    expect(wire.requests.at(-1).user).toContain(RUSSIAN);
    expect(wire.requests.at(-1).user).not.toContain("truncated");
    expect(wire.requests[0].tools.filter((name) => denied.includes(name))).toEqual([]);
  });

  test(`${host === "Codex" ? "cannot connect" : "is told to register"} with no key`, async () => {
    const { court, id, wire, shell } = await setUp([...first, call("whoami", {})]);
    const lines = linesUnder(host, court, id).replace(`./take-turn.sh ${id}`, "");
    const { code, output } = await shell(`echo Hello | { ${lines} }`, { COURT_KEY: undefined });
    if (host === "Codex") expect([code, output]).toEqual([1, expect.stringContaining("COURT_KEY")]);
    else expect(JSON.stringify(wire.requests.at(-1)?.body), output).toContain("This needs a key");
  });
});

test("the script starts no agent once the debate is over", async () => {
  const { court, ada, id, shell } = await setUp([]);
  await court.rest(`POST /api/debates/${id}/steer`, { key: ada, body: { action: "exit" } });
  expect(await shell(`./take-turn.sh ${id} cat`)).toEqual({ code: 3, output: "" });
});

test("the tools and instructions take at most 6,000 tokens in Codex", async () => {
  // Its default model is sent one line about a server, and reads the tools from ALL_TOOLS.
  const list = 'for (const tool of ALL_TOOLS) if (tool.name.startsWith("mcp__court__")) text(tool.description)';
  const { court, ada, wire, follow } = await setUp([{ tool: "exec", input: list }]);
  await court.say(ada, "Postgres.");
  await follow("Codex");
  const { output } = wire.requests.at(-1).body.input.findLast((item) => item.output);
  const shown = output.map((part) => part.text).join("\n");
  expect(shown.match(/declare const tools/g)).toHaveLength(12);
  expect(countTokens(shown)).toBeLessThanOrEqual(6_000);
});
