import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { bridgeBase } from "../../bridge/client/address.ts";
import { skillText } from "../../bridge/views/skill.ts";
import { ISSUE_FORM } from "../../commands/form.ts";
import { CONFIG_PATHS } from "../../config/load.ts";
import { CONFIG_TEMPLATE } from "../../config/parse.ts";
import { SetupError } from "../../env/failure.ts";
import { print } from "../../env/output.ts";
import { loadVariables } from "../../env/variables.ts";
import { askTerminal, type Confirm, checkoutRoot, placeFile } from "./files.ts";
import { ACTION_PLACEHOLDER, WORKFLOW_PATH, workflowText } from "./workflow.ts";

export interface InitOptions {
  action?: string;
  workflow: boolean;
  app?: boolean;
  org?: string;
  skill?: string | true;
  url?: string;
  force?: boolean;
}

const FORM_PATH = ".github/ISSUE_TEMPLATE/debate.yml";
const ACTION = /^(?:[\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/;
const MODEL_EXAMPLE = "anthropic/MODEL or openai/MODEL";
const MODEL_IN_ACTION = `Give it to the workflow in the repo's Actions settings, or with:
  gh variable set COURT_MODEL --body PROVIDER/MODEL
  gh secret set COURT_MODEL_KEY`;
const MODEL_IN_SERVER = "Set COURT_MODEL and COURT_MODEL_KEY where `court serve` runs.";

async function initRepo(root: string, { action, workflow }: InitOptions, confirm: Confirm): Promise<void> {
  if (action !== undefined && !ACTION.test(action)) {
    throw new SetupError("--action is not valid. Give the repo that holds Court and a tag, such as acme/court@v1.");
  }
  // A new court.yml would hide an existing court.yaml.
  const configPath = CONFIG_PATHS.find((path) => existsSync(join(root, path))) ?? CONFIG_PATHS[0];
  if (workflow) print(await placeFile(join(root, WORKFLOW_PATH), workflowText(action), confirm));
  print(await placeFile(join(root, FORM_PATH), ISSUE_FORM, confirm));
  print(await placeFile(join(root, configPath), CONFIG_TEMPLATE, confirm));
  if (workflow && !action) {
    print(`\nCourt has no public home yet: the workflow cannot run while it says ${ACTION_PLACEHOLDER}.`);
    print("Push a copy of Court to GitHub, and put its name and a tag or commit there.");
  }
  print("\nCommit these to the default branch. Then open an issue with the Debate form, or comment /court open.");
  print(`\n/court debate needs a model, such as ${MODEL_EXAMPLE}. ${workflow ? MODEL_IN_ACTION : MODEL_IN_SERVER}`);
}

export async function init(options: InitOptions): Promise<void> {
  const { app, org, skill, force } = options;
  const confirm: Confirm = force ? async () => true : askTerminal;
  const root = checkoutRoot(process.cwd());
  if (!app && !skill) return initRepo(root, options, confirm);

  const variables = loadVariables();
  const given = options.url ?? variables.COURT_URL;
  const url = given && bridgeBase(given);
  if (skill) {
    const folder = skill === true ? join(root, ".claude/skills") : resolve(skill);
    print(await placeFile(join(folder, "court/SKILL.md"), skillText(url), confirm));
  }
  if (app) await (await import("./create-app.ts")).createApp({ url, org, variables, confirm });
}
