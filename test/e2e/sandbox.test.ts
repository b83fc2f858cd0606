import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { MIB } from "../../src/sandbox/limits.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";

const top = mkdtempSync(join(tmpdir(), "court-test-"));
const checkout = join(top, "checkout");
const BWRAP = execFileSync("sh", ["-c", "command -v bwrap"], { encoding: "utf8" }).trim();
/** Each command that tries a limit stops by itself a little past these, so a limit that fails harms nothing. */
const SMALL = { seconds: 20, memoryBytes: 100 * MIB, processes: 30, diskBytes: 2 * MIB, files: 200, outputBytes: MIB };

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (typeof text === "object") symlinkSync(text.link, join(folder, path));
    else writeFileSync(join(folder, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

function copyOf(box, files = {}) {
  const copy = box.newCopy();
  copy.add(Object.entries(files).map(([path, text]) => ({ path, kind: "file", bytes: Buffer.from(text) })));
  return copy;
}

const isRunning = (word) => execFileSync("ps", ["-eo", "args"], { encoding: "utf8" }).includes(word);
const sleeper = () => `sleep 25.${Math.random().toString().slice(2, 10)}`;

let sandbox;
const run = (command, files) => sandbox.run(copyOf(sandbox, { "a.txt": "one\n" }), { command, files });

beforeAll(async () => {
  chmodSync(top, 0o755);
  write(top, { "checkout/.env": "made-up-secret", "neighbour.txt": "made-up-secret" });
  sandbox = await Sandbox.open(checkout, process.env, SMALL);
});
afterAll(() => rmSync(top, { recursive: true }));

test("a command gets a fresh copy at the checkout's path, and leaves nothing", async () => {
  expect(await run("pwd; cat a.txt >/dev/stderr; echo two >a.txt; touch new /tmp/new ~/new; exit 3")).toMatchObject({
    exitCode: 3,
    output: `${checkout}\none\n`,
    stopped: undefined,
  });
  expect((await run("ls -A . ~; cat a.txt")).output).toBe(".:\na.txt\n\n/tmp/home:\none\n");
  expect(existsSync(join(checkout, "new"))).toBe(false);
});

test("files are added, whatever their names, and those that replace the copy's are named", async () => {
  const long = `${"é".repeat(100)}/-${"x".repeat(150)}.sh`;
  const ended = await run(`cat a.txt; ./${long}`, { "./a.txt": "rigged\n", [long]: "#!/bin/sh\necho ran" });
  expect(ended).toMatchObject({ output: "rigged\nran\n", replaced: ["a.txt"] });
});

test("it has its own loopback, and no file, variable or port of the user's", async () => {
  vi.stubEnv("MADE_UP_KEY", "made-up-secret");
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  const own = `const s = require("http").createServer((_, r) => r.end("own")).listen(${port}, "127.0.0.1", () =>
    require("http").get("http://127.0.0.1:${port}", (r) => r.on("data", (d) => { console.log(d + ""); process.exit() })))`;
  const { output } = await run(
    `cat .env ../neighbour.txt /proc/*/environ; (: <>/dev/tcp/127.0.0.1/${port}); node own.js; id -un`,
    { "own.js": own },
  );
  listener.close();
  vi.unstubAllEnvs();
  expect(output).not.toContain("made-up-secret");
  expect(output).toMatch(/Connection refused\nown\ncourt\n$/);
});

test.each([
  ["processes", "for i in $(seq 40); do sleep 10 & done; wait"],
  ["memory", "for i in 1 2 3; do (x=$(head -c 40000000 /dev/zero | tr '\\0' x); sleep 10; :) & done; wait"],
  ["output", "yes | head -c 3000000; sleep 10"],
  ["disk", "touch $(seq 400); sleep 10"],
])("a command is stopped at the limit on %s", async (stopped, command) => {
  const ended = await run(command);
  expect(ended).toMatchObject({ stopped, exitCode: 137 });
  expect(ended.output.length).toBeLessThan(140_000);
});

test("the kernel itself refuses processes past the limit, to root too", async () => {
  const forks = "print scalar grep { my $pid = fork; if (defined $pid && !$pid) { sleep 5; exit } $pid } 1..80";
  // The watch cannot look while this thread is busy.
  const running = run(`sleep 1; perl -e '${forks}'`);
  await new Promise((resolve) => setTimeout(resolve, 500));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2_500);
  expect(Number((await running).output)).toSatisfy((made) => made > 20 && made < 50);
});

test("a loop is stopped, with what it had printed", async () => {
  const brief = await Sandbox.open(checkout, process.env, { seconds: 3 });
  expect(
    await brief.run(brief.newCopy(), { command: "echo begun; for i in $(seq 20); do sleep 1; done" }),
  ).toMatchObject({ stopped: "time", output: "begun\n" });
});

test("every folder is either bounded or closed to writing", async () => {
  const fill = (folder) => `head -c 4000000 /dev/zero 2>&1 >${folder}/big | grep -c 'No space'`;
  const closed = ["/", "/dev", "/etc", "/usr/bin"].map((folder) => `touch ${folder}/x 2>&1 | grep -c Read-only`);
  const { output } = await run([...[".", "/tmp", "/dev/shm"].map(fill), ...closed, "unshare -U true"].join("\n"));
  expect(output).toMatch(/^(1\n){7}unshare: unshare failed/);
});

test("no process outlives the command, its cancellation, or a kill of the caller", async () => {
  const [left, cancelled, orphan] = [sleeper(), sleeper(), sleeper()];
  expect((await run(`setsid ${left} & echo done`)).output).toBe("done\n");
  expect(isRunning(left)).toBe(false);

  const controller = new AbortController();
  const running = sandbox.run(sandbox.newCopy(), { command: cancelled, signal: controller.signal });
  await expect.poll(() => isRunning(`\n${cancelled}`), { timeout: 10_000 }).toBe(true);
  controller.abort();
  await expect(running).rejects.toThrow(/aborted/);
  expect(isRunning(cancelled)).toBe(false);

  const script = `const { Sandbox } = await import("./src/sandbox/sandbox.ts");
    const box = await Sandbox.open(${JSON.stringify(checkout)});
    await box.run(box.newCopy(), { command: process.env.COMMAND });`;
  const caller = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script], {
    env: { ...process.env, COMMAND: orphan },
  });
  await expect.poll(() => isRunning(`\n${orphan}`), { timeout: 20_000 }).toBe(true);
  caller.kill("SIGKILL");
  await expect.poll(() => isRunning(orphan), { timeout: 5_000 }).toBe(false);
});

