import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { deadEnd, launch, ROOT, run, tempFolder } from "../cli/process.ts";
import { restClient } from "../support/agents.ts";
import { checkoutOf, commit, git, withGit, writeFiles } from "../support/checkout.ts";
import { citing, FILES, startCitingModel } from "../support/hearing.ts";
import { HANG, isRunning, standIn } from "../support/stand-ins.ts";

const QUESTION = "Should we keep our own retry loop?";
const CODE = { "README.md": FILES["README.md"], "src/retry.ts": FILES["src/retry.ts"] };
const CITED = "It is simpler to run. (src/retry.ts:2-3)";
const ADDRESS = /(http:\/\/127\.0\.0\.1:\d+)\D/;

async function setUp(files = {}, modelOptions = {}) {
  const model = await startCitingModel(modelOptions);
  const root = checkoutOf({ ...CODE, ...files });
  const options = { cwd: root, env: model.env };
  const ask = (args = [], cwd = root) => run(["ask", QUESTION, ...args], { ...options, cwd });
  return { model, root, options, ask, prompts: () => model.requests.map(({ text }) => text).join("\n") };
}

async function serveCheckout(root) {
  const server = await launch(["local", "--checkout", root], { env: { PORT: "0" } });
  const url = await server.printed(ADDRESS);
  return { ...server, url, reader: restClient(() => url) };
}

const lastLine = (text) => text.trimEnd().split("\n").at(-1);

