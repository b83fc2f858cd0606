import { join } from "node:path";
import type { GitCheckout } from "../../local-github/checkout/checkout.ts";
import { gitLine } from "../../local-github/checkout/git.ts";
import { ENV_FILE, readEnvFile, type Variables, withoutBlanks } from "../env/variables.ts";

/** In the `.env` of another project, these are that project's. */
const NOT_COURTS = ["PORT", "HOST", "LOG_LEVEL", "GITHUB_API_URL"];

/** One that came with the clone is its author's, who must not choose which program starts or where a key is sent. */
function ownEnvFile(folder: string): Variables {
  return gitLine(folder, ["ls-files", "--", `:(icase)${ENV_FILE}`]) ? {} : readEnvFile(join(folder, ENV_FILE));
}

/** The process's variables, over those of `.env` here and at the top of the checkout. */
export function variablesIn({ root }: GitCheckout): Variables {
  const fromFiles = Object.entries({ ...ownEnvFile(root), ...ownEnvFile(process.cwd()) });
  const forCourt = fromFiles.filter(([name]) => !NOT_COURTS.includes(name));
  return { ...Object.fromEntries(forCourt), ...withoutBlanks(process.env) };
}
