import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { ROOT, run, tempFolder } from "../cli/process.ts";
import { checkoutOf, withGit } from "../support/checkout.ts";
import { citing, FILES } from "../support/citing.ts";
import { agentEnvironment, installAgents } from "../support/coding-agents.ts";
import { answerTo } from "../support/mock-model.ts";
import { promptIn, startWireModel } from "../support/wire-model.ts";

const SHELL_TOOLS = ["bash", "cat", "mktemp", "seq", "sleep", "tail"];

it("lets Claude Code hold a hearing that outlasts its shell's time limit, with itself as the model", async () => {
  const bin = await installAgents();
  const [cwd, tools] = [checkoutOf(FILES), tempFolder()];
  await run(["init", "--skill"], { cwd });
  for (const name of SHELL_TOOLS) symlinkSync(`/bin/${name}`, join(tools, name));
  writeFileSync(join(tools, "court"), `#!/bin/sh\nexec node "${join(ROOT, "dist/cli/main.js")}" "$@"`, { mode: 0o755 });

  let release;
  const firstShellHasEnded = new Promise((resolve) => {
    release = resolve;
  });
  /** Runs the skill's own commands, as the agent was shown them. */
  const host = ({ user }) => {
    const [start, wait] = [...user.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);
    if (!start) return { tool: "Skill", input: { skill: "court" } };
    const [folder] = /^\/\S*tmp\.\w+$/m.exec(user) ?? [];
    if (!folder) return { tool: "Bash", input: { command: start, timeout: 10_000 } };
    release();
    if (/^exit code \d/m.test(user)) return "Done.";
    return { tool: "Bash", input: { command: wait.replaceAll("FOLDER", folder) } };
  };
  const wire = await startWireModel(async (_, request) => {
    if (request.tools.length > 0) return host(request);
    await firstShellHasEnded;
    const prompt = promptIn(request);
    return JSON.stringify(citing(prompt, answerTo(prompt)));
  });
  onTestFinished(() => wire.close());

  const env = {
    ...agentEnvironment(bin, wire.url),
    PATH: withGit(bin, tools),
    SHELL: "/bin/bash",
    TMPDIR: tempFolder(),
  };
  const args = ["-p", "Hold a hearing on our retry loop.", "--allowedTools", "Skill,Bash", "--max-turns", "12"];
  const child = spawn(join(bin, "claude"), args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [[code], output] = await Promise.all([once(child, "close"), text(child.stdout)]);

  const { user } = wire.requests.at(-1);
  expect([code, output.trim()], user.slice(-2_000)).toEqual([0, "Done."]);
  expect(JSON.stringify(wire.requests[0].body)).toContain("Hold a Court hearing on this git checkout");
  expect(user).toMatch(/court publish 1.*Follow Use a library.*src\/retry.ts:2-3.*^exit code 0/ms);
});
