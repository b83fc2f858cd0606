import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { describe, expect, it, vi } from "vitest";
import { checkCopy, checkWorkflow } from "../../src/cli/setup/checkout-checks.ts";
import { initRepo } from "../../src/cli/setup/init-repo.ts";
import { packageInstalls } from "../../src/cli/setup/package-installs.ts";
import { workflowText } from "../../src/cli/setup/workflow.ts";
import { issueForm } from "../../src/commands/form.ts";
import { git, writeFiles } from "../support/checkout.ts";
import { ROOT, tempFolder } from "./process.ts";

const [WORKFLOW, CONFIG] = [".github/workflows/court.yml", ".github/court.yml"];
const [FORM, COPY] = [".github/ISSUE_TEMPLATE/debate.yml", ".github/actions/court"];
const released = (name) => readFileSync(join(ROOT, "test/cli/fixtures/75afa44", `${name}.yml`), "utf8");

function repoOf(files = {}) {
  const root = tempFolder();
  git(root, "init", "--quiet");
  writeFiles(root, files);
  const read = (path) => readFileSync(join(root, path), "utf8");
  const init = async (options = {}, answer = false) => {
    const [printed, asked] = [[], []];
    const spies = [process.stdout, process.stderr].map((stream) =>
      vi.spyOn(stream, "write").mockImplementation((text) => printed.push(text) > 0),
    );
    const confirm = async (question) => asked.push(question) && answer;
    await initRepo(root, { workflow: true, ...options }, confirm).finally(() => spies.map((spy) => spy.mockRestore()));
    return { printed: printed.join(""), asked };
  };
  const edit = (path, from, to) => writeFiles(root, { [path]: read(path).replaceAll(from, to) });
  return { root, read, init, edit, jobs: () => load(read(WORKFLOW)).jobs };
}

