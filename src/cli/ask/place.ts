import { type Borrowed, borrowDebates } from "../../checkout/debates.ts";
import type { Git } from "../../checkout/git.ts";
import { findOrigin } from "../../checkout/origin.ts";
import { ifReachable } from "../../checkout/origin-ports.ts";
import { openRunner } from "../../checkout/runs/runner.ts";
import { variablesIn } from "../../checkout/variables.ts";
import type { HouseModels } from "../../clerk/repo/context.ts";
import { CONCLUDED_LABEL } from "../../clerk/repo/debate-index.ts";
import { type Environment, readEnvironment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { tell } from "../../env/output.ts";
import { offerProblems } from "../../models/transport/offer.ts";
import { savedThreads } from "../debates/saved.ts";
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
  return { ...environment, models };
}

/** The checkout's finished debates, and the models for a new one. `resumed` is a hearing that the caller will take back. */
export async function openPlace(checkout: Git, options: PlaceOptions, resumed?: number): Promise<Opened> {
  const runner = options.run ? await openRunner(checkout) : undefined;
  const [environment, found] = await Promise.all([
    environmentFor(checkout, options.model),
    findOrigin(checkout, process.env),
  ]);
  const origin = await ifReachable(found, tell);
  // Only finished debates are loaded: a clerk carries on any other that it reads.
  const place = await borrowDebates(checkout, CONCLUDED_LABEL, environment.PORT, origin, runner);
  // What the others have spent counts against the daily caps all the same.
  const unloaded = place.leftOut.filter((number) => number !== resumed);
  const threads = unloaded.length > 0 ? await savedThreads(checkout, (number) => unloaded.includes(number)) : [];
  for (const thread of threads) environment.models.budget.chargeRecorded(place.repo.fullName, thread);
  return { place, environment };
}
