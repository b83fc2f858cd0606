import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Octokit } from "@octokit/rest";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { first, octokits, repo } from "../support/clients.ts";
import { PEOPLE, shop, startGitHub } from "../support/github.ts";

const directory = mkdtempSync(join(tmpdir(), "court-data-"));
afterAll(() => rmSync(directory, { recursive: true }));
const newPath = () => join(mkdtempSync(join(directory, "case-")), "nested", "github.jsonl");

async function fileWithComment() {
  const dataFile = newPath();
  const github = await startGitHub({ dataFile });
  const { you } = octokits(github);
  await you.issues.create({ ...repo, title: "kept", labels: ["court"] });
  const { data } = await you.issues.createComment({ ...first, body: "é\u2028\ud800" });
  await github.local.close();
  return { dataFile, comment: data };
}

it("keeps every acknowledged write through kill -9", async () => {
  const dataFile = newPath();
  const script = `
    const { startLocalGitHub } = await import("${new URL("../../src/local-github/server.ts", import.meta.url)}");
    const github = await startLocalGitHub(JSON.parse(process.argv[1]));
    console.log(JSON.stringify({ baseUrl: github.url, auth: github.tokenFor("owner") }));`;
  const options = JSON.stringify({ dataFile, repos: [shop()], users: PEOPLE });
  const child = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, options]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const client = new Octokit(JSON.parse(String(await once(child.stdout, "data"))));
  await expect(startGitHub({ dataFile })).rejects.toThrow(`in use by process ${child.pid}`);
  await client.issues.create({ ...repo, title: "t" });
  const bodies = Array.from({ length: 20 }, (_, index) => `comment ${index}`);
  for (const body of bodies) await client.issues.createComment({ ...first, body });
  child.kill("SIGKILL");
  await once(child, "exit");

  const { you } = octokits(await startGitHub({ dataFile }));
  expect((await you.issues.listComments(first)).data.map(({ body }) => body)).toEqual(bodies);
});

it("drops a write that a crash cut short", async () => {
  const { dataFile, comment } = await fileWithComment();
  appendFileSync(dataFile, '[{"kind":"comm');
  const { you } = octokits(await startGitHub({ dataFile }));
  expect((await you.issues.get(first)).data).toMatchObject({ title: "kept", labels: [{ name: "court" }] });
  expect((await you.issues.listComments(first)).data).toMatchObject([{ id: comment.id, body: "é\u2028\ud800" }]);
});

it("purges deleted text at the next start and never reuses its id", async () => {
  const { dataFile, comment } = await fileWithComment();
  const second = await startGitHub({ dataFile });
  await octokits(second).you.issues.deleteComment({ ...repo, comment_id: comment.id });
  await second.local.close();
  const { you } = octokits(await startGitHub({ dataFile }));
  expect(readFileSync(dataFile, "utf8")).not.toContain("é");
  expect((await you.issues.createComment({ ...first, body: "x" })).data.id).toBeGreaterThan(comment.id);
});

it.each<[string, (text: string) => string, RegExp]>([
  ["newer", (text) => text.replace('"format":1', '"format":2'), /format 2, from a newer Court/],
  ["foreign", () => "{ not json", /first line is not a header/],
  ["empty", () => "", /first line is not a header/],
  ["truncated", (text) => text.slice(0, -10), /last 10 bytes are missing/],
  ["garbled", (text) => text.replace('"title"', '"tilte"'), /line 5 cannot be read/],
  ["extended", (text) => `${text}stray`, /stray text/],
])("refuses a file that is %s, and leaves it alone", async (_, damage, message) => {
  const { dataFile } = await fileWithComment();
  const damaged = damage(readFileSync(dataFile, "utf8"));
  writeFileSync(dataFile, damaged);
  await expect(startGitHub({ dataFile })).rejects.toThrow(message);
  expect(readFileSync(dataFile, "utf8")).toBe(damaged);
});
