import { connectLocal } from "../../checkout/debates.ts";
import { holdHearing } from "../../checkout/hearing.ts";
import { entriesOf, urlOf } from "../../debate/state/debate.ts";
import { readEnvironment } from "../../env/environment.ts";
import { createLog } from "../../env/log.ts";
import type { LocalGitHub } from "../../local-github/server.ts";
import type { Sample } from "../../server/local.ts";
import { whyNoRuling } from "../ask/outcome.ts";
import { COMMITS, FILES } from "./repository.ts";
import { MATTER } from "./script.ts";
import { startScriptedModel } from "./scripted-model.ts";

/** Apart from the server, so that the scripted model is never offered to a real debate. */
async function play(github: LocalGitHub, fullName: string): Promise<string | undefined> {
  const repo = connectLocal(github, fullName);
  if ((await repo.issues.newest(1)).length > 0) return undefined;
  const model = await startScriptedModel();
  try {
    const { models } = readEnvironment({ COURT_MODEL: "scripted-sample", COURT_MODEL_URL: model.url });
    const debate = await holdHearing({ repo }, { matter: MATTER, models, log: createLog("warn") });
    const [ruling] = entriesOf(debate, "ruled");
    if (!ruling) throw new Error(`The sample failed, and --no-sample starts without it. ${whyNoRuling(debate)}`);
    return urlOf(debate, ruling);
  } finally {
    await model.close();
  }
}

export const SAMPLE: Sample = { repository: { files: FILES, commits: COMMITS }, play };
