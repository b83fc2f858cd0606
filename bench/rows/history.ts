import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Git } from "../../src/checkout/git.ts";
import { checkoutPorts } from "../../src/checkout/ports.ts";
import { type PlacePorts, portsOf } from "../../src/clerk/repo/ports.ts";
import { Evidence } from "../../src/evidence/evidence.ts";
import { Repo } from "../../src/github/repo.ts";
import { Connection } from "../../src/github/transport/connection.ts";
import { startLocalGitHub } from "../../src/local-github/server.ts";
import { generateFiles } from "../rig/big-repo.ts";
import { digits, type Figure, median, type Row, times } from "../row.ts";
import { timed } from "./lookups.ts";

const COMMITS = 5_000;
const FILES = Object.entries(generateFiles(200));
const [[PATH]] = FILES;
const SAMPLES = 7;

/** The first commit adds every file. Each later one changes a line of the next file in turn. */
function longHistory() {
  const folder = mkdtempSync(join(tmpdir(), "court-bench-"));
  const files = FILES.map(([path, text]) => ({ path, lines: text.split("\n") }));
  const put = ({ path, lines }) => `M 644 inline ${path}\ndata <<END\n${lines.join("\n")}\nEND\n`;
  const commits = times(COMMITS, (n) => {
    const file = files[n % files.length];
    file.lines[n % 89] = `const step${n}x = ${n};`;
    const heading = `commit refs/heads/main\ncommitter Bench <bench@example.com> ${n * 3600} +0000\ndata <<END\nStep ${n}\nEND\n`;
    return heading + (n === 0 ? files : [file]).map(put).join("");
  });
  execFileSync("git", ["init", "--quiet", "--initial-branch=main", folder]);
  execFileSync("git", ["-C", folder, "fast-import", "--quiet"], { input: commits.join("") });
  return folder;
}

async function seatOn(github, place?: PlacePorts) {
  const repo = new Repo(
    new Connection({ baseUrl: github.url, token: github.tokenFor("maintainer"), limits: false }),
    "acme/big",
  );
  const evidence = new Evidence(portsOf(repo, { excluded: async () => [], allowsHistory: async () => true }, place));
  const { code } = await evidence.pin({ issue: { number: 1, isPull: false }, ownerHasAccess: true }, "");
  /** Each in a turn of its own, so that it gains nothing from an earlier one's requests. */
  return async (lookup: object) => {
    const investigator = await evidence.investigator({ snapshot: { code }, exhibits: [] } as never);
    return () => investigator.step([lookup]).run(24_000, () => true);
  };
}

async function againstGit(github): Promise<Figure[]> {
  const folder = longHistory();
  const prepare = await seatOn(github, checkoutPorts(new Git(folder)));
  const cases: [string, object, string[]][] = [
    ["`log` of a file", { log: PATH }, ["log", "-30", "--follow", "--", PATH]],
    ["`log` of the repository", { log: "" }, ["log", "-30"]],
    [
      "`log` of a file, with `text`",
      { log: PATH, text: "step200x" },
      ["log", "-30", "--follow", "-Sstep200x", "--", PATH],
    ],
    ["`log` of the repository, with `text`", { log: "", text: "step200x" }, ["log", "-30", "-Sstep200x"]],
    ["`blame` of 40 lines", { blame: PATH, lines: [1, 40] }, ["blame", "-L1,40", "HEAD", "--", PATH]],
  ];
  const figures: Figure[] = [];
  for (const [measure, lookup, line] of cases) {
    const lookUp = await prepare(lookup);
    if (!/ Step \d/.test(await lookUp())) throw new Error(`${measure} found no commit`);
    const [ours, theirs]: number[][] = [[], []];
    for (let sample = 0; sample < SAMPLES; sample += 1) {
      theirs.push(await timed(() => promisify(execFile)("git", ["-C", folder, ...line])));
      ours.push(await timed(lookUp));
    }
    const [court, git] = [median(ours), median(theirs)];
    figures.push({
      measure: `a warm ${measure}`,
      court: `${digits(court)} ms, ${digits(court / git, 2)}×`,
      baseline: `${digits(git)} ms: git ${line[0]}`,
      target: { text: "at most 1.5×", met: court / git <= 1.5 },
    });
  }
  rmSync(folder, { recursive: true });
  return figures;
}

async function requests(github): Promise<Figure> {
  const prepare = await seatOn(github);
  const [sha] = /\b[\da-f]{10}(?= \S+ Step 1$)/m.exec(await (await prepare({ log: "" }))());
  const realFetch = globalThis.fetch;
  const counts: number[] = [];
  for (const lookup of [{ log: PATH }, { blame: PATH, lines: [1, 2] }, { show: sha }]) {
    const lookUp = await prepare(lookup);
    let count = 0;
    globalThis.fetch = (address, init) => {
      count += 1;
      return realFetch(address, init);
    };
    await lookUp();
    globalThis.fetch = realFetch;
    counts.push(count);
  }
  const target = { text: "at most 3", met: counts.every((count) => count <= 3) };
  return { measure: "GitHub requests for a `log`, a `blame` and a `show`", court: counts.join(", "), target };
}

export const history: Row = async () => {
  const commits = times(3, (n) => ({ message: `Step ${n}`, files: { [PATH]: `first\n${n}\n` } }));
  const github = await startLocalGitHub({
    repos: [{ owner: "acme", name: "big", files: Object.fromEntries(FILES), commits }],
  });
  return [...(await againstGit(github)), await requests(github)];
};
