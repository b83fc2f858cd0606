import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load, YAMLException } from "js-yaml";
import { z } from "zod";
import type { Files } from "../../config/load.ts";
import { SetupError } from "../../env/failure.ts";
import { decodeText } from "../../text/decode.ts";
import type { Finding } from "./checks.ts";
import { ACTION_PLACEHOLDER, WORKFLOW_PATH } from "./workflow.ts";

const Job = z.object({
  concurrency: z.object({ queue: z.string().optional() }).optional().catch(undefined),
  steps: z.array(z.object({ uses: z.string().optional() })).default([]),
});
const Workflow = z.object({
  on: z.looseObject({ schedule: z.array(z.object({ cron: z.string() })).default([]) }).catch({ schedule: [] }),
  jobs: z.record(z.string(), Job),
});

const EVERY_HOUR = /^\S+ +\* /;

export function filesIn(root: string): Files {
  return {
    readFile: async (path) => (existsSync(join(root, path)) ? { bytes: readFileSync(join(root, path)) } : undefined),
  };
}

function readWorkflow(root: string): z.infer<typeof Workflow> {
  try {
    return Workflow.parse(load(decodeText(readFileSync(join(root, WORKFLOW_PATH)))));
  } catch (error) {
    if (!(error instanceof YAMLException || error instanceof z.ZodError)) throw error;
    const where = error instanceof YAMLException && error.mark ? ` (line ${error.mark.line + 1})` : "";
    throw new SetupError(
      `${WORKFLOW_PATH} is not a workflow${where}. Correct it, or write it again with \`court init\`.`,
    );
  }
}

export function checkWorkflow(root: string): Finding {
  const { on, jobs } = readWorkflow(root);
  if (Object.values(jobs).some(({ steps }) => steps.some(({ uses }) => uses === ACTION_PLACEHOLDER))) {
    throw new SetupError(
      `${WORKFLOW_PATH} still says ${ACTION_PLACEHOLDER}. Push a copy of Court to GitHub, and put its name and a tag there.`,
    );
  }
  const drawbacks = [
    on.schedule.length === 0 && "With no schedule, deadlines wait for the next comment.",
    on.schedule.some(({ cron }) => EVERY_HOUR.test(cron)) &&
      "Its schedule costs a private repo 720 minutes a month or more.",
    !("pull_request" in on) && "Without the event pull_request, no pull request is reminded of a decision.",
    Object.values(jobs).some(({ concurrency }) => concurrency && concurrency.queue !== "max") &&
      "Without `queue: max`, commenters are told of cancelled runs.",
  ].filter(Boolean);
  if (drawbacks.length === 0) return `${WORKFLOW_PATH} is ready. It runs once it is on the default branch`;
  return { warning: `${drawbacks.join(" ")} \`court init\` writes the current workflow.` };
}
