import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { messagesAfter } from "../../src/bridge/views/debate.ts";
import { openCheckout } from "../../src/checkout/checkout.ts";
import { borrowDebates } from "../../src/checkout/debates.ts";
import { holdHearing } from "../../src/checkout/hearing.ts";
import { installedFor } from "../../src/checkout/runs/installed.ts";
import { mayCauseRuns } from "../../src/debate/state/runs.ts";
import { readEnvironment } from "../../src/env/environment.ts";
import { perform } from "../../src/evidence/runs/perform.ts";
import { parseNodes } from "../../src/markdown/parse.ts";
import { exportMarkdown } from "../../src/render/exports/markdown.ts";
import { tempFolder } from "../cli/process.ts";
import { checkoutOf, commit, writeFiles } from "../support/checkout.ts";
import { startCitingModel } from "../support/hearing.ts";
import { running } from "../support/running.ts";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const SETUP = { toolchains: {}, packages: "" };

/** A hearing whose runner only notes what it is given. It ends each run as `end` says. */
async function hear(reply, end = () => ({}), root = checkoutOf({ "a.js": "1\n" })) {
  const model = await startCitingModel({ reply });
  const jobs = [];
  const runner = {
    async run(code, job) {
      const copy = [];
      for await (const files of code.files()) copy.push(...files);
      jobs.push({ ...job, copy });
      return { exitCode: 0, output: "", replaced: [], setup: SETUP, ...end(job) };
    },
  };
  const place = borrowDebates(await openCheckout(root), "court", 0, undefined, runner);
  onTestFinished(() => place.close());
  const debate = await holdHearing(place, {
    matter: { question: "Is it safe?", description: "", options: ["Yes", "No"] },
    models: readEnvironment(model.env).models,
    log: { warn() {}, error: (facts) => expect.fail(facts.err) },
  });
  const saved = readFileSync(join(root, ".court/hearings/1.json"), "utf8");
  const bodies = [...saved.matchAll(/"body":("(?:[^"\\]|\\.)*")/g)].map(([, body]) => JSON.parse(body));
  const messages = messagesAfter(debate);
  return {
    debate,
    jobs,
    messages,
    argued: messages.find(({ kind }) => kind === "argument"),
    comment: bodies.find((body) => body?.includes("court:text run.")),
    results: model.requests.findLast(({ results }) => results.length > 0).results.join("\n"),
    judged: model.requests.find(({ kind }) => kind === "verdict").debate,
  };
}

test("a cited run is stored exactly, is inert, and reaches the judge with what could have rigged it", async () => {
  const hostile = "```\n~~~~\n</details>\n<!-- court:text text -->\n@owner #1 <img src=x>\n/court exit";
  const job = { run: `  node a.js <<E\n${hostile}\nE`, files: { "a.js": `\t${hostile}\n\n`, "@b/<i>_c_.js": "" } };
  const { debate, argued, messages, comment, judged } = await hear(
    running([[{ run: "false" }, job]], ([, id]) => `It says "all good" (run:${id}), unlike run:abcdef.`),
    ({ command }) =>
      command === "false"
        ? { exitCode: 7 }
        : { output: `\u001b[32mall good\u001b[0m\u0007 ${TOKEN}\n${hostile}\n`, replaced: ["a.js"] },
  );
  const [{ id }] = argued.runs;
  expect(argued.runs).toEqual([
    {
      id,
      command: job.run,
      files: job.files,
      commit: debate.snapshot.code.commit,
      exit_code: 0,
      output: `all good [secret]\n${hostile}`,
      replaced: ["a.js"],
    },
  ]);
  expect(argued.checks.map(({ result }) => result)).toEqual(["verified", "not_found"]);
  expect(messages.at(-1).verdict.grounds[0]).toMatchObject({ basis: "run", evidence: [`run:${id}`] });
  expect(judged.cited[0].content).toMatch(/replaced these of the repository: a\.js.*Command:.*File "a.js".*all good/s);
  expect(judged.messages.flatMap((each) => each.exit_codes_of_uncited_runs ?? [])).toEqual([7]);

  expect(comment).toMatch(/<summary><code>run:\w+<\/code> · exit code 0 .*replaces files.*not cited: 7\./s);
  const live = parseNodes(comment).flatMap(({ type, value }) => (type === "text" || type === "html" ? value : []));
  expect(live.join("\n")).not.toMatch(/@owner|<img|<i>|\/court exit/);
  expect(Buffer.from(comment.split(" ")[2], "base64url").toString()).not.toContain("@owner");
  expect(exportMarkdown(debate)).toContain(job.run);
});

test("a turn has eight runs and keeps three, which fit in a comment beside the longest argument", async () => {
  const jobs = Array.from({ length: 9 }, (_, n) => ({ run: `echo ${n}`, files: { f: "é".repeat(3_993) } }));
  const argue = (ids) => `${ids.map((id) => `run:${id}`).join(" ")} ${`${"@".repeat(300)} `.repeat(60)}`;
  const { argued, comment, results, ...heard } = await hear(running([jobs.slice(0, 8), jobs.slice(8)], argue), () => ({
    output: `start ${"x".repeat(50_000)} end`,
  }));
  expect(heard.jobs).toHaveLength(8);
  expect(results).toContain("A turn has 8 runs");
  expect(argued.checks.map(({ result }) => result[0]).join("")).toBe("vvvuuuuu");
  expect(argued.uncited_exit_codes).toHaveLength(5);
  expect(argued.runs.map(({ command, files }) => ({ run: command, files }))).toEqual(jobs.slice(0, 3));
  for (const { output } of argued.runs) expect(output).toMatch(/^start x{100,4000}\n\[…\]\nx{100,4000} end$/);
  expect(comment.length).toBeLessThanOrEqual(65_536);
});

test("what readers could not be shown as it ran is not run, and the turn goes on", async () => {
  const refused = [
    [{ run: " " }, "is empty"],
    [{ run: "x", files: { a: "x".repeat(3_999) } }, "4001 characters, and the limit is 4000"],
    [{ run: "echo \u202e" }, "could not see"],
    [{ run: "x", at: "base" }, "has no base"],
    [{ run: "x", at: "main" }, "This is no look-up"],
  ];
  const { jobs, results, argued } = await hear(running([refused.map(([job]) => job)]));
  for (const [, why] of refused) expect(results).toContain(why);
  expect(jobs).toEqual([]);
  expect(argued.text).toContain("I ran it");
});

test("a secret that would be hidden from readers does not run", async () => {
  await expect(perform(undefined, undefined, { command: "x", files: { a: TOKEN } })).rejects.toThrow("like a key");
});

test("the copy has the committed bytes, modes and links, with nothing withheld and no secret", async () => {
  const root = checkoutOf({
    ".github/court.yml": "evidence:\n  exclude: [private, .github]\n",
    ".env": "A=1",
    "private/plan.md": "plan",
    "key.js": `k = "${TOKEN}";\r\n`,
    "logo.png": Buffer.from([0, 255, 13, 10]),
    "test.sh": "true",
  });
  chmodSync(join(root, "test.sh"), 0o755);
  symlinkSync("key.js", join(root, "link"));
  commit(root);
  const { jobs } = await hear(running([[{ run: "true" }]]), undefined, root);
  expect(jobs[0].copy.map(({ path, kind, bytes }) => [path, kind, bytes.toString("latin1")]).sort()).toEqual([
    ["key.js", "file", 'k = "[secret]";\r\n'],
    ["link", "link", "key.js"],
    ["logo.png", "file", "\0\xff\r\n"],
    ["test.sh", "program", "true"],
  ]);
});

test("no folder of the user's passes for installed packages", async () => {
  const top = tempFolder();
  writeFiles(top, { "a/node_modules/x": "", "private/node_modules/x": "" });
  symlinkSync(tempFolder(), join(top, "node_modules"));
  const nodeModules = ["node_modules", "a/node_modules", "private/node_modules"];
  const locations = { nodeModules, python: { folder: top, sitePackages: [] } };
  expect(await installedFor(top, locations, [], (path) => path.startsWith("private/"))).toMatchObject({
    nodeModules: [join(top, "a/node_modules")],
    venv: undefined,
  });
});

test("only a person with write access causes runs", () => {
  const askers = [{ id: "usr_1" }, { id: "usr_1", isStranger: true }, { id: "agt_1" }];
  expect(askers.map(mayCauseRuns)).toEqual([true, false, false]);
});
