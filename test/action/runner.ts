import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runAction } from "../../src/action/run.ts";
import { tempFolder } from "../cli/process.ts";

/** What a runner sets for one job. Inputs that were not given are empty. */
export function runnerFor(github, event = { schedule: "17 * * * *" }) {
  const folder = tempFolder();
  const [eventPath, summaryPath] = [join(folder, "event.json"), join(folder, "summary.md")];
  writeFileSync(eventPath, JSON.stringify(event));
  writeFileSync(summaryPath, "");
  const variables = {
    "INPUT_GITHUB-TOKEN": github.local.tokenFor("github-actions[bot]"),
    GITHUB_API_URL: github.url,
    GITHUB_REPOSITORY: github.repo,
    GITHUB_EVENT_NAME: event.pull_request
      ? "pull_request"
      : event.comment
        ? "issue_comment"
        : event.issue
          ? "issues"
          : "schedule",
    GITHUB_EVENT_PATH: eventPath,
    GITHUB_STEP_SUMMARY: summaryPath,
  };
  return { variables, summary: () => readFileSync(summaryPath, "utf8") };
}

/** One run of the Action, in this process. */
export async function act(github, { event = undefined, variables = {}, signal = undefined } = {}) {
  const runner = runnerFor(github, event);
  const lines = [];
  await runAction({ ...runner.variables, COURT_LIMITS: "off", ...variables }, (line) => lines.push(line), signal);
  return { lines, summary: runner.summary() };
}

export const comment = (github, login, number, body) =>
  github.call(login, "POST", `/issues/${number}/comments`, { body });

export async function openIssue(github, body, title = "Should the queue move to Postgres?") {
  return (await github.call("owner", "POST", "/issues", { title, body })).number;
}
