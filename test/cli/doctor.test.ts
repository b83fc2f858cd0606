import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { examine } from "../../src/cli/setup/doctor.ts";
import { workflowText } from "../../src/cli/setup/workflow.ts";
import { readEnvironment } from "../../src/env/environment.ts";
import { checkoutOf, writeFiles } from "../support/checkout.ts";
import { asStream, chatEvents } from "../support/mock-model.ts";
import { run, serveOnLoopback, tempFolder } from "./process.ts";

async function doctor(variables, root = checkoutOf({ "a.md": "A" })) {
  const lines = [];
  const healthy = await examine(readEnvironment(variables), root, (line) => lines.push(line));
  return [healthy, ...lines.filter((line) => !/^ok|model: None is set/.test(line))];
}

describe("court doctor, where nothing is set up for GitHub", () => {
  it("passes with the model that court ask would find", async () => {
    const url = await serveOnLoopback((_, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(asStream(chatEvents("OK", { prompt_tokens: 1, completion_tokens: 1 })));
    });
    const env = { COURT_MODEL: "m", COURT_MODEL_URL: url };
    const root = checkoutOf({ "src/a.md": "A" });
    writeFiles(root, {
      ".env": Object.entries(env)
        .map(([name, value]) => `${name}=${value}\n`)
        .join(""),
    });
    const { code, stdout } = await run(["doctor"], { cwd: join(root, "src") });
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/^ok {4}credentials.*ok {4}git.*ok {4}model: \S+ answers/s),
    ]);
  });

  it("asks for credentials only once a set-up for serve has been begun", async () => {
    expect(await doctor({ GITHUB_TOKEN: "for other things" })).toEqual([true]);
    for (const begun of [{ COURT_REPO: "acme/shop" }, { PRIVATE_KEY_PATH: "app.pem" }]) {
      expect(await doctor(begun)).toEqual([false, expect.stringMatching(/^FAIL {2}credentials: No credentials/)]);
    }
  });

  it.each([
    [{ COURT_TOKENS_PER_DEBATE: "20000" }, false, /^FAIL {2}tokens: .*PER_DEBATE=20000, every hearing.*77,500/],
    [{ COURT_TOKENS_PER_DAY: "0" }, false, /^FAIL {2}tokens: .*PER_DAY=0, every hearing/],
    [{ COURT_TOKENS_PER_REPO: "60000" }, true, /^warn {2}tokens: .*PER_REPO=60000.*two options/],
  ])("names the cap in %j", async (caps, healthy, line) => {
    expect(await doctor(caps)).toEqual([healthy, expect.stringMatching(line)]);
  });

  it("names a missing checkout, and a missing git", async () => {
    const root = tempFolder();
    expect(await doctor({}, root)).toEqual([true, expect.stringMatching(/^warn {2}git: .*not in a git checkout/)]);
    vi.stubEnv("PATH", root);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await doctor({}, root)).toEqual([false, expect.stringMatching(/^FAIL {2}git: .*Install git/)]);
  });
});

it.each([
  [undefined, "off"],
  [{ installs: [] }, "on"],
])("court doctor names the workflow's model, and says whether it has runs (%j)", async (run, state) => {
  const workflow = workflowText({ action: "acme/court@v1", model: "openai/m", run });
  const root = checkoutOf({ ".github/workflows/court.yml": workflow });
  const lines = [];
  await examine(readEnvironment({ COURT_REPO: "acme/shop" }), root, (line) => lines.push(line));
  expect(lines.join("\n")).toMatch(
    new RegExp(`runs: ${state} in the workflow.*model: the workflow names openai/m`, "s"),
  );
});
