import { execFile, execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { estimateTokens } from "../../src/models/transport/exchange.ts";
import { citing, FILES } from "../../test/support/citing.ts";
import { startMockModel } from "../../test/support/mock-model.ts";
import { gitRepoOf } from "../rig/big-repo.ts";
import { EMPTY_FOLDER, inProject } from "../rig/process.ts";
import { inRelease, RELEASE } from "../rig/release.ts";
import { digits, type Row } from "../row.ts";

const MAIN = "dist/cli/main.js";
const SHARE_OF_RELEASE = 0.75;
/** Long enough that calls which start together overlap. */
const CALL_MS = 400;
const EXHIBIT_LINES = 200;
const EXHIBIT = Array.from(
  { length: EXHIBIT_LINES },
  (_, n) => `export const job${n} = retry(queue.take("job-${n}"));`,
);
const QUESTION = ["Should we keep our own retry loop?", "--option", "Keep it", "--option", "Replace it"];

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** The most calls of which each began after the one before had ended. */
function longestChain(calls) {
  let [length, end] = [0, 0];
  for (const call of calls.toSorted((a, b) => a.ended - b.ended)) {
    if (call.began >= end) [length, end] = [length + 1, call.ended];
  }
  return length;
}

export const uncontested: Row = async () => {
  const [origin, checkout] = [
    gitRepoOf({ ...FILES, "src/jobs.ts": EXHIBIT.join("\n") }),
    join(EMPTY_FOLDER, "checkout"),
  ];
  execFileSync("git", ["clone", "--quiet", "--branch", "main", origin, checkout]);
  rmSync(origin, { recursive: true });
  const model = await startMockModel({
    support: "2",
    async reply(request, usual) {
      const answer = citing(request, usual);
      request.began = performance.now();
      await pause(CALL_MS);
      Object.assign(request, {
        ended: performance.now(),
        tokens: estimateTokens(request.text, JSON.stringify(answer)),
      });
      return answer;
    },
  });
  const ask = async (main: string) => {
    rmSync(join(checkout, ".court"), { recursive: true, force: true });
    const args = [main, "ask", ...QUESTION, "--context", "The jobs are in src/jobs.ts."];
    const asking = promisify(execFile)(process.execPath, args, {
      cwd: checkout,
      env: { PATH: process.env.PATH, ...model.env },
    });
    asking.child.stdin?.end();
    await asking;
    const calls = model.requests.splice(0);
    return {
      tokens: sum(calls.map(({ tokens }) => tokens)),
      calls: calls.length,
      chain: longestChain(calls),
      advocates: longestChain(calls.filter(({ kind }) => kind === "turn")),
    };
  };
  const [before, now] = [await ask(inRelease(MAIN)), await ask(inProject(MAIN))];
  return [
    {
      measure: "tokens of an uncontested hearing with two named options and an exhibit",
      court: `${digits(now.tokens)}, ${digits((100 * now.tokens) / before.tokens)}%`,
      baseline: `${digits(before.tokens)}: release ${RELEASE}`,
      target: { text: "at most 75%", met: now.tokens <= SHARE_OF_RELEASE * before.tokens },
    },
    {
      measure: "its calls one after another, and in all",
      court: `${now.chain} of ${now.calls}`,
      baseline: `${before.chain} of ${before.calls}`,
      target: { text: `the advocates' ${now.advocates}, and two more`, met: now.chain <= now.advocates + 2 },
    },
  ];
};
