import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { PATIENT, playDebate, register, startDebate } from "../rig/agents.ts";
import { HOME, startGitHub } from "../rig/github.ts";
import { EMPTY_FOLDER, inProject, startCourt, untilQuiet } from "../rig/process.ts";
import type { Figure, Row } from "../row.ts";

const UNFINISHED = 10;

const node = (args: string[], options: object) => promisify(execFile)(process.execPath, args, options);

export const idleRun: Row = async () => {
  await node(["scripts/bundle.mjs", "--out", EMPTY_FOLDER], { cwd: inProject("") });
  const github = await startGitHub();
  const token = github.local.tokenFor("github-actions[bot]");
  const env = { GITHUB_API_URL: github.url, GITHUB_REPOSITORY: HOME, "INPUT_GITHUB-TOKEN": token };
  const count = async (unfinished: number): Promise<Figure> => {
    await untilQuiet(github);
    const { length } = await github.during(() => node([join(EMPTY_FOLDER, "index.mjs")], { env }));
    return {
      measure: `requests in a run with nothing to do, ${unfinished} debates unfinished`,
      court: String(length),
      target: { text: `at most ${5 + unfinished}`, met: length <= 5 + unfinished },
    };
  };

  // A server with the workflow's token leaves the same records as an Action does.
  const court = await startCourt(github, {
    APP_ID: undefined,
    GITHUB_TOKEN: token,
    COURT_LIMITS: "off",
    COURT_POLL_SEC: "86400",
  });
  const agents = await register(court.call, 3);
  for (let finished = 0; finished < 3; finished += 1) await playDebate(agents);
  const withNone = await count(0);
  for (let started = 0; started < UNFINISHED; started += 1) await startDebate(agents, { settings: PATIENT });
  return [withNone, await count(UNFINISHED)];
};
