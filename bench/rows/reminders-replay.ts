import { execFileSync } from "node:child_process";
import { Git } from "../../src/checkout/git.ts";
import { diffOf, filesAt } from "../../src/checkout/git-code.ts";
import type { Anchor } from "../../src/debate/anchors.ts";
import { Revision } from "../../src/evidence/code/revision.ts";
import { BaseReader } from "../../src/reminders/base.ts";
import { checkChange } from "../../src/reminders/check.ts";
import { Files } from "../../src/reminders/files.ts";
import type { Figure, Row } from "../row.ts";

const [DECISIONS, COMMITS, CITED_LINES] = [10, 200, 15];
/** How far before the tip each replay starts. One alone has too few reminders for a share to mean much. */
const STARTS = [200, 400, 600];
const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|java|rb|c|cc|cs)$/;

const folder = process.env.BENCH_REPO ?? "";
const git = (...args: string[]) => execFileSync("git", ["-C", folder, ...args], { encoding: "utf8", maxBuffer: 1e9 });
const linesOf = (commit: string, path: string) => git("show", `${commit}:${path}`).split("\n");

/** Each cites three stretches of one of the source files that change most, a quarter of the file apart. */
function decisionsAt(commit: string, changed: string[][]): Anchor[][] {
  const changes = (path: string) => changed.filter((paths) => paths.includes(path)).length;
  const sources = git("ls-tree", "-r", "--name-only", commit)
    .split("\n")
    .filter((path) => CODE.test(path) && !/test/.test(path) && linesOf(commit, path).length > 5 * CITED_LINES);
  return sources
    .sort((a, b) => changes(b) - changes(a))
    .slice(0, DECISIONS)
    .map((path) =>
      [1, 2, 3].map((quarter) => {
        const first = Math.floor((linesOf(commit, path).length * quarter) / 4);
        return { path, commit, lines: [first, first + CITED_LINES - 1] };
      }),
    );
}

/** By `git blame --reverse`: the file that the cited lines are in at a later commit, and its text from the first that is left to the last. */
function followed({ path, commit, lines }: Anchor, later: string): { path?: string; text: string } {
  const range = later === commit ? [commit] : ["--reverse", `${commit}..${later}`, "--first-parent"];
  const blamed = git("blame", "--line-porcelain", "-w", "-M", `-L${lines}`, ...range, "--", path);
  const left = [...blamed.matchAll(/^(\w{40}) (\d+) (\d+).*\n(?:[^\t].*\n)*?filename (.*)\n\t(.*)/gm)].flatMap(
    ([, sha, there, here, file, text]) => {
      if (!text.trim()) return [];
      if (later === commit) return { number: Number(here), file: path };
      return sha === later ? { number: Number(there), file } : [];
    },
  );
  if (left.length === 0) return { text: "" };
  const numbers = left.map(({ number }) => number);
  const stretch = linesOf(later, left[0].file).slice(Math.min(...numbers) - 1, Math.max(...numbers));
  return { path: left[0].file, text: stretch.join("").replace(/\s/g, "") };
}

async function replay(start: number, tally: { right: number; wrong: number; missed: number }) {
  const commits = git("rev-list", "--first-parent", `--max-count=${start + 1}`, "HEAD")
    .trim()
    .split("\n")
    .reverse()
    .slice(0, COMMITS + 1);
  const changed = commits.slice(1).map((sha) => git("diff", "--name-only", "--no-renames", `${sha}^`, sha).split("\n"));
  const debates = decisionsAt(commits[0], changed).map((anchors, number) => ({
    ...{ number, url: `https://github.com/a/b/issues/${number}`, question: "Keep it?", text: "Keep it." },
    ...{ anchors, runs: [], isSuperseded: false },
  }));
  const known = new Map(debates.flatMap(({ anchors }) => anchors).map((each) => [each, followed(each, commits[0])]));
  const source = new Git(folder);
  const files = new Files((commit, path) => source.text(["cat-file", "blob", `${commit}:${path}`]));

  for (const [index, head] of commits.slice(1).entries()) {
    const options = { isWithheld: () => false, isOutage: () => false, onGrowth() {} };
    const revision = new Revision(commits[index], filesAt(source, commits[index]), options);
    await revision.readTree();
    const reader = new BaseReader({ at: () => Promise.reject(new Error("No record names a path.")) }, () => true);
    const base = await reader.read({ revision, urlOf: () => "" }, "no-records");
    const changes = (await diffOf(source, commits[index], head)) ?? [];
    const { reminders } = await checkChange({ base, debates, head, changes, files, allowance: { all: 80, spare: 8 } });

    for (const { number, anchors } of debates) {
      const touched = anchors.filter((anchor) => {
        const before = known.get(anchor);
        if (!before?.path || !changed[index].includes(before.path)) return false;
        known.set(anchor, followed(anchor, head));
        return known.get(anchor)?.text !== before.text;
      });
      const [isDue, isShown] = [touched.length > 0, reminders.some((reminder) => reminder.number === number)];
      if (!isDue && !isShown) continue;
      const result = isDue && isShown ? "right" : isShown ? "wrong" : "missed";
      tally[result] += 1;
      if (result !== "right") console.error(`${result}: ${head} ${JSON.stringify(touched[0] ?? anchors)}`);
    }
  }
}

export const replayed: Row = async () => {
  if (!folder) return [{ measure: "Skipped: set BENCH_REPO to a clone with 600 commits or more", court: "" }];
  const tally = { right: 0, wrong: 0, missed: 0 };
  for (const start of STARTS) await replay(start, tally);
  const share = (measure: string, all: number): Figure => ({
    measure,
    court: `${tally.right} of ${all}`,
    target: { text: "at least 95%", met: all > 0 && tally.right >= all * 0.95 },
  });
  return [
    share(
      `reminders that are right, for ${DECISIONS} decisions and the next ${COMMITS} commits`,
      tally.right + tally.wrong,
    ),
    share("changes to the cited lines that are caught", tally.right + tally.missed),
  ];
};
