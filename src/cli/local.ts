import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { hostPrompt } from "../bridge/skill.ts";
import { startLocalGitHub } from "../local-github/server.ts";
import { WEBHOOK_PATH } from "../webhooks/app.ts";
import type { Environment } from "./environment.ts";
import { SetupError } from "./failure.ts";
import { playSample, sampleIsDue } from "./sample.ts";
import { onPort, type Server, serveOn } from "./serve.ts";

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

export async function welcome(server: Server, options: LocalOptions, print: (text: string) => void): Promise<void> {
  print(`Court is running on an embedded GitHub, with its data in ${options.data}

Read and comment:   ${server.url}/
Connect an agent:   claude mcp add --transport http court ${server.url}/mcp

Then give it this prompt:

${hostPrompt()}
`);
  const [court] = server.courts();
  if (court && options.sample && (await sampleIsDue(court))) {
    print(`The sample debate (scripted) has reached its verdict: ${await playSample(server.url, court)}`);
  }
}
