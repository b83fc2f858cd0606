import { join } from "node:path";
import { setUpNetwork } from "../env/network.ts";
import { ENV_FILE, readEnvFile, type Variables, withoutBlanks } from "../env/variables.ts";
import { programNamed } from "../models/programs/table.ts";
import { Git } from "./git.ts";

/** In the `.env` of another project, these are that project's. */
const NOT_COURTS = ["PORT", "HOST", "LOG_LEVEL", "GITHUB_API_URL"];

/** A tracked `.env` is ignored: the repository's author must not choose which program starts or where a key is sent. */
async function ownEnvFile(folder: string): Promise<Variables> {
  const variables = readEnvFile(join(folder, ENV_FILE));
  if (Object.keys(variables).length === 0) return {};
  const tracked = await new Git(folder).output(["ls-files", "--", `:(icase)${ENV_FILE}`]);
  return tracked.length > 0 ? {} : variables;
}

/**
 * The process's variables, over those of `.env` here and at the top of the checkout. `models` replaces COURT_MODEL.
 * A proxy that they name is used from here on.
 */
export async function variablesIn({ folder }: Git, models?: string): Promise<Variables> {
  const own = { ...withoutBlanks(process.env), ...(models !== undefined && { COURT_MODEL: models }) };
  const fromFiles = { ...(await ownEnvFile(folder)), ...(await ownEnvFile(process.cwd())) };
  // A coding agent would spend the project's API key in place of the user's plan.
  const named = (own.COURT_MODEL ?? fromFiles.COURT_MODEL ?? "").split(",");
  const needsKeys = named.some((model) => !programNamed(model.trim()));
  const isForCourt = (name: string): boolean => name.startsWith("COURT_") || (needsKeys && !NOT_COURTS.includes(name));
  const variables = { ...Object.fromEntries(Object.entries(fromFiles).filter(([name]) => isForCourt(name))), ...own };
  await setUpNetwork(variables);
  return variables;
}