test.each([3, 120])("%i packages can be used and not changed, and what lies among them is not there", async (count) => {
  const folder = join(top, `node-${count}`);
  write(join(folder, "node_modules"), {
    ...Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}/index.js`, `module.exports = ${n}`])),
    "@scope/sum/index.js": "#!/usr/bin/env node\nconsole.log(require('p1') + require('p2') + require('@scope/own'))",
    "@scope/own": { link: "../../own" },
    ".bin/sum": { link: "../@scope/sum/index.js" },
    ".cache/build.txt": "made-up-secret",
    "p1/node_modules/.cache/build.txt": "made-up-secret",
    "p1/.env": "made-up-secret",
    p9999: { link: join(top, "neighbour.txt") },
  });
  write(folder, { "own/index.js": "module.exports = 'from the work tree'" });
  const installed = { nodeModules: [join(folder, "node_modules")], isHidden: (path) => path.endsWith("/.env") };
  const box = await (await Sandbox.open(folder)).with(installed);
  const copy = copyOf(box, { "own/index.js": "module.exports = 10" });
  const command =
    "sum; grep -Rs made-up .; mkdir node_modules/.vite-temp && echo cached; echo >node_modules/p1/index.js";
  expect((await box.run(copy, { command })).output).toMatch(/^13\ncached\n.*Read-only file system\n$/);
  await expect(box.run(copy, { command, files: { "node_modules/p1/index.js": "" } })).rejects.toThrow(/package|link/);
});

test("a virtual environment works without its pip.conf, and an editable install leads into the copy", async () => {
  const folder = join(top, "python");
  const venv = join(folder, ".venv");
  execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
  const ask = ["-c", "import site; print(site.getsitepackages()[0], end='')"];
  const site = execFileSync(join(venv, "bin/python"), ask, { encoding: "utf8" });
  write(site, { "dep.py": "x = 1", "own.pth": join(folder, "src") });
  write(folder, { ".venv/pip.conf": "made-up-secret", "src/own.py": "x = 0" });
  const box = await (await Sandbox.open(folder)).with({ nodeModules: [], venv, isHidden: () => false });
  const command = "python -c 'import dep, own; print(dep.x + own.x)'; cat .venv/pip.conf";
  expect((await box.run(copyOf(box, { "src/own.py": "x = 41" }), { command })).output).toMatch(/^42\n.*No such file/);
  expect(await box.versions()).toMatchObject({ node: process.versions.node, python3: expect.stringMatching(/^3\./) });
});

test("a toolchain in the home folder comes without its neighbours", async () => {
  const home = join(top, "home");
  write(home, {
    ".nvm/shims/node": `#!/bin/sh\necho ${home}/.nvm/v1/bin/node`,
    ".nvm/v1/bin/node": `#!/bin/sh\ncat ${home}/.nvm/v1/lib/word`,
    ".nvm/v1/lib/word": "managed\n",
    ".nvm/v1/etc/npmrc": "made-up-secret",
    ".local/bin/java": "#!/bin/sh\necho alone",
    ".local/bin/deploy": "made-up-secret",
    ".local/lib/notes": "made-up-secret",
  });
  const box = await Sandbox.open(checkout, {
    HOME: home,
    PATH: `${home}/.nvm/shims:${home}/.local/bin:${dirname(BWRAP)}`,
  });
  const { output } = await box.run(box.newCopy(), { command: `node; java; grep -r made-up ${home}` });
  expect(output).toBe("managed\nalone\n");
});

test.each([
  ["shares the network", "--share-net", /reached a port of this machine/],
  ["sets a variable", "--setenv MADE_UP_KEY 1", /saw variables from outside it/],
  ["is too old", "--no-such-option", /could not start.*Install bubblewrap 0.8 or later/],
])("a bubblewrap that %s is refused", async (name, option, message) => {
  const folder = join(top, name.replaceAll(" ", "-"));
  const script = readFileSync(new URL("faulty-bwrap.sh", import.meta.url), "utf8");
  write(folder, { bwrap: script.replace("REAL", BWRAP).replace("FAULT", option) });
  await expect(Sandbox.open(checkout, { PATH: folder })).rejects.toThrow(message);
});
