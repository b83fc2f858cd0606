import { waitForTurn } from "../../bridge/client/wait.ts";
import { SetupError } from "../../env/failure.ts";
import { chosenKey, newestKeptKey } from "./kept-keys.ts";

export async function wait(id: string, url: string): Promise<string> {
  const key = chosenKey() ?? newestKeptKey(url);
  if (!key) throw new SetupError("COURT_KEY is not set. Set it to the key that register_agent gave you.");
  return JSON.stringify(await waitForTurn({ url, key, id }));
}
