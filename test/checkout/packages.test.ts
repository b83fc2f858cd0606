import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { Git } from "../../src/checkout/git.ts";
import { checkoutPorts } from "../../src/checkout/ports.ts";
import { packageLines } from "../../src/render/evidence.ts";
import { tempFolder } from "../cli/process.ts";
import { checkoutOf, writeFiles } from "../support/checkout.ts";
import { seatAt } from "../support/evidence.ts";
import { startGitHub } from "../support/github.ts";

afterEach(() => vi.unstubAllEnvs());

const installed = (folder, name, version, files = {}) =>
  Object.fromEntries(
    Object.entries({ "package.json": JSON.stringify({ name, version }), "index.js": `// ${version}`, ...files }).map(
      ([path, text]) => [`${folder}/${path}`, text],
    ),
  );

async function setUp({ tracked = {}, files = {}, links = {} }) {
  const folder = checkoutOf({ "README.md": "# Shop", ...tracked });
  writeFiles(folder, files);
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    symlinkSync(target, join(folder, path));
  }
  return { folder, ...(await seatAt(await startGitHub(), { place: checkoutPorts(new Git(folder)) })) };
}

it("lists, reads and searches a package, checks a citation of it, and keeps the lines", async () => {
  const source = { "dist/send.js": "function send() {\n  // It never retries.\n}\n", "README.md": "It retries." };
  const { folder, lookUp, check, forJudge } = await setUp({
    files: installed("node_modules/@acme/http", "@acme/http", "2.1.0", source),
  });
  expect(await lookUp({ list: "pkg:" })).toBe("Installed:\n@acme/http@2.1.0");
  expect(await lookUp({ list: "pkg:@acme/http" })).toMatch(/^@acme\/http@2\.1\.0.*\n.*\ndist\/ \(1 file\)/);
  expect(await lookUp({ read: "pkg:@acme/http/dist/send.js:2-2" })).toContain("2:   // It never retries.");
  expect(await lookUp({ search: "retries", in: "pkg:@acme/http" })).toContain(
    "pkg:@acme/http/dist/send.js (1 line)\n1- function",
  );

  const text = `"It never retries" (pkg:@acme/http/dist/send.js:1-2), not pkg:@acme/http/dist/send.js:8-9 or pkg:got/a.js:1.`;
  const checks = await check(text);
  expect(checks.map(({ result }) => result)).toEqual(["verified", "not_found", "not_found"]);
  const lines = "1: function send() {\n2:   // It never retries.";
  expect(packageLines({ room: { items: 5 } }, checks)).toContain(
    `send.js:1-2 (2.1.0)</code></summary>\n\n\`\`\`\n${lines}\n`,
  );
  const read = [{ cited: "pkg:@acme/http/dist/send.js:1-2", text: `(version 2.1.0)\n${lines}` }];
  expect(await forJudge(text, checks)).toMatchObject(read);
  rmSync(join(folder, "node_modules"), { recursive: true });
  expect(await forJudge(text, checks)).toMatchObject(read);
});

it("reads the copy that the project gets, and asks which when there is no such one", async () => {
  const { lookUp } = await setUp({
    files: {
      ...installed("node_modules/ms", "ms", "2.0.0"),
      ...installed("node_modules/a", "a", "1.0.0"),
      ...installed("node_modules/a/node_modules/ms", "ms", "1.0.0"),
      ...installed("node_modules/.pnpm/qs@5.0.0/node_modules/qs", "qs", "5.0.0"),
      ...installed("node_modules/.pnpm/qs@6.0.0/node_modules/qs", "qs", "6.0.0"),
      ...installed("node_modules/.pnpm/pino@9.0.0/node_modules/pino", "pino", "9.0.0"),
    },
    links: { "node_modules/pino": ".pnpm/pino@9.0.0/node_modules/pino" },
  });
  expect(await lookUp({ read: "pkg:ms/index.js" })).toMatch(/Also installed: 1\.0\.0[\s\S]*1: \/\/ 2\.0\.0/);
  expect(await lookUp({ read: "pkg:ms@1.0.0/index.js" })).toContain("1: // 1.0.0");
  expect(await lookUp({ read: "pkg:pino/index.js" })).toContain("1: // 9.0.0");
  expect(await lookUp({ list: "pkg:qs" })).toContain("more than once. Name one: pkg:qs@5.0.0 or pkg:qs@6.0.0.");
  expect(await lookUp({ list: "pkg:got" })).toContain('No package "got" is installed');
});

