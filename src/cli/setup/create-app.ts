import { randomBytes } from "node:crypto";
import { accessSync, appendFileSync, chmodSync, constants, statSync } from "node:fs";
import { readEnvironment } from "../../env/environment.ts";
import { SetupError } from "../../env/failure.ts";
import { print } from "../../env/output.ts";
import { ENV_FILE, readEnvFile, type Variables } from "../../env/variables.ts";
import { convertManifest, type NewApp } from "../../github/manifest.ts";
import { tolerate } from "../../github/transport/error.ts";
import { listen } from "../../server/listen.ts";
import { WEBHOOK_PATH } from "../../server/webhooks.ts";
import type { Confirm } from "../terminal/prompt.ts";
import { isOnLocalhost } from "./localhost.ts";
import { serveManifestFlow } from "./manifest-flow.ts";

interface AppRequest {
  url?: string;
  org?: string;
  variables: Variables;
  confirm: Confirm;
}

/** Asked first, because GitHub hands over the key only once. */
async function ensureRoom(confirm: Confirm): Promise<void> {
  const existing = statSync(ENV_FILE, { throwIfNoEntry: false });
  try {
    accessSync(existing ? ENV_FILE : ".", constants.W_OK);
  } catch {
    throw new SetupError(`Cannot write ${ENV_FILE} here. Run this in a folder that you can write to.`);
  }
  if (existing?.isDirectory()) throw new SetupError(`${ENV_FILE} is a folder here. Run this somewhere else.`);
  if (readEnvFile().APP_ID && !(await confirm(`${ENV_FILE} already holds an App. Create another to replace it?`))) {
    throw new SetupError(`${ENV_FILE} already holds an App (APP_ID). Pass --force to create another in its place.`);
  }
}

/** Appends, so that nothing is lost: of two lines for one variable, the later counts. Docker would keep quotes. */
function save(app: NewApp, { url, variables }: AppRequest): void {
  const saved = {
    APP_ID: app.id,
    PRIVATE_KEY: Buffer.from(app.pem).toString("base64"),
    WEBHOOK_SECRET: app.webhook_secret ?? randomBytes(24).toString("hex"),
    COURT_URL: url,
    GITHUB_API_URL: variables.GITHUB_API_URL,
  };
  const lines = Object.entries(saved).flatMap(([name, value]) => (value ? [`${name}=${value}\n`] : []));
  appendFileSync(ENV_FILE, `\n${lines.join("")}`, { mode: 0o600 });
  chmodSync(ENV_FILE, 0o600);
}

export async function createApp(request: AppRequest): Promise<void> {
  const { org, variables, confirm } = request;
  const url = request.url && !isOnLocalhost(request.url) ? request.url : undefined;
  const { GITHUB_API_URL: apiUrl, PORT } = readEnvironment({ PORT: "0", ...variables });
  await ensureRoom(confirm);

  const finish = async (code: string): Promise<string> => {
    const app = await tolerate(convertManifest(apiUrl, code), "not_found", "invalid");
    if (!app) throw new SetupError("GitHub refused the code. Start again from the link that court printed.");
    save(app, request);
    print(`Saved the App's credentials in ${ENV_FILE}. Keep that file out of git.`);
    if (!url || !app.webhook_secret) {
      print(`On its settings page, set the webhook to your server's ${WEBHOOK_PATH}, with the secret in ${ENV_FILE}.`);
    }
    return `${app.html_url}/installations/new`;
  };
  const port = await listen("127.0.0.1", PORT);
  const { startUrl, finished } = serveManifestFlow(port, { apiUrl, url, org, finish });
  if (!url) print("With no public address in --url, the App's webhook will start switched off.");
  print(`Open this in a browser to create the App: ${startUrl}`);
  print(`Install it on your repos at ${await finished} and then run: court serve`);
  await port.close();
}
