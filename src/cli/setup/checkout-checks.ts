import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../bridge/version.ts";
import { type Files, loadConfig } from "../../config/load.ts";
import { DEFAULT_CONFIG, type RepoConfig } from "../../config/parse.ts";
import { lineOf } from "../../config/yaml.ts";
import { SetupError } from "../../env/failure.ts";
import { ACTION_FOLDER, copyState } from "./action-copy.ts";
import type { Finding } from "./checks.ts";
import { readText } from "./files.ts";
import {
  ACTION_PLACEHOLDER,
  type CourtStep,
  courtSteps,
  hasRuns,
  modelOf,
  parseWorkflow,
  type Workflow,
} from "./read-workflow.ts";
import { DEFAULT_BRANCH, OWN_COPY, WORKFLOW_PATH } from "./workflow.ts";

const EVERY_HOUR = /^\S+ +\* /;

export function filesIn(root: string): Files {
  return {
    readFile: async (path) => (existsSync(join(root, path)) ? { bytes: readFileSync(join(root, path)) } : undefined),
  };
}

/** The defaults stand in for a config that cannot be read, which has a check of its own. */
export async function configIn(root: string): Promise<RepoConfig> {
  const config = await loadConfig(filesIn(root));
  return "refused" in config ? DEFAULT_CONFIG : config;
}

function lastCheckout({ before }: CourtStep): CourtStep["before"][number] | undefined {
  return before.findLast((step) => step.uses.startsWith("actions/checkout@") && !step.with.path);
}

function requireRunnable(step: CourtStep): void {
  if (step.uses === ACTION_PLACEHOLDER) {
    throw new SetupError(
      `${WORKFLOW_PATH} still says ${ACTION_PLACEHOLDER}. \`court init\` puts the Action in its place.`,
    );
  }
  if ((step.uses.startsWith("./") || hasRuns(step)) && !lastCheckout(step)) {
    throw new SetupError(
      `The job ${step.job} in ${WORKFLOW_PATH} needs actions/checkout before Court's step. \`court init\` shows the lines to add.`,
    );
  }
}

function stepDrawbacks(step: CourtStep): (string | false)[] {
  const { ref = "", "sparse-checkout": sparse } = lastCheckout(step)?.with ?? {};
  // A branch that is named outright is the maintainers' own choice.
  const followsEvent = ref === "" || (ref.includes("${{") && !ref.includes(DEFAULT_BRANCH));
  return [
    step.uses.startsWith("./") &&
      followsEvent &&
      `A pull request could replace the Action in the job ${step.job}: give its checkout \`ref: \${{ ${DEFAULT_BRANCH} }}\`.`,
    hasRuns(step) &&
      (sparse !== undefined || !step.before.some(({ run }) => run.includes("bubblewrap"))) &&
      "`run: true` needs a whole checkout and bubblewrap, which `court init --run` adds.",
  ];
}

function triggerDrawbacks({ on, jobs }: Workflow, { reminds }: RepoConfig): (string | false)[] {
  return [
    on.schedule.length === 0 && "With no schedule, deadlines wait for the next comment.",
    on.schedule.some(({ cron }) => EVERY_HOUR.test(cron)) &&
      "Its schedule costs a private repo 720 minutes a month or more.",
    reminds && !("pull_request" in on) && "Without the event pull_request, no pull request is reminded of a decision.",
    Object.values(jobs).some(({ concurrency }) => concurrency && concurrency.queue !== "max") &&
      "Without `queue: max`, commenters are told of cancelled runs.",
  ];
}