it("reads nothing outside a package's folder, no secret, and nothing that the checkout withholds", async () => {
  const outside = tempFolder();
  writeFiles(outside, installed("lib", "far", "1.0.0", { "index.js": "hunter2" }));
  const own = { "private/plan.js": "hunter2" };
  const { lookUp } = await setUp({
    tracked: { "package.json": '{"name": "shop"}', ...own, ...installed("packages/ui", "ui", "1.0.0") },
    files: {
      ...installed("node_modules/a", "a", "1.0.0", { ".npmrc": "hunter2", "private/open.js": "open" }),
      ...installed("node_modules/copy", "shop", "1.0.0", own),
    },
    links: {
      "node_modules/far": join(outside, "lib"),
      "node_modules/ui": "../packages/ui",
      "node_modules/a/out": join(outside, "lib"),
      "node_modules/a/out.js": join(outside, "lib/index.js"),
    },
  });
  for (const [read, why] of [
    ["pkg:far/index.js", "is a link outside its folder"],
    ["pkg:ui/index.js", `own "packages/ui". Read it there`],
    ["pkg:a/out.js", "is not followed"],
    ["pkg:a/out/index.js", "There is no file"],
    ["pkg:a/../../private/plan.js", "outside the package's folder"],
    ["pkg:a/.npmrc", "is withheld"],
    ["pkg:copy/private/plan.js", "is withheld"],
    ["pkg:a/private/open.js", "1: open"],
  ]) {
    expect(await lookUp({ read })).toContain(why);
  }
  for (const name of ["a", "copy"])
    expect(await lookUp({ search: "hunter2", in: `pkg:${name}` })).toContain("No match");
});

it.each(["its own", "the active"])("reads Python packages from %s environment", async (which) => {
  const site = "lib/python3.12/site-packages";
  const environment = {
    "pyvenv.cfg": "",
    [`${site}/PyYAML-6.0.1.dist-info/RECORD`]:
      "_yaml/__init__.py,,\nyaml/loader.py,,\nPyYAML-6.0.1.dist-info/RECORD,,\n../../../bin/x,,\n",
    [`${site}/_yaml/__init__.py`]: "",
    [`${site}/yaml/loader.py`]: "class Loader: pass",
    [`${site}/six-1.16.0.dist-info/RECORD`]: "six.py,,\n",
    [`${site}/six.py`]: "PY3 = True",
    [`${site}/plans-1.0.dist-info/RECORD`]: "plans/buy.py,,\n",
    [`${site}/plans/buy.py`]: "hunter2",
  };
  const { folder, lookUp } = await setUp({ tracked: { "private/plans/buy.py": "hunter2" } });
  const home = which === "its own" ? join(folder, ".venv") : tempFolder();
  vi.stubEnv("VIRTUAL_ENV", which === "its own" ? tempFolder() : home);
  writeFiles(home, environment);
  for (const name of ["yaml", "pyyaml"]) {
    expect(await lookUp({ read: `pkg:${name}/loader.py` })).toMatch(/^yaml@6\.0\.1[\s\S]*1: class Loader/);
  }
  expect(await lookUp({ list: "pkg:six" })).toMatch(/holds:\nsix\.py \(1 kB\)$/);
  expect(await lookUp({ read: "pkg:plans/buy.py" })).toContain("is withheld");
});
