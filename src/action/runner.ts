import type { Variables } from "../env/variables.ts";

/** The Action's inputs, by the variable of `serve` that each stands for. */
const INPUTS = {
  GITHUB_TOKEN: "github-token",
  COURT_MODEL: "model",
  COURT_MODEL_URL: "model-url",
  COURT_MODEL_KEY: "model-key",
};
const NAMES = new Map([...Object.entries(INPUTS), ["COURT_REPO", "GITHUB_REPOSITORY"]]);

/** A runner's variables as those of `serve`. An input wins over the variable of the same meaning. */
export function withInputs(runner: Variables): Variables {
  const given = Object.entries(INPUTS).map(([name, input]) => [
    name,
    runner[`INPUT_${input.toUpperCase()}`] ?? runner[name],
  ]);
  return { ...runner, ...Object.fromEntries(given), COURT_REPO: runner.GITHUB_REPOSITORY };
}

/** A message about the variables of `serve`, with the names that a workflow knows them by. */
export function inWorkflowTerms(message: string): string {
  return message.replace(/\b(?:GITHUB|COURT)_\w+/g, (name) => NAMES.get(name) ?? name);
}

/** One line, so that nothing in the message can begin a workflow command of its own. */
export function annotation(level: "warning" | "error", message: string): string {
  return `::${level}::${message.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A")}`;
}
