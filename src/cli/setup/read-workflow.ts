import { load, YAMLException } from "js-yaml";
import { z } from "zod";
import { SetupError } from "../../env/failure.ts";
import { isModelName } from "./model-choice.ts";
import { WORKFLOW_PATH } from "./workflow.ts";

/** What release 75afa44 wrote where it was given no Action. */
export const ACTION_PLACEHOLDER = "OWNER/REPO@REF";

const Permissions = z.union([z.string(), z.record(z.string(), z.string())]).nullish();
const Step = z.object({
  uses: z.string().default(""),
  run: z.coerce.string().default(""),
  with: z.record(z.string(), z.coerce.string()).catch({}),
});
const Job = z.object({
  concurrency: z.object({ queue: z.string().optional() }).optional().catch(undefined),
  permissions: Permissions,
  steps: z.array(Step).default([]),
});
const Workflow = z.object({
  on: z.looseObject({ schedule: z.array(z.object({ cron: z.string() })).default([]) }).catch({ schedule: [] }),
  permissions: Permissions,
  jobs: z.record(z.string(), Job),
});
export type Workflow = z.infer<typeof Workflow>;
type Step = z.infer<typeof Step>;

/** A step that starts Court, with its job and the steps before it. */
export interface CourtStep extends Step {
  job: string;
  before: Step[];
}

export function parseWorkflow(text: string): Workflow | SetupError {
  try {
    return Workflow.parse(load(text));
  } catch (error) {
    if (!(error instanceof YAMLException || error instanceof z.ZodError)) throw error;
    const where = error instanceof YAMLException && error.mark ? ` (line ${error.mark.line + 1})` : "";
    return new SetupError(
      `${WORKFLOW_PATH} is not a workflow${where}. Correct it, or write it again with \`court init\`.`,
    );
  }
}

/** A hosted copy can have any name, so a step also counts if it is given a model. */
export function courtSteps({ jobs }: Workflow): CourtStep[] {
  const isCourt = (step: Step): boolean => /court/i.test(step.uses) || "model" in step.with;
  return Object.entries(jobs).flatMap(([job, { steps }]) =>
    steps.flatMap((step, index) => (isCourt(step) ? { ...step, job, before: steps.slice(0, index) } : [])),
  );
}

export function hasRuns(step: CourtStep): boolean {
  return step.with.run?.toLowerCase() === "true";
}

/** The model that a step names itself, outright or after the variable. */
export function modelOf({ with: { model = "" } }: CourtStep): string | undefined {
  const named = /\|\| '(.*)'/.exec(model)?.[1] ?? model;
  return isModelName(named) ? named : undefined;
}