describe("court ask", () => {
  it("rules from the tracked files, tells how it goes, and leaves the checkout as it was", async () => {
    const { root, ask, prompts } = await setUp();
    writeFiles(root, { "README.md": "ON DISK", "notes.md": "UNTRACKED" });
    const status = git(root, "status", "--porcelain");
    const { code, stdout, stderr } = await ask(["--context", "See notes.md."], join(root, "src"));

    expect(code).toBe(0);
    expect(stdout).toContain(`\n- 📄 Code: ${CITED}\n`);
    expect(stdout).not.toMatch(/\*\*|<!--|http:/);
    expect(stderr).toMatch(/1 uncommitted change.*Moderator frames.*Advocate 2 reads src\/retry\.ts.*weighs/s);
    expect(lastLine(stderr)).toMatch(/court local --checkout.*:3000\/local\/checkout\/issues\/1$/);
    expect(prompts()).toContain("ON DISK");
    expect(prompts()).not.toContain("UNTRACKED");
    expect(git(root, "status", "--porcelain")).toBe(status);
    expect(readdirSync(join(root, ".court"))).toEqual([".gitignore", "hearings", "objects"]);
    expect(readdirSync(join(root, ".court/hearings"))).toEqual(["1.json"]);
  });

  it("rules on a commit and a package's lines, which the page then shows", async () => {
    const reply = ({ kind, results, user }, usual) => {
      if (kind !== "turn" || !user.includes("This is round 1")) return usual;
      if (results.length === 0) return { lookups: [{ log: "src/retry.ts" }, { read: "pkg:ms/index.js" }] };
      const [sha] = /^[\da-f]{10}/m.exec(results.join("\n"));
      return { ...usual, argument: `It came with commit:${sha}, and "It never waits" (pkg:ms/index.js:1).` };
    };
    const { root, ask, prompts } = await setUp({}, { reply });
    writeFiles(root, {
      "node_modules/ms/package.json": '{"version": "2.1.3"}',
      "node_modules/ms/index.js": "// It never waits.",
    });
    expect(await ask()).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("reads the history of src/retry.ts"),
    });
    expect(prompts()).toMatch(/\(version 2\.1\.3\)\W+n?1: \/\/ It never waits/);
    const page = await (await fetch(`${(await serveCheckout(root)).url}/local/checkout/issues/1`)).text();
    expect(page).toMatch(/\/commit\/\w{40}">commit:.*<summary><code>pkg:ms\/index\.js:1 \(2\.1\.3\)/s);
  });

  it("takes options, context and models, and prints JSON", async () => {
    const { ask } = await setUp();
    const flags = ["--option", "a vs b", "--option", "pace=guided", "--context", "Node 20.", "--json"];
    const { debate, messages } = JSON.parse((await ask([...flags, "--model", "x", "--model", "y,z"])).stdout);
    expect(debate).toMatchObject({ question: QUESTION, description: "Node 20.", decision: { state: "proposed" } });
    expect(debate.options.map(({ text }) => text)).toEqual(["a vs b", "pace=guided"]);
    expect(messages.map(({ model }) => model).join("")).toBe("yzyzx");
  });

  it("obeys the committed config, but waits for nobody", async () => {
    const config = "language: French\nevidence:\n  exclude: [private]\ndecisions:\n  path: adr\n";
    const { root, ask, prompts } = await setUp({
      ".github/court.yml": `${config}defaults:\n  pace: guided\n  prep_time_sec: 1h\nsignoff:\n  deciders: [ana, ben]\n  approvals: 2\n`,
      "private/plan.md": "WITHHELD",
      "adr/ADR-007-queues.md": "# Queues",
    });
    expect((await ask(["--record", "--context", "See private/plan.md."])).stdout).toContain("Confiance");
    expect(prompts()).not.toContain("WITHHELD");
    await ask(["--record"]);
    const names = ["ADR-008", "ADR-009"].map(
      (number) => `adr/${number}-replace-it-what-should-we-do-about-should-we-keep-our-own.md`,
    );
    expect(git(root, "status", "--porcelain")).toBe(names.map((name) => `?? ${name}`).join("\n"));
    expect(readFileSync(join(root, names[0]), "utf8")).toMatch(
      /^---\nstatus: proposed\n[\s\S]*\(\.\.\/src\/retry\.ts#L2-L3\)/,
    );
    expect(readFileSync(join(root, names[0]), "utf8")).not.toContain("127.0.0.1");
    expect(readFileSync(join(root, names[1]), "utf8")).toMatch(/^- Related: What should we do/m);
  });

  it("records in the folder that is there, four at once, and never outside the checkout", async () => {
    const { root, ask } = await setUp({ "doc/adr/0001-first.md": "# First" });
    await Promise.all([1, 2, 3, 4].map(() => ask(["--record"])));
    const numbers = readdirSync(join(root, "doc/adr")).map((name) => name.slice(0, 4));
    expect(numbers).toEqual(["0001", "0002", "0003", "0004", "0005"]);
    const outside = tempFolder();
    writeFiles(root, { ".adr-dir": "records" });
    symlinkSync(outside, join(root, "records"));
    const { code, stdout, stderr } = await ask(["--record"]);
    expect([code, readdirSync(outside)]).toEqual([1, []]);
    expect([stdout, lastLine(stderr)]).toEqual([expect.stringContaining(CITED), expect.stringContaining("leads out")]);
  });

  it("shows models the records that .adr-dir leads to, and keeps its own up to date", async () => {
    const { root, ask, prompts } = await setUp({
      ".adr-dir": "docs/architecture\n",
      "docs/architecture/0010-retry.md": "# Keep our own retry loop\n\n## Decision\n\nIt spins on purpose.",
    });
    const [path] = /docs\/architecture\/0011-[\w-]+\.md/.exec((await ask(["--record"])).stderr);
    expect(prompts()).toContain("It spins on purpose.");
    const { url } = await serveCheckout(root);
    const body = new URLSearchParams({ as: "maintainer", body: "/court confirm" });
    await fetch(`${url}/local/checkout/issues/1`, { method: "POST", body });
    await vi.waitFor(() => expect(readFileSync(join(root, path), "utf8")).toMatch(/^status: accepted/m), 10_000);
  });

  it("passes on no terminal escape of a model's", async () => {
    const evil = "\u001b]0;title\u0007\u009b2J";
    const reply = (request, usual) => {
      if (request.kind === "framing" && request.results.length === 0) return { lookups: [{ search: evil }] };
      return request.kind === "verdict" ? { ...usual, decision: `Keep ${evil} it.`, dissent: evil } : usual;
    };
    const { stdout, stderr } = await (await setUp({}, { reply })).ask();
    expect([stdout, stderr]).toEqual([expect.stringContaining("title"), expect.stringContaining("title")]);
    expect(stdout + stderr).not.toMatch(/[^\n\P{Cc}]/u);
  });

  it.each([
    ["a worktree", (root, to) => git(root, "worktree", "add", "--detach", to)],
    ["a shallow clone", (root, to) => git(root, "clone", "--depth", "1", `file://${root}`, to)],
  ])("works in %s", async (kind, copy) => {
    const { root, ask } = await setUp();
    commit(root, { "more.md": "More" });
    const folder = join(tempFolder(), "a copy");
    copy(root, folder);
    const { stdout, stderr } = await ask([], folder);
    expect(stdout).toContain(CITED);
    expect(/^Warning: .*shallow.*git fetch --unshallow/m.test(stderr)).toBe(kind === "a shallow clone");
    expect(git(folder, "status", "--porcelain")).toBe("");
  });

  it("reads what a partial clone has, and says what it lacks", async () => {
    const { root, ask } = await setUp({ "far/away.md": "Unfetched" });
    const folder = tempFolder();
    git(root, "config", "uploadpack.allowFilter", "true");
    git(root, "clone", "--filter=blob:none", "--sparse", `file://${root}`, folder);
    git(folder, "sparse-checkout", "add", "src");
    const { stdout, stderr } = await ask([], folder);
    expect([stdout, stderr]).toEqual([expect.stringContaining(CITED), expect.stringContaining("lacks 1 file,")]);
  });

  it("works in a submodule, around one, and with SHA-256", async () => {
    const { root, ask } = await setUp();
    const outer = checkoutOf(CODE);
    git(outer, "submodule", "add", root, "vendor/inner");
    commit(outer);
    for (const folder of [outer, join(outer, "vendor/inner"), checkoutOf(CODE, "--object-format", "sha256")]) {
      expect((await ask([], folder)).stdout).toContain(CITED);
    }
    expect(git(outer, "status", "--porcelain")).toBe("");
  });

  it("reads your own .env, and not one that came with the clone", async () => {
    const { root, model } = await setUp();
    const lines = Object.entries({ ...model.env, PORT: "theirs" }).map(([name, value]) => `${name}=${value}\n`);
    writeFiles(root, { ".env": lines.join("") });
    expect((await run(["ask", QUESTION], { cwd: join(root, "src") })).code).toBe(0);
    commit(root);
    expect((await run(["ask", QUESTION], { cwd: root, env: { PATH: withGit() } })).stderr).toMatch(
      /^court: No model is set.*COURT_MODEL_URL/,
    );
  });

  it("stops at Ctrl-C, with its calls, and ends the debate", async () => {
    const { model, root, options } = await setUp();
    const { arrived } = model.holdNext("turn");
    const asking = await launch(["ask", QUESTION], options);
    const request = await arrived;
    const { code, stdout, stderr } = await asking.stop("SIGINT");
    expect([code, stdout, lastLine(stderr)]).toEqual([
      1,
      "",
      'court: Stopped before the ruling. It has ended, so begin again with `court ask "QUESTION"`, and any other flags that you gave.',
    ]);
    await vi.waitFor(() => expect(request.aborted).toBe(true));
    expect(await (await serveCheckout(root)).reader.get("/debates/1")).toMatchObject({ decision: { state: "none" } });
  });
});

