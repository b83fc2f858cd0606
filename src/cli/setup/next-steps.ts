import { paragraphs } from "../../render/markup.ts";
import { agentFor, needsUrl } from "./model-choice.ts";
import { WORKFLOW_PATH } from "./workflow.ts";

export interface SetUp {
  hasWorkflow: boolean;
  model?: string;
  records: boolean;
  /** An edited file still lacks the lines that were shown. */
  needsEdits: boolean;
}

type Step = [what: string, ...commands: string[]];

export const ACTIONLINT_NOTE = `If you run actionlint, which does not know GitHub's \`queue\` yet, put this in .github/actionlint.yaml:

  paths:
    ${WORKFLOW_PATH}:
      ignore: ['unexpected key "queue" for "concurrency"']`;

const ALLOW_PULLS: Step = [
  "Let Actions open the pull requests of decision records. GitHub's one setting lets them approve pull requests too:",
  "gh api --method PUT 'repos/{owner}/{repo}/actions/permissions/workflow' -F can_approve_pull_request_reviews=true",
];
const PUSH: Step = [
  "Put these files on the default branch:",
  "git add :/.github",
  'git commit -m "Set up Court"',
  "git push",
];
const ASK: Step = [
  "Ask for a hearing. Comment /court debate on any issue or pull request, use the issue form, or run:",
  'gh issue create --title "YOUR QUESTION" --body "/court debate"',
];

function modelStep({ hasWorkflow, model }: SetUp): Step {
  if (!hasWorkflow) return ["Set COURT_MODEL and COURT_MODEL_KEY where `court serve` runs."];
  const setKey = `gh secret set ${agentFor(model)?.secret ?? "COURT_MODEL_KEY"}`;
  if (!model) {
    return [
      "Name a model, such as anthropic/MODEL or openai/MODEL, and give its key:",
      "gh variable set COURT_MODEL --body PROVIDER/MODEL",
      setKey,
    ];
  }
  if (!needsUrl(model)) return [`Give the key for ${model}:`, setKey];
  return [
    `${model} names no provider that Court knows, so give its server's address and key:`,
    "gh variable set COURT_MODEL_URL --body https://SERVER/v1",
    setKey,
  ];
}

export function nextSteps(setUp: SetUp): string {
  const steps: (Step | false)[] = [
    setUp.needsEdits && ["Add the lines that are shown above. `court doctor` checks the result."],
    modelStep(setUp),
    setUp.records && (setUp.hasWorkflow ? ALLOW_PULLS : ["Grant the App or the token contents: write."]),
    PUSH,
    ASK,
  ];
  const numbered = steps
    .filter((step) => step !== false)
    .map(([what, ...commands], index) => [`${index + 1}. ${what}`, ...commands].join("\n     "));
  return paragraphs("What is left to do:", ...numbered);
}
