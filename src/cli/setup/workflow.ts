import { ACTION_FOLDER } from "./action-copy.ts";
import { agentFor } from "./model-choice.ts";

export const WORKFLOW_PATH = ".github/workflows/court.yml";
/** What a step `uses` to start the repo's own copy. */
export const OWN_COPY = `./${ACTION_FOLDER}`;
export const DEFAULT_BRANCH = "github.event.repository.default_branch";

export interface WorkflowChoices {
  /** The repo that holds Court and its tag or commit, or a folder of this repo. */
  action?: string;
  /** The Actions variable `COURT_MODEL` overrides it. */
  model?: string;
  /** Whether the job may push the branch of a decision record. */
  records?: boolean;
  /** Turns runs on. `installs` are the shell lines that install the repo's packages. */
  run?: { installs: string[] };
}

type Lines = (string | false | undefined)[];

const expression = (text: string): string => `\${{ ${text} }}`;

function asSteps(lines: Lines): string {
  return lines.flatMap((line) => (line ? `      ${line}` : [])).join("\n");
}

function checkout(extent?: string): Lines {
  return [
    "- uses: actions/checkout@v5",
    "  with:",
    `    ref: ${expression(DEFAULT_BRANCH)} # never a pull request's code`,
    "    persist-credentials: false",
    extent && `    ${extent}`,
  ];
}

/** A runner fetches another repo's Action by itself. Court reads the code through the API, so its own folder is enough. */
function checkoutOf(action: string): Lines {
  if (!action.startsWith("./")) return [];
  return checkout(action === OWN_COPY ? `sparse-checkout: ${ACTION_FOLDER}` : undefined);
}

function preparingRuns(installs: string[]): Lines {
  const installing = [
    "- name: Install packages, without their install scripts",
    "  continue-on-error: true # debates go on without them",
    "  run: |",
    ...installs.map((line) => `    ${line}`),
  ];
  return [
    ...checkout("fetch-depth: 0"),
    "- name: Set up the sandbox",
    "  run: |",
    "    sudo apt-get update && sudo apt-get install -y bubblewrap",
    "    sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0",
    ...(installs.length > 0 ? installing : []),
  ];
}

function courtSteps({ action = OWN_COPY, model, run }: WorkflowChoices): Lines {
  const agent = agentFor(model);
  const access = agent
    ? ["  env:", `    ${agent.secret}: ${expression(`secrets.${agent.secret}`)}`]
    : [
        `    model-url: ${expression("vars.COURT_MODEL_URL")}`,
        `    model-key: ${expression("secrets.COURT_MODEL_KEY")}`,
      ];
  return [
    agent && `- run: npm install -g ${agent.npmPackage}`,
    ...(run ? preparingRuns(run.installs) : checkoutOf(action)),
    `- uses: ${action}`,
    "  with:",
    run && "    run: true",
    `    model: ${expression(model ? `vars.COURT_MODEL || '${model}'` : "vars.COURT_MODEL")}`,
    ...access,
  ];
}

function remindSteps({ action = OWN_COPY }: WorkflowChoices): Lines {
  return [
    ...checkoutOf(action),
    `- uses: ${action}`,
    action === OWN_COPY &&
      `  if: hashFiles('${ACTION_FOLDER}/action.yml') != '' # not in the pull request that adds Court`,
  ];
}

/** The text of `.github/workflows/court.yml`. */
export function workflowText(choices: WorkflowChoices = {}): string {
  return `name: Court
on:
  issues:
    types: [opened, labeled, closed]
  issue_comment:
    types: [created]
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review]
  schedule:
    - cron: "17 */6 * * *" # deadlines, and events that GitHub dropped
  workflow_dispatch:
permissions: {}
jobs:
  court:
    if: >-
      (!github.event.issue && github.event_name != 'pull_request') ||
      contains(github.event.comment.body, '/court') ||
      contains(github.event.comment.body, '@court') ||
      contains(github.event.issue.labels.*.name, 'court:signoff') ||
      (contains(github.event.issue.labels.*.name, 'court') &&
      !contains(github.event.issue.labels.*.name, 'court:concluded')) ||
      (github.event_name == 'issues' &&
      (contains(github.event.issue.body, '/court') || contains(github.event.issue.body, '### Debate format')))
    runs-on: ubuntu-latest
    timeout-minutes: 60
    concurrency:
      group: court
      cancel-in-progress: false
      queue: max # a waiting run is not cancelled by the next
    permissions:
      contents: ${choices.records ? "write # for the branch of a decision record" : "read"}
      issues: write
      pull-requests: write
    steps:
${asSteps(courtSteps(choices))}
  remind: # tells a pull request of the decisions that it touches; it needs no model, and runs none of its code
    if: github.event_name == 'pull_request' && !github.event.pull_request.draft
    runs-on: ubuntu-latest
    timeout-minutes: 10
    continue-on-error: true # a reminder never blocks a merge
    concurrency:
      group: court-remind-${expression("github.event.pull_request.number")}
      cancel-in-progress: false
      queue: max
    permissions:
      contents: read
      issues: read
      pull-requests: write
    steps:
${asSteps(remindSteps(choices))}
`;
}