describe("a hearing in a checkout is saved as it goes", () => {
  it("keeps what was recorded when it is killed, and no server takes it over before that", async () => {
    const { model, root, options } = await setUp();
    const { reader } = await serveCheckout(root);
    const { arrived } = model.holdNext("verdict");
    const asking = await launch(["ask", QUESTION], options);
    await arrived;
    expect((await reader.get("/debates")).debates).toEqual([]);
    await asking.stop("SIGKILL");
    expect((await run(["export", "1", "--format", "md"], { cwd: root })).stdout).toMatch(/(src\/retry\.ts.*){4}/s);
    await vi.waitFor(async () => expect((await reader.get("/debates")).debates).toHaveLength(1), 10_000);
    expect(readdirSync(join(root, ".court/hearings"))).toEqual(["1.json", "1.taken"]);
  });

  it("prints its ruling though it cannot be saved", async () => {
    const { model, root, ask } = await setUp();
    const { arrived, release } = model.holdNext("verdict");
    const asking = ask();
    await arrived;
    renameSync(join(root, ".court"), join(root, "moved"));
    release();
    const { code, stdout, stderr } = await asking;
    expect([code, stdout, lastLine(stderr)]).toEqual([
      0,
      expect.stringContaining(CITED),
      expect.stringMatching(/^Warning: the hearing could not be saved.*Free some space/),
    ]);
  });

  it("names git, and not the model, when git dies after the start", async () => {
    const { model, root } = await setUp();
    const folder = tempFolder();
    const script = `#!/bin/sh\ncase "$*" in *cat-file*) kill -9 $$;; esac\nexec ${withGit()}/git "$@"\n`;
    writeFileSync(join(folder, "git"), script, { mode: 0o755 });
    const { code, stderr } = await run(["ask", QUESTION], { cwd: root, env: { ...model.env, PATH: folder } });
    expect([code, lastLine(stderr)]).toEqual([1, expect.stringMatching(/^court: `git cat-file` was killed/)]);
    expect(stderr).not.toMatch(/"level"|\n +at /);
  });
});

