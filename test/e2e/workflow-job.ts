import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { expect } from "vitest";
import { runnerFor } from "../action/runner.ts";
import { run, tempFolder } from "../cli/process.ts";
import { git } from "../support/checkout.ts";
import { refusal } from "../support/github.ts";

const readYaml = (...path) => load(readFileSync(join(...path), "utf8"));

/** Fills in expressions of the form `a || b || 'text'`. */
function evaluate(values, context) {
  const term = (text) => /^'(.*)'$/.exec(text)?.[1] ?? context[text];
  const fill = (_, expression) => expression.split(" || ").map(term).find(Boolean) ?? "";
  return Object.entries(values ?? {}).map(([name, value]) => [name, String(value).replace(/\$\{\{ (.*?) \}\}/g, fill)]);
}

function checkOut(origin, workspace, inputs) {
  const sparse = inputs["sparse-checkout"];
  git(workspace, "init", "--quiet");
  git(workspace, "remote", "add", "origin", `file://${origin}`);
  git(origin, "config", "uploadpack.allowFilter", "true");
  git(workspace, "fetch", "--depth=1", ...(sparse ? ["--filter=blob:none"] : []), "origin", inputs.ref);
  if (sparse) git(workspace, "sparse-checkout", "set", sparse);
  git(workspace, "checkout", "--quiet", "FETCH_HEAD");
}

/** Runs a job of the workflow in the git repo `origin` as a runner would, and returns how its Action ended. */
export async function runJob(name, { origin, github, event, settings }) {
  const { steps, permissions } = readYaml(origin, ".github/workflows/court.yml").jobs[name];
  const { "INPUT_GITHUB-TOKEN": token, ...variables } = runnerFor(github, event).variables;
  const branch = git(origin, "branch", "--show-current");
  const context = { ...settings, "github.token": token, "github.event.repository.default_branch": branch };
  if (permissions.contents !== "write") {
    github.intercept(/^(POST|PUT) .*\/(git|contents)\//, () => refusal(403, "Resource not accessible by integration"));
  }

  const workspace = tempFolder();
  const [checkout, court, ...others] = steps;
  expect([checkout.uses, others]).toEqual([expect.stringMatching(/^actions\/checkout@/), []]);
  checkOut(origin, workspace, Object.fromEntries(evaluate(checkout.with, context)));

  const { inputs, runs } = readYaml(workspace, court.uses, "action.yml");
  expect(Object.keys(inputs)).toEqual(expect.arrayContaining(Object.keys(court.with)));
  const defaults = Object.fromEntries(Object.keys(inputs).map((input) => [input, inputs[input].default ?? ""]));
  const given = evaluate({ ...defaults, ...court.with }, context);
  const env = Object.fromEntries([
    ...Object.entries({ ...variables, GITHUB_WORKSPACE: workspace }),
    ...evaluate(court.env, context),
    ...given.map(([input, value]) => [`INPUT_${input.toUpperCase()}`, value]),
  ]);
  return run([], { script: join(workspace, court.uses, runs.main), cwd: workspace, env });
}
