import { join, resolve } from "node:path";
import { bridgeBase } from "../../bridge/client/address.ts";
import { skillText } from "../../bridge/views/skill.ts";
import { print } from "../../env/output.ts";
import { loadVariables } from "../../env/variables.ts";
import { askTerminal, type Confirm } from "../terminal/prompt.ts";
import { CHECKOUT_SKILL } from "./checkout-skill.ts";
import { checkoutRoot, placeFile } from "./files.ts";
import { initRepo, type RepoOptions } from "./init-repo.ts";

export interface InitOptions extends RepoOptions {
  app?: boolean;
  org?: string;
  skill?: string | true;
  url?: string;
}

export async function init(options: InitOptions): Promise<void> {
  const { app, org, skill, force } = options;
  const confirm: Confirm = force ? async () => true : askTerminal;
  const root = checkoutRoot(process.cwd());
  if (!app && !skill) return initRepo(root, options, confirm);

  const variables = loadVariables();
  const given = options.url ?? variables.COURT_URL;
  const url = given && bridgeBase(given);
  if (skill) {
    const folder = skill === true ? join(root, ".claude/skills") : resolve(skill);
    print(await placeFile(join(folder, "court/SKILL.md"), url ? skillText(url) : CHECKOUT_SKILL, confirm));
  }
  if (app) await (await import("./create-app.ts")).createApp({ url, org, variables, confirm });
}
