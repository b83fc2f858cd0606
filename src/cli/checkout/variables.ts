import { join } from "node:path";
import { ENV_FILE, readEnvFile, type Variables, withoutBlanks } from "../../env/variables.ts";
import type { GitCheckout } from "../../local-github/checkout/checkout.ts";
import { gitLine } from "../../local-github/checkout/git.ts";
import { programNamed } from "../../models/programs/table.ts";

/** In the `.env` of another project, these are that project's. */
const NOT_COURTS = ["PORT", "HOST", "LOG_LEVEL", "GITHUB_API_URL"];

/** One that came with the clone is its author's, who must not choose which program starts or where a key is sent. */
function ownEnvFile(folder: string): Variables {
  return gitLine(folder, ["ls-files", "--", `:(icase)${ENV_FILE}`]) ? {} : readEnvFile(join(folder, ENV_FILE));
}

/** The process's variables, over those of `.env` here and at the top of the checkout. `models` replaces COURT_MODEL. */
export function variablesIn({ root }: GitCheckout, models?: string): Variables {
  const own = { ...withoutBlanks(process.env), ...(models !== undefined && { COURT_MODEL: models }) };
  const fromFiles = { ...ownEnvFile(root), ...ownEnvFile(process.cwd()) };
  // A coding agent would spend the project's API key in place of the user's plan.
  const named = (own.COURT_MODEL ?? fromFiles.COURT_MODEL ?? "").split(",");
  const needsKeys = named.some((model) => !programNamed(model.trim()));
  const isForCourt = (name: string): boolean => name.startsWith("COURT_") || (needsKeys && !NOT_COURTS.includes(name));
  return { ...Object.fromEntries(Object.entries(fromFiles).filter(([name]) => isForCourt(name))), ...own };
}