describe("court ask with a coding agent", () => {
  function withAgent(behaviour, variables = {}) {
    const agent = standIn("claude", behaviour);
    const options = { cwd: checkoutOf(CODE), env: { ...agent.env, PATH: withGit(agent.env.PATH), ...variables } };
    return { ...agent, options, stillRunning: () => agent.noted("pids").split(" ").filter(isRunning) };
  }

  it("starts none that was not named: it asks, or says what to set", async () => {
    const { options, noted } = withAgent({ stdout: "Nonsense" }, { COURT_MODEL: "" });
    expect((await run(["ask", QUESTION], options)).stderr).toMatch(/^court: No model is set.*cli\/claude\.\n$/);

    const inTerminal = async (keys) => {
      const command = `"${process.execPath}" "${join(ROOT, "dist/cli/main.js")}" ask Which?`;
      const terminal = spawn("/usr/bin/script", ["-qec", command, "/dev/null"], options);
      onTestFinished(() => void terminal.kill("SIGKILL"));
      let screen = "";
      terminal.stdout.on("data", (text) => (screen += text));
      await vi.waitFor(() => expect(screen).toContain("Type 1"), 20_000);
      terminal.stdin.write(keys);
      return [(await once(terminal, "close"))[0], screen];
    };
    for (const keys of ["\r", "2\r", "\u0003"]) {
      expect(await inTerminal(keys)).toEqual([1, expect.stringMatching(/1\. Claude Code.*No model was chosen/s)]);
    }
    expect(noted("args")).toBeUndefined();
    expect(await inTerminal("1\r")).toEqual([1, expect.stringContaining("court: cli/claude gave no answer")]);
  });

  it("gives it no key of the project's, and says how to log in", async () => {
    const stdout = JSON.stringify({ is_error: true, result: "Not logged in · Please run /login" });
    const { options, noted } = withAgent({ stdout, script: "exit 1" });
    writeFiles(options.cwd, { ".env": "ANTHROPIC_API_KEY=the-projects\n" });
    const { code, stderr } = await run(["ask", QUESTION], options);
    expect([code, lastLine(stderr)]).toEqual([1, expect.stringMatching(/^court: cli\/claude is not logged in/)]);
    expect(noted("env")).not.toContain("the-projects");
    expect((await run(["ask", QUESTION, "--model", "cli/codex"], options)).stderr).toMatch(
      /^court: .*npm install.*\n$/,
    );
  });

  it("leaves no process after signal 9", async () => {
    const killed = withAgent({ script: HANG });
    const asking = await launch(["ask", QUESTION], killed.options);
    await vi.waitFor(() => expect(killed.noted("pids")).toBeTruthy(), 20_000);
    expect(killed.stillRunning()).toHaveLength(2);
    await asking.stop("SIGKILL");
    await expect.poll(killed.stillRunning, { timeout: 10_000 }).toEqual([]);
  });

  it("leaves no process after Ctrl-C, or when it hangs", async () => {
    const stopped = withAgent({ script: HANG });
    const asking = await launch(["ask", QUESTION], stopped.options);
    await vi.waitFor(() => expect(stopped.noted("pids")).toBeTruthy(), 20_000);
    expect((await asking.stop("SIGINT")).code).toBe(1);
    const hung = withAgent({ script: HANG }, { COURT_MODEL_TIMEOUT_SEC: "1" });
    expect(lastLine((await run(["ask", QUESTION], hung.options)).stderr)).toContain("did not answer in time");
    expect([stopped.stillRunning(), hung.stillRunning()]).toEqual([[], []]);
  });
});

