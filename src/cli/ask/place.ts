import { type Borrowed, borrowDebates } from "../../checkout/debates.ts";
import type { Git } from "../../checkout/git.ts";
import { findOrigin } from "../../checkout/origin.ts";
import { ifReachable } from "../../checkout/origin-ports.ts";
import { variablesIn } from "../../checkout/variables.ts";
import type { HouseModels } from "../../clerk/repo/context.ts";
import { CONCLUDED_LABEL } from "../../clerk/repo/debate-index.ts";
import { type Environment, readEnvironment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { tell } from "../../env/output.ts";
import { preload } from "../../models/transport/ask-server.ts";
import { offerProblems, routeTo } from "../../models/transport/offer.ts";
import type { IssueThread } from "../../store/issue-thread.ts";
import { chooseModels } from "./choose-models.ts";

export interface PlaceOptions {
  model?: string[];
  run?: boolean;
}

type WithModels = Environment & { models: HouseModels };

export interface Opened {
  place: Borrowed;
  environment: WithModels;
}

async function environmentFor(checkout: Git, named: string[] | undefined): Promise<WithModels> {
  const chosen = named?.join(",") ?? (await variablesIn(checkout)).COURT_MODEL ?? (await chooseModels());
  const { models, ...environment } = readEnvironment(await variablesIn(checkout, chosen));
  if (!models) throw new SetupError("--model is empty. Name a model, such as cli/claude.");
  const [problem] = offerProblems(models.offer);
  if (problem) throw new SetupError(problem);
  // They load while git is at work.
  for (const route of models.offer.models.map((model) => routeTo(models.offer, model))) {
    if ("connect" in route) preload(route);
  }
  return { ...environment, models };
}

async function threadsOf(checkout: Git, numbers: number[]): Promise<IssueThread[]> {
  if (numbers.length === 0) return [];
  const { savedThreads } = await import("../debates/saved.ts");
  return savedThreads(checkout, (number) => numbers.includes(number));
}

/** The checkout's finished debates, and the models for a new one. `resumed` is a hearing that the caller will take back. */
export async function openPlace(checkout: Git, options: PlaceOptions, resumed?: number): Promise<Opened> {
  const runner = options.run ? await (await import("../../checkout/runs/runner.ts")).openRunner(checkout) : undefined;
  const [environment, found] = await Promise.all([
    environmentFor(checkout, options.model),
    findOrigin(checkout, process.env),
  ]);
  const origin = await ifReachable(found, tell);
  // Only finished debates are loaded: a clerk carries on any other that it reads.
  const place = borrowDebates(checkout, CONCLUDED_LABEL, environment.PORT, origin, runner);
  // What the others have spent counts against the daily caps all the same.
  const unloaded = place.leftOut.filter((number) => number !== resumed);
  for (const thread of await threadsOf(checkout, unloaded)) {
    environment.models.budget.chargeRecorded(place.repo.fullName, thread);
  }
  return { place, environment };
}
