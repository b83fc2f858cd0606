import { SetupError } from "../env/failure.ts";

export async function chooseModels(): Promise<string> {
  throw new SetupError("No model is set. Give --model, or set COURT_MODEL.");
}