/** The line to change, if the job cannot push a decision record's branch. A token of the user's own has its own permissions. */
function recordsDrawback(text: string, workflow: Workflow, { job, with: inputs }: CourtStep): string | false {
  const ofJob = workflow.jobs[job]?.permissions;
  const granted = ofJob ?? workflow.permissions;
  const contents = typeof granted === "string" ? granted : granted?.contents;
  if (contents?.startsWith("write") || /secrets\.(?!GITHUB_TOKEN)|steps\./.test(inputs["github-token"] ?? ""))
    return false;
  const holder = ofJob || !contents ? ["jobs", job] : [];
  const where = `line ${lineOf(text, [...holder, "permissions", "contents"])} of ${WORKFLOW_PATH}`;
  const fix =
    typeof granted === "object" && contents
      ? `Change \`contents: ${contents}\` to \`contents: write\` on ${where}`
      : `Give the job ${job} the permission \`contents: write\`, at ${where}`;
  return `decisions.path is set, but the job cannot push a decision record. ${fix}.`;
}

export async function checkWorkflow(root: string): Promise<Finding> {
  const text = readText(join(root, WORKFLOW_PATH)) ?? "";
  const workflow = parseWorkflow(text);
  if (workflow instanceof SetupError) throw workflow;
  const steps = courtSteps(workflow);
  for (const step of steps) requireRunnable(step);

  const config = await configIn(root);
  const holdsDebates = steps.find(({ job }) => job !== "remind");
  const drawbacks = [
    config.rules.decisionsPath !== undefined && holdsDebates && recordsDrawback(text, workflow, holdsDebates),
    ...steps.flatMap(stepDrawbacks),
    ...triggerDrawbacks(workflow, config),
  ].filter(Boolean);
  if (drawbacks.length === 0) return `${WORKFLOW_PATH} is ready. It runs once it is on the default branch`;
  return { warning: `${drawbacks.join(" ")} \`court init\` writes the current workflow.` };
}

function stepsIn(root: string): CourtStep[] {
  const workflow = parseWorkflow(readText(join(root, WORKFLOW_PATH)) ?? "");
  return workflow instanceof SetupError ? [] : courtSteps(workflow);
}

export function usesOwnCopy(root: string): boolean {
  return stepsIn(root).some(({ uses }) => uses.replace(/\/$/, "") === OWN_COPY);
}

export function runsInWorkflow(root: string): string {
  const steps = stepsIn(root);
  if (steps.some(hasRuns)) return "on in the workflow";
  const expression = steps.map((step) => step.with.run).find((run) => run?.includes("${{"));
  if (expression) return `the workflow turns them on only where ${expression} is true`;
  return "off in the workflow. `court init --run` turns them on, or shows the lines to add";
}

export function modelInWorkflow(root: string): string {
  const named = stepsIn(root).map(modelOf).find(Boolean);
  return named
    ? `the workflow names ${named}. Set COURT_MODEL and its key here to try it`
    : "the workflow takes it from the repo's Actions settings. Set COURT_MODEL here to try one";
}

/** The other checks speak for the Court that is running, so they hold on GitHub only if the copy is the same. */
export function checkCopy(root: string): Finding {
  const state = copyState(root);
  if (state.kind === "absent" || !existsSync(join(root, ACTION_FOLDER, "action/index.mjs"))) {
    throw new SetupError(`The workflow uses ${ACTION_FOLDER}, and the Action is not there. Run \`court init\`.`);
  }
  const upgrade = "It may refuse a config key or ignore an input that is valid here. `court init` upgrades it.";
  switch (state.kind) {
    case "current":
      return `${ACTION_FOLDER} holds this Court, ${VERSION}`;
    case "older":
      return { warning: `${ACTION_FOLDER} holds Court ${state.version}, and this is ${VERSION}. ${upgrade}` };
    case "other_build":
      return { warning: `${ACTION_FOLDER} holds an edited or different build of Court ${VERSION}. ${upgrade}` };
    case "newer":
      return {
        warning: `${ACTION_FOLDER} holds Court ${state.version}, and this is only ${VERSION}. Upgrade your own Court, and check again.`,
      };
    default:
      return { warning: `\`court init\` did not write ${ACTION_FOLDER}, so its version is unknown.` };
  }
}
