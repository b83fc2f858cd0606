import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Environment } from "../cli/env/environment.ts";
import { SetupError } from "../cli/env/failure.ts";
import { startLocalGitHub } from "../local-github/server.ts";
import { onPort, type Server, serveOn } from "./serve.ts";
import { WEBHOOK_PATH } from "./webhooks.ts";

const REPO = "local/debates";

export interface LocalOptions {
  data: string;
  sample: boolean;
}

/** The real App and bridge on the embedded GitHub. */
export function startLocal(given: Environment, { data }: LocalOptions): Promise<Server> {
  return onPort(given, async (port) => {
    if (!port.loopback) {
      throw new SetupError(
        "`court local` has no sign-in, so it listens on loopback only. Unset HOST, or use `court serve`.",
      );
    }
    await mkdir(data, { recursive: true }).catch(() => {
      throw new SetupError(`Cannot keep data in ${data}. Give --data a folder that you can write to.`);
    });
    const webhookSecret = randomUUID();
    const github = await startLocalGitHub({ dataFile: join(data, "github.jsonl"), pageUrl: port.url });
    const environment: Environment = {
      ...given,
      GITHUB_API_URL: github.url,
      COURT_REPO: REPO,
      COURT_REGISTRATION: given.COURT_REGISTRATION ?? "open",
      COURT_LIMITS: given.COURT_LIMITS ?? "off",
    };
    const credentials = { appId: github.app.id, privateKey: github.app.privateKey, webhookSecret };
    const server = await serveOn(port, environment, credentials, github.page).catch(async (error: unknown) => {
      await github.close();
      throw error;
    });
    github.setWebhook({ url: `${port.url}${WEBHOOK_PATH}`, secret: webhookSecret });
    return { ...server, stop: () => server.stop().then(() => github.close()) };
  });
}
