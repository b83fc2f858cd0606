import { execFile, execFileSync } from "node:child_process";
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { APP_BOT } from "../../src/local-github/model/accounts.ts";
import { generateFiles, generateRecords, gitRepoOf } from "../rig/big-repo.ts";
import { HOME, isWrite, type Seen, startGitHub } from "../rig/github.ts";
import { EMPTY_FOLDER, inProject, startCourt, untilQuiet } from "../rig/process.ts";
import { digits, type Figure, median, type Row } from "../row.ts";

const [RECORDS, DEBATES, FILES, RUNS] = [2_000, 200, 10_000, 5];

const node = (args: string[], options: object) => promisify(execFile)(process.execPath, args, options);

/** So many files, and records that each name one of them. The last file is named by none. */
function repository(count: number) {
  const files = generateFiles(count);
  const paths = Object.keys(files);
  const records = Object.entries(generateRecords(RECORDS)).map(([path, text], index) => [
    path,
    `${text}\nIt is in \`${paths[index % (count - 1)]}\`.\n`,
  ]);
  return { paths, files: { ...files, ...Object.fromEntries(records) } };
}

export const quietPush: Row = async () => {
  await node(["scripts/bundle.mjs", "--out", EMPTY_FOLDER], { cwd: inProject("") });
  const { paths, files } = repository(DEBATES + 1);
  const github = await startGitHub({ files: { ...files, ".github/court.yml": `clerks: [${APP_BOT.id}]\n` } });
  const call = (method: string, path: string, body?: object) => github.call(method, `/repos/${HOME}${path}`, body);
  const court = await startCourt(github, { COURT_LIMITS: "off", COURT_POLL_SEC: "86400" });
  github.sendWebhooksTo(court.url);

  const { sha } = (await call("GET", "/git/ref/heads/main")).object;
  for (const path of paths.slice(0, DEBATES)) {
    const { number } = await call("POST", "/issues", { title: `Keep ${path}?` });
    await call("POST", `/issues/${number}/comments`, { body: `/court propose Keep it because ${path}:2-9 is needed` });
    while ((await call("GET", `/issues/${number}`)).comments < 2) await setTimeout(10);
    await call("POST", `/issues/${number}/comments`, { body: "/court confirm" });
  }
  await untilQuiet(github);
  const decided = await call("GET", "/issues?state=all&labels=court:confirmed&per_page=100&page=2");
  if (decided.length !== DEBATES - 100) throw new Error("Not every debate was decided.");

  const push = async (branch: string, path: string, content: string) => {
    const old = await call("GET", `/contents/${path}?ref=${branch}`);
    await call("PUT", `/contents/${path}`, { message: "Edit", content: btoa(content), branch, sha: old.sha });
    await untilQuiet(github);
  };
  const open = async (branch: string, path: string) => {
    await call("POST", "/git/refs", { ref: `refs/heads/${branch}`, sha });
    await push(branch, path, "first");
    const { number } = await call("POST", "/pulls", { title: "A change", head: branch, base: "main" });
    await untilQuiet(github);
    return number;
  };
  const [touching, quiet] = [await open("touching", paths[0]), await open("quiet", paths[DEBATES])];
  const warm = await github.during(() => push("quiet", paths[DEBATES], "second"));
  await court.stop();

  const act = async (number: number) => {
    const GITHUB_EVENT_PATH = join(EMPTY_FOLDER, "event.json");
    writeFileSync(GITHUB_EVENT_PATH, JSON.stringify({ pull_request: { number } }));
    const token = github.local.tokenFor("github-actions[bot]");
    const place = { GITHUB_API_URL: github.url, GITHUB_REPOSITORY: HOME, "INPUT_GITHUB-TOKEN": token };
    const env = { ...place, GITHUB_EVENT_NAME: "pull_request", GITHUB_EVENT_PATH };
    return (await node([join(EMPTY_FOLDER, "index.mjs")], { env })).stdout;
  };
  const fresh = await github.during(() => act(quiet));
  // The same set-up must find a debate and ten records where there are some, or its silence would show nothing.
  if (!(await act(touching)).includes("Decisions touched: 11.")) throw new Error("The Action missed a decision.");

  const figure = (measure: string, seen: Seen[], most: number): Figure => ({
    measure,
    court: `${seen.length} and ${seen.filter(isWrite).length}`,
    target: { text: `at most ${most}, and none`, met: seen.length <= most && !seen.some(isWrite) },
  });
  const among = `${digits(RECORDS)} records and ${DEBATES} decided debates`;
  return [
    figure(`requests and writes for a push that touches none of ${among}, in a warm App`, warm, 4),
    figure("the same in a fresh Action", fresh, 25),
  ];
};

export const checkAtScale: Row = async () => {
  const { paths, files } = repository(FILES);
  const [origin, cwd] = [gitRepoOf(files), join(EMPTY_FOLDER, "checkout")];
  execFileSync("git", ["clone", "--quiet", "--branch", "main", origin, cwd]);
  rmSync(origin, { recursive: true });
  // A file as new as the index is read again by every `git status`, as it is not in a checkout that someone works in.
  await setTimeout(1_000);
  execFileSync("git", ["status"], { cwd });
  for (const path of paths.slice(0, 5)) appendFileSync(join(cwd, path), "\nchanged();\n");

  const times: number[] = [];
  for (let run = 0; run < RUNS; run += 1) {
    const began = performance.now();
    const { stdout } = await node([inProject("dist/cli/main.js"), "check", "--json"], {
      cwd,
      env: { PATH: process.env.PATH },
    });
    times.push(performance.now() - began);
    if (JSON.parse(stdout).decisions.length !== 5) throw new Error(`It should find five decisions: ${stdout}`);
  }
  const measure = `\`court check\` with ${digits(RECORDS)} records and ${digits(FILES)} files`;
  return [
    { measure, court: `${digits(median(times))} ms`, target: { text: "at most 2 s", met: median(times) <= 2_000 } },
  ];
};
