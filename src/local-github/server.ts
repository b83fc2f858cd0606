import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { z } from "zod";
import { appPrivateKey, tokenFor } from "./credentials.ts";
import { Store } from "./data/store.ts";
import { APP } from "./model/accounts.ts";
import type { Hub } from "./model/hub.ts";
import { type LocalGitHubOptions, readOptions, type Webhook } from "./options.ts";
import { API_PATH, createApi } from "./rest/api.ts";
import { addRepo, createHub } from "./set-up.ts";
import { Handovers } from "./sharing/handovers.ts";
import { host } from "./sharing/sharing.ts";
import { Webhooks } from "./webhooks.ts";

export type { LocalGitHubOptions };

type Handler = (request: Request) => Promise<Response>;

export type LocalGitHub = {
  /** The base URL of the REST API. */
  url: string;
  app: { id: number; privateKey: string; slug: "court" };
  /** The token of a seeded user, of `github-actions[bot]`, or of `court[bot]` in the first installation. */
  tokenFor(login: string): string;
  setWebhook(webhook: Webhook | undefined): void;
  /** Whether a webhook is still on its way. */
  isDelivering(): boolean;
  /** The issue page, to be mounted at `pageUrl`. */
  page: Handler;
  /** The REST API without a socket. Address requests to `url`. */
  fetch: Handler;
  close(): Promise<void>;
};

export async function startLocalGitHub(input: LocalGitHubOptions = {}): Promise<LocalGitHub> {
  const options = readOptions(input);
  const store = new Store(options.dataFile);
  const onClose: (() => void)[] = [];
  const server = createServer({ keepAliveTimeout: 60_000 });
  const webhooks = new Webhooks();
  webhooks.target = options.webhook;
  const close = async (): Promise<void> => {
    webhooks.stop();
    store.close();
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    for (const finish of onClose.splice(0)) finish();
    await closed;
  };

  try {
    const url = await listen(server, options.port);
    const hub = createHub(store, options, url, (...event) => webhooks.send(...event));
    for (const { sharing, ...seed } of options.repos) {
      const scope = addRepo(hub, seed);
      if (sharing) onClose.push(host(scope, new Handovers(sharing)));
    }

    const rest = createApi(hub);
    const api: Handler = async (request) => rest.fetch(request);
    const page = lazyPage(hub);
    const both: Handler = (request) => (API_PATH.test(new URL(request.url).pathname) ? api : page)(request);
    server.on("request", getRequestListener(options.pageUrl ? api : both, { overrideGlobalObjects: false }));
    return {
      url,
      app: {
        ...APP,
        get privateKey(): string {
          return appPrivateKey();
        },
      },
      tokenFor: (login) => tokenFor(hub, login),
      setWebhook: (webhook) => {
        webhooks.target = webhook;
      },
      isDelivering: () => webhooks.isDelivering,
      page,
      fetch: api,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${z.object({ port: z.int() }).parse(server.address()).port}`;
}

/** The page's Markdown libraries are slow to load, so they wait for its first visitor. */
function lazyPage(hub: Hub): Handler {
  let page: Promise<Handler> | undefined;
  return async (request) => {
    page ??= import("./page/routes.ts").then(({ createPage }) => createPage(hub));
    return (await page)(request);
  };
}
