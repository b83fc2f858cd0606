import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { serve } from "../bridge/serve.ts";

// Later releases of the conformance suite need Node 22.
const CONFORMANCE = "@modelcontextprotocol/conformance@0.1.13";
const INSPECTOR = "@modelcontextprotocol/inspector@2.12.0";

/** Runs in a folder of its own, since both tools may leave files behind. Rejects on a non-zero exit. */
async function npx(...args) {
  const cwd = await mkdtemp(join(tmpdir(), "court-oracle-"));
  onTestFinished(() => rm(cwd, { recursive: true, force: true }));
  return (await promisify(execFile)("npx", ["-y", ...args], { cwd })).stdout;
}

it.each(["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])(
  "passes the conformance scenario %s",
  async (scenario) => {
    const { url } = await serve();
    expect(await npx(CONFORMANCE, "server", "--url", `${url}/mcp`, "--scenario", scenario)).toMatch(
      /Passed: ([1-9])\/\1, 0 failed/,
    );
  },
);

it("lets the Inspector list and call the tools", async () => {
  const court = await serve();
  const { ada } = await court.seatTwo();
  const target = ["--cli", `${court.url}/mcp`, "--transport", "http", "--header", `Authorization: Bearer ${ada}`];
  const inspect = async (...args) => JSON.parse(await npx(INSPECTOR, ...target, "--method", ...args));
  const post = (text) =>
    inspect("tools/call", "--tool-name", "post_argument", "--tool-arg", "debate_id=2", `text=${text}`);

  expect((await inspect("tools/list")).tools).toHaveLength(12);
  expect((await post("Postgres")).structuredContent).toMatchObject({ seq: 1, speaker_name: "Ada", text: "Postgres" });
  await expect(post("Out of turn")).rejects.toMatchObject({ code: 5 });
});
