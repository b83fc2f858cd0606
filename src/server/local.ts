import { randomUUID } from "node:crypto";
import { dirname } from "node:path";
import { checkoutRepo, type FirstCommits, storedRepo } from "../checkout/data-folder.ts";
import type { Git } from "../checkout/git.ts";
import { PageFiles } from "../checkout/page-files.ts";
import { checkoutPorts } from "../checkout/ports.ts";
import { CheckoutRecords } from "../checkout/records/records.ts";
import { openRunner } from "../checkout/runs/runner.ts";
import type { Environment } from "../env/environment.ts";
import { SetupError } from "../env/failure.ts";
import { type LocalGitHub, startLocalGitHub } from "../local-github/server.ts";
import { onPort, type Server, serveOn } from "./serve.ts";
import { WEBHOOK_PATH } from "./webhooks.ts";

/** What a newcomer finds in a repository that has never held an issue. */
export interface Sample {
  repository: FirstCommits;
  /** Runs before the server's own clerk starts. Returns the ruling's address, unless it was played before. */
  play(github: LocalGitHub, fullName: string): Promise<string | undefined>;
}

export interface LocalOptions {
  data?: string;
  checkout?: Git;
  /** Lets advocates run commands on a copy of the checkout. */
  run?: boolean;
  sample?: Sample;
}

export interface LocalServer extends Server {
  dataFolder: string;
  sampleUrl: string | undefined;
}

/** The real App and bridge on the embedded GitHub. */
export function startLocal(given: Environment, { data, checkout, run, sample }: LocalOptions): Promise<LocalServer> {
  return onPort(given, async (port) => {
    if (!port.loopback) {
      throw new SetupError(
        "`court local` has no sign-in, so it listens on loopback only. Unset HOST, or use `court serve`.",
      );
    }
    const runner = run && checkout ? await openRunner(checkout) : undefined;
    const { fullName, dataFile, seed } = checkout
      ? checkoutRepo(checkout.folder, data)
      : storedRepo(data, sample?.repository);
    const repos = [{ ...seed, checkout: checkout && new PageFiles(checkout) }];
    const github = await startLocalGitHub({ dataFile, repos, pageUrl: port.url, anyLogin: true });
    const environment: Environment = {
      ...given,
      GITHUB_API_URL: github.url,
      COURT_REPO: fullName,
      COURT_REGISTRATION: given.COURT_REGISTRATION ?? "open",
      COURT_LIMITS: given.COURT_LIMITS ?? "off",
    };
    const credentials = { appId: github.app.id, privateKey: github.app.privateKey, webhookSecret: randomUUID() };
    try {
      const sampleUrl = sample && (await sample.play(github, fullName));
      const server = await serveOn(port, environment, credentials, {
        page: github.page,
        ports: checkout && checkoutPorts(checkout, runner),
        records: checkout && new CheckoutRecords(checkout),
      });
      github.setWebhook({ url: `${port.url}${WEBHOOK_PATH}`, secret: credentials.webhookSecret });
      const stop = (): Promise<void> => server.stop().then(() => github.close());
      return { ...server, stop, dataFolder: dirname(dataFile), sampleUrl };
    } catch (error) {
      await github.close();
      throw error;
    }
  });
}
