import { onTestFinished, test } from "vitest";
import { readEnvironment } from "../../src/env/environment.ts";
import { serve } from "../../src/server/serve.ts";
import { FILES } from "../support/citing.ts";
import { startEmulate } from "../support/emulate.ts";
import { holdHearings, startCitingModel } from "../support/hearing.ts";

async function startOnEmulate() {
  const [github, model] = [await startEmulate(), await startCitingModel()];
  const call = (method, path, body?) => github.call("alice", method, path, body);
  const commit = (path, text, branch?) =>
    call("PUT", `/contents/${path}`, { message: `Add ${path}`, content: btoa(text), branch });
  for (const path of ["src/retry.ts", ".github/court.yml"]) await commit(path, FILES[path]);
  const variables = {
    PORT: "0",
    GITHUB_API_URL: github.url,
    COURT_REPO: github.repo,
    COURT_LIMITS: "off",
  };
  const server = await serve(
    readEnvironment({ ...variables, ...model.env, GITHUB_TOKEN: github.tokenFor("alice"), COURT_POLL_SEC: "0.2" }),
  );
  onTestFinished(() => server.stop().then(github.close));
  return { call, commit };
}

test("with a token, hearings on an issue and on a pull request reach their decision records", async () => {
  const { call, commit } = await startOnEmulate();
  const issue = (await call("POST", "/issues", { title: "Retries", body: "They spin." })).number;
  const { object } = await call("GET", "/git/ref/heads/main");
  await call("POST", "/git/refs", { ref: "refs/heads/backoff", sha: object.sha });
  await commit("src/wait.ts", "export const WAIT_MS = 100;\n", "backoff");
  const pull = (await call("POST", "/pulls", { title: "Back off", head: "backoff", base: "main" })).number;

  await holdHearings({
    issue,
    pull,
    say: (number, body) => call("POST", `/issues/${number}/comments`, { body }),
    comments: (number) => call("GET", `/issues/${number}/comments?per_page=100`),
  });
});
