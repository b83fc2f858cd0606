import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { connectMcp } from "../support/agents.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CLI = join(ROOT, "dist/cli/main.js");

export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "court-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export async function serveOnLoopback(listener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const deadEnd = () => serveOnLoopback((request) => request.socket.destroy());

/** None of the developer's own variables, and never the public GitHub. */
async function isolated(env, home) {
  return { PATH: process.env.PATH, HOME: home, GITHUB_API_URL: env.GITHUB_API_URL ?? (await deadEnd()), ...env };
}

/** The built CLI, or another `script`, as a child process in an empty folder. */
export async function launch(args, { env = {}, cwd = tempFolder(), script = CLI } = {}) {
  const child = spawn(process.execPath, [script, ...args], { cwd, env: await isolated(env, cwd) });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => stop("SIGKILL"));
  /** The first group of `pattern`, once standard output matches it. */
  const printed = async (pattern) => {
    while (!pattern.test(output.stdout)) {
      const early = await Promise.race([once(child.stdout, "data").then(() => undefined), ended]);
      if (early && !pattern.test(output.stdout)) throw new Error(`It ended early: ${JSON.stringify(early)}`);
    }
    return pattern.exec(output.stdout)[1];
  };
  return { stdin: child.stdin, ended, stop, printed };
}

export const run = async (args, options?) => (await launch(args, options)).ended;

/** A host on `court mcp`. Calling it gives a tool's structured result, and throws a tool's error. */
export async function stdioHost(args, env, cwd = tempFolder()) {
  const server = { command: process.execPath, args: [CLI, "mcp", ...args], env: await isolated(env, cwd), cwd };
  return connectMcp(new StdioClientTransport(server));
}