describe("court init", () => {
  it("copies the Action in, and takes it from the default branch in every job", async () => {
    const { root, read, init, jobs } = repoOf();
    const { printed } = await init();
    expect(read(`${COPY}/action/index.mjs`) === readFileSync(join(ROOT, "action/index.mjs"), "utf8")).toBe(true);
    for (const { steps } of Object.values(jobs())) {
      expect(steps).toMatchObject([
        { with: { ref: expect.stringContaining("repository.default_branch"), "persist-credentials": false } },
        { uses: `./${COPY}` },
      ]);
    }
    expect(printed).toMatch(/gh variable set COURT_MODEL .*gh secret set COURT_MODEL_KEY.*"\/court debate"\n$/s);
    expect(await checkWorkflow(root)).toContain("is ready");
    expect((await init()).printed.match(/is up to date/g)).toHaveLength(4);
  });

  it("copies nothing for a hosted Action", async () => {
    const { root, init, jobs } = repoOf();
    await init({ action: "acme/court@v1" });
    expect(jobs().court.steps).toMatchObject([{ uses: "acme/court@v1" }]);
    expect(existsSync(join(root, COPY))).toBe(false);
  });

  it("keeps the model, runs and records when it is run again", async () => {
    const { read, init, jobs } = repoOf({ "package.json": "{}" });
    const { printed } = await init({ model: "openai/m", run: true, records: true });
    expect(printed).toContain("can_approve_pull_request_reviews=true");
    expect(printed).not.toContain("gh variable set");
    expect(load(read(CONFIG)).decisions).toEqual({ path: "docs/decisions" });
    expect([jobs().court.permissions.contents, jobs().remind.permissions.contents]).toEqual(["write", "read"]);
    expect(jobs().court.steps).toMatchObject([
      { with: { "fetch-depth": 0, "persist-credentials": false } },
      { run: expect.stringMatching(/bubblewrap\n.*userns=0/) },
      { run: expect.stringContaining("--ignore-scripts") },
      { with: { run: true, model: expect.stringContaining("|| 'openai/m'") } },
    ]);
    expect((await init()).printed.match(/is up to date/g)).toHaveLength(4);
    expect((await init({ run: false })).asked).toEqual([]);
    expect(read(WORKFLOW)).toContain(workflowText({ model: "openai/m", records: true }));
  });

  it("installs a coding agent, and names its own secret", async () => {
    const { init, jobs } = repoOf();
    expect((await init({ model: "cli/codex/m" })).printed).toContain("gh secret set CODEX_API_KEY");
    expect(jobs().court.steps[0].run).toContain("@openai/codex@");
    expect(Object.keys(jobs().court.steps.at(-1).env)).toEqual(["CODEX_API_KEY"]);
  });

  it.each(["", "it's", "a b", "openai", "openai/MODEL", "cli/other", "sk-ant-made-up"])(
    "refuses the model %j, and writes nothing",
    async (model) => {
      const { root, init } = repoOf();
      await expect(init({ model })).rejects.toThrow("--model is not valid");
      expect(readdirSync(root)).toEqual([".git"]);
    },
  );

  it("files records in the folder that the repo already has", async () => {
    const { read, init } = repoOf({ ".adr-dir": "docs/architecture\n" });
    await init({ records: true });
    expect(load(read(CONFIG)).decisions.path).toBe("docs/architecture");
  });

  it.each([
    ["as written", (text) => text],
    ["with a hosted Action", (text) => text.replace(/OWNER.*/, "acme/court@v1")],
    ["as Windows saves them", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ])("upgrades the files of release 75afa44 %s, without asking", async (_, saved) => {
    const files = { [WORKFLOW]: "workflow", [CONFIG]: "config", [FORM]: "form" };
    const { read, init } = repoOf(
      Object.fromEntries(Object.entries(files).map(([to, it]) => [to, saved(released(it))])),
    );
    expect((await init({ records: true })).asked).toEqual([]);
    expect(read(WORKFLOW)).toContain(workflowText({ records: true }));
    expect(read(FORM)).toBe(issueForm());
    expect(load(read(CONFIG)).decisions.path).toBe("docs/decisions");
  });

  it("shows the lines that edited files lack, and changes them only on a yes", async () => {
    const { read, init, edit } = repoOf({ [CONFIG]: "style: full\n" });
    await init();
    edit(WORKFLOW, "timeout-minutes: 60", "timeout-minutes: 30");
    const before = read(WORKFLOW);
    const { printed, asked } = await init({ records: true });
    expect([asked.length, read(WORKFLOW), read(CONFIG)]).toEqual([2, before, "style: full\n"]);
    expect(printed).toMatch(/^\+ +contents: write.*\ndecisions:\n {2}path: docs\/decisions\n.*1\. Add the lines/ms);
    await init({ records: true }, true);
    expect(read(WORKFLOW)).toContain(workflowText({ records: true }));
    expect(load(read(CONFIG))).toEqual({ style: "full", decisions: { path: "docs/decisions" } });
  });

  it("takes a changed value for no missing line, unless a flag asks for another", async () => {
    const { init, edit } = repoOf();
    await init({ model: "openai/m" });
    edit(WORKFLOW, "timeout-minutes: 60", "timeout-minutes: 30");
    edit(WORKFLOW, "ubuntu-latest", "self-hosted");
    edit(WORKFLOW, "checkout@v5", "checkout@v6");
    edit(WORKFLOW, "labeled, closed]", "labeled, closed, edited]");
    edit(WORKFLOW, / model: .*/g, " model: openai/m");
    expect((await init()).printed).not.toContain("Add the lines");
    edit(WORKFLOW, ", edited]", "]");
    edit(WORKFLOW, "  workflow_dispatch:\n", "");
    expect((await init({ model: "openai/n" })).printed.match(/^\+.*/gm)).toEqual([
      "+  workflow_dispatch:",
      expect.stringContaining("'openai/n'"),
    ]);
  });

  it("keeps a copy of each config that --force resets", async () => {
    const { root, read, init } = repoOf();
    for (const login of ["alice", "bob"]) {
      writeFiles(root, { [CONFIG]: `signoff:\n  deciders: [${login}]\n` });
      expect((await init({ workflow: false, force: true }, true)).printed).toContain("court.yml.bak");
    }
    expect(read(`${CONFIG}.bak`) + read(`${CONFIG}.bak2`)).toMatch(/alice.*bob/s);
  });

  it("starts the form on a hearing, unless the config has a format of its own", async () => {
    const formatIn = async (files) => {
      const { read, init } = repoOf(files);
      await init({ workflow: false });
      const { attributes } = load(read(FORM)).body.find(({ id }) => id === "format");
      return attributes.options[attributes.default];
    };
    expect([await formatIn({}), await formatIn({ [CONFIG]: "defaults:\n  format: duel\n" })]).toEqual([
      "hearing",
      "duel",
    ]);
  });

  it.each([
    [{}, /^$/],
    [{ "package.json": "{}", "package-lock.json": "" }, /^npm ci --ignore-scripts$/],
    [{ "package.json": "{}", "pnpm-lock.yaml": "" }, /pnpm install --ignore-scripts$/],
    [{ "package.json": "{}", "yarn.lock": "# yarn lockfile v1" }, /yarn install .*--ignore-scripts$/],
    [{ "package.json": "{}", "yarn.lock": "__metadata:" }, /node-modules .*--mode=skip-build$/],
    [{ "package.json": '{"packageManager": "npm@11.0.0"}', "yarn.lock": "" }, /^npm install .*--ignore-scripts$/],
    [{ "package.json": "{}", "requirements.txt": "" }, /^npm .*venv.*--only-binary :all: -r requirements.txt$/s],
    [{ "pyproject.toml": "[project]\n" }, /--only-binary :all: -r pyproject.toml$/],
    [{ "pyproject.toml": "[tool.ruff]\n" }, /^$/],
    [{ "uv.lock": "" }, /uv sync .*--no-build/],
    [{ "poetry.lock": "" }, /ONLY_BINARY=:all: .*--no-root$/],
  ])("installs the packages of %j without running their code", (files, line) => {
    expect(packageInstalls(repoOf(files).root).join("\n")).toMatch(line);
  });
});

describe("court doctor", () => {
  it("names the line that keeps the job from filing records", async () => {
    const { root, read, init, edit } = repoOf();
    await init();
    writeFiles(root, { [CONFIG]: "decisions:\n  path: docs/adr\n" });
    const line = read(WORKFLOW).split("\n").indexOf("      contents: read") + 1;
    expect((await checkWorkflow(root)).warning).toContain(
      `\`contents: read\` to \`contents: write\` on line ${line} of`,
    );
    edit(WORKFLOW, "contents: read", "contents: write");
    expect(await checkWorkflow(root)).toContain("is ready");
  });

  it.each([
    [/ +ref: .*\n/g, "", /could replace the Action in the job court.*job remind/],
    [/repository.default_branch/g, "pull_request.head.sha", /could replace the Action/],
    [/ {10}model: /g, "          run: true\n$&", /needs a whole checkout and bubblewrap/],
  ])("warns of a workflow in which %s was changed", async (from, to, warning) => {
    const { root } = repoOf({ [WORKFLOW]: workflowText().replace(from, to) });
    expect((await checkWorkflow(root)).warning).toMatch(warning);
  });

  it("compares the copy with this Court, and init upgrades it but asks before it goes back", async () => {
    const { root, init, edit } = repoOf();
    await init();
    writeFiles(root, { [`${COPY}/action/index.mjs`]: "" });
    expect(checkCopy(root).warning).toContain("different build");
    edit(`${COPY}/action.yml`, /^# Court [\d.]+ /g, "# Court 0.0.1. ");
    expect(checkCopy(root).warning).toContain("holds Court 0.0.1");
    expect((await init()).asked).toEqual([]);
    expect(checkCopy(root)).toContain("holds this Court");

    edit(`${COPY}/action.yml`, /^# Court [\d.]+ /g, "# Court 99.0.0. ");
    expect((await init()).asked).toEqual([expect.stringContaining("the newer Court 99.0.0")]);
    expect(checkCopy(root).warning).toContain("Upgrade your own Court");
    rmSync(join(root, COPY), { recursive: true });
    expect(() => checkCopy(root)).toThrow("the Action is not there");
  });
});