describe("what court ask cannot do ends in one line with the fix", () => {
  const refusal = (fix) => ({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(new RegExp(`^court: .*${fix}.*\n$`)),
  });

  it("before any model is called", async () => {
    const { model, root, options, ask } = await setUp();
    const [bare, empty] = [tempFolder(), tempFolder()];
    git(empty, "init", "--quiet");
    expect(await ask([], bare)).toEqual(refusal("not in a git checkout"));
    expect(await ask([], empty)).toEqual(refusal("Commit first"));
    expect([bare, empty].some((folder) => existsSync(join(folder, ".court")))).toBe(false);
    expect(await run(["ask", QUESTION], { cwd: root, env: { ...model.env, PATH: bare } })).toEqual(
      refusal("Install git"),
    );
    expect(await run(["ask", QUESTION, "--model", "openai/x"], { cwd: root })).toEqual(refusal("OPENAI_API_KEY"));
    expect(await run(["ask", " "], options)).toEqual(refusal("question"));
    expect(await ask(["--option", "yarn"])).toEqual(refusal("2 to 5 options"));
    expect(await ask(["--context", "x".repeat(8_001)])).toEqual(refusal("--context.* 8,?000"));
    commit(root, { ".github/court.yml": "colour: blue\n" });
    expect(await ask()).toEqual(refusal("court.yml:1, key colour.*commit"));
    expect(model.requests).toEqual([]);
  });

  it.each([
    ["a refused key", (model) => model.failNext(401), /refused the key.*COURT_MODEL_KEY/],
    ["a judge that talks nonsense", { verdict: "Hm." }, /no answer that Court could use.*Choose/],
    ["nothing to decide", { framing: { needs: "Which loop?" } }, /Which loop\?.*--context/],
  ])("%s", async (_, fault, line) => {
    const reply = (request, usual) => fault[request.kind] ?? citing(request, usual);
    const { model, root, ask } = await setUp({}, { reply });
    if (typeof fault === "function") fault(model);
    const { code, stdout, stderr } = await ask();
    expect([code, stdout, lastLine(stderr)]).toEqual([1, "", expect.stringMatching(line)]);
    const { labels } = JSON.parse(readFileSync(join(root, ".court/hearings/1.json"), "utf8"));
    const waits = !labels.some(({ name }) => name === "court:concluded");
    expect([waits, stderr.includes("--retry 1")]).toEqual([!fault.framing, !fault.framing]);
  });

  it("a server that is down", async () => {
    const { root } = await setUp();
    const url = await deadEnd();
    const env = { COURT_MODEL: "m", COURT_MODEL_URL: `${url}/secret/v1` };
    const { stderr } = await run(["ask", QUESTION], { cwd: root, env });
    expect(lastLine(stderr)).toMatch(new RegExp(`^court: m did not answer at ${url} \\([A-Z_]+\\)\\. Check`));
    expect(readFileSync(join(root, ".court/hearings/1.json"), "utf8")).not.toContain(url);
  });
});

