import { join } from "node:path";
import { SetupError } from "../../env/failure.ts";
import { print, tell } from "../../env/output.ts";
import type { Confirm } from "../terminal/prompt.ts";
import { placeCopy } from "./action-copy.ts";
import { configIn } from "./checkout-checks.ts";
import { readText } from "./files.ts";
import { askModel, requireModelName } from "./model-choice.ts";
import { ACTIONLINT_NOTE, nextSteps } from "./next-steps.ts";
import { packageInstalls } from "./package-installs.ts";
import { ACTION_PLACEHOLDER, courtSteps, hasRuns, modelOf, parseWorkflow } from "./read-workflow.ts";
import { chooseRecordsFolder, placeConfig, placeForm, placeWorkflow } from "./repo-files.ts";
import { WORKFLOW_PATH, type WorkflowChoices, workflowText } from "./workflow.ts";

export interface RepoOptions {
  workflow: boolean;
  action?: string;
  model?: string;
  records?: boolean;
  /** Undefined leaves runs as the workflow has them. */
  run?: boolean;
  force?: boolean;
}

const ACTION = /^(?:[\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/;
const NO_PACKAGES =
  "Court found no Node or Python packages to install for runs. If there are others, add a step before Court's.";

function requireValid({ workflow, action, model, run }: RepoOptions): void {
  if (action !== undefined && !ACTION.test(action)) {
    throw new SetupError("--action is not valid. Give the repo that holds Court and a tag, such as acme/court@v1.");
  }
  if (model !== undefined) requireModelName(model);
  if (!workflow && (model || run)) {
    throw new SetupError(`${run ? "--run" : "--model"} changes only the workflow. Leave it out, or --no-workflow.`);
  }
}

/** An upgrade keeps the model and the runs that the present workflow has. */
async function chooseWorkflow(root: string, { action, model, run }: RepoOptions): Promise<WorkflowChoices> {
  const text = readText(join(root, WORKFLOW_PATH));
  const workflow = parseWorkflow(text ?? "");
  const steps = workflow instanceof SetupError ? [] : courtSteps(workflow);
  const hosted = steps.find(({ uses }) => uses.includes("@") && uses !== ACTION_PLACEHOLDER)?.uses;
  if (hosted && !action)
    tell(`This moves the workflow to the repo's own copy of Court. --action ${hosted} keeps yours.`);
  return {
    action,
    model: model ?? (text === undefined ? await askModel() : steps.map(modelOf).find(Boolean)),
    run: (run ?? steps.some(hasRuns)) ? { installs: packageInstalls(root) } : undefined,
  };
}

/** Writes or upgrades what a repo needs for Court, and says what is left to do. */
export async function initRepo(root: string, options: RepoOptions, confirm: Confirm): Promise<void> {
  requireValid(options);
  const choices = options.workflow ? await chooseWorkflow(root, options) : undefined;
  const { decisionsPath } = (await configIn(root)).rules;
  const folder = decisionsPath ?? (options.records ? await chooseRecordsFolder(root) : undefined);
  const records = folder !== undefined;

  if (choices && !choices.action) print(await placeCopy(root, confirm));
  const isComplete = [
    !choices || (await placeWorkflow(root, workflowText({ ...choices, records }), confirm)),
    await placeConfig(root, { records: folder, force: options.force }, confirm),
  ].every(Boolean);
  await placeForm(root, await configIn(root), confirm);

  if (choices?.run?.installs.length === 0) print(`\n${NO_PACKAGES}`);
  if (choices) print(`\n${ACTIONLINT_NOTE}`);
  print(`\n${nextSteps({ hasWorkflow: options.workflow, model: choices?.model, records, needsEdits: !isComplete })}`);
}