it("court local --checkout has the hearings held before and beside it, at their own commits", async () => {
  const { root, options, ask } = await setUp({ ".github/court.yml": FILES[".github/court.yml"] });
  const first = JSON.parse((await ask(["--json"])).stdout);
  const { url, reader, stop } = await serveCheckout(root);
  const others = ["yarn vs pnpm", "Is our retry loop worth keeping?"].map((text) =>
    run(["ask", text, "--json"], options),
  );
  const [versus, again] = (await Promise.all(others)).map(({ stdout }) => JSON.parse(stdout).debate);
  expect(versus.options.map(({ text }) => text)).toEqual(["yarn", "pnpm"]);
  expect(again.precedents).toMatchObject([{ url: first.debate.url }]);
  await vi.waitFor(async () => expect((await reader.get("/debates")).debates).toHaveLength(3));

  commit(root, { "src/retry.ts": "rewritten\n" });
  const page = async (address) => (await fetch(new URL(new URL(address, url).pathname, url))).text();
  expect(await page(first.messages.at(-1).verdict.evidence[0].url)).toContain("There is no backoff");
  expect(await page(first.debate.url)).toMatch(/href="\/local\/checkout\/blob\/\w{40}\/src\/retry\.ts/);
  expect(await page("/local/checkout/blob/main/src/retry.ts")).toContain("rewritten");

  const body = new URLSearchParams({ as: "maintainer", body: "/court confirm" });
  await fetch(`${url}/local/checkout/issues/1`, { method: "POST", body });
  await vi.waitFor(async () => expect(await page("/local/checkout/pull/4")).toContain("docs/decisions/0001-"), 10_000);
  const pull = await page("/local/checkout/pull/4");
  expect(pull).not.toContain("Merge pull request");
  const record = await page(/href="([^"]+)" download/.exec(pull)[1]);
  expect(record).toMatch(/^---\nstatus: accepted/);
  const env = { PORT: new URL(url).port };
  expect((await run(["export", "1", "--format", "madr"], { cwd: join(root, "src"), env })).stdout).toBe(record);
  expect(await stop()).toMatchObject({ code: 0, stderr: "" });
  expect(JSON.parse((await ask(["--json"])).stdout).debate.id).toBe("5");
  expect(git(root, "status", "--porcelain")).toBe("");
});

it("court local knows deciders who have yet to act, and its help names the port", async () => {
  const { url } = await serveCheckout(checkoutOf({ ".github/court.yml": "signoff:\n  deciders: [ana]\n" }));
  const post = (path, form) =>
    fetch(`${url}/local/checkout/issues/${path}`, { method: "POST", body: new URLSearchParams(form) });
  const shows = (text) =>
    expect
      .poll(async () => (await fetch(`${url}/local/checkout/issues/1`)).text(), { timeout: 10_000 })
      .toContain(text);
  await post("new", { as: "maintainer", title: "Queue", body: "/court propose Use Postgres" });
  await shows("waits for its sign-off");
  await post("1", { as: "", login: "ana", body: "/court approve" });
  await shows("Decision confirmed");
  for (const command of ["local", "start"]) expect((await run([command, "--help"])).stdout).toContain("PORT");
});
