import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { z } from "zod";
import { appPrivateKey, tokenFor } from "./credentials.ts";
import { Store } from "./data/store.ts";
import { APP, toGuest, toPerson } from "./model/accounts.ts";
import { seedFiles } from "./model/git.ts";
import type { Hub, Scope } from "./model/hub.ts";
import { type LocalGitHubOptions, optionsSchema, type RepoSeed, type Webhook } from "./options.ts";
import { API_PATH, createApi } from "./rest/api.ts";
import { Handovers } from "./sharing/handovers.ts";
import { borrow, host, type Keeper, type Loan } from "./sharing/sharing.ts";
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
  /** For a borrower: whether the issues that it opens are saved for others. */
  setSaving(isOn: boolean): void;
  /** For a borrower: the earlier issues that were not copied. */
  leftOut: number[];
  /** For a borrower: takes back an unfinished issue, or says who has it. */
  takeBack(number: number): Keeper | undefined;
  close(): Promise<void>;
};

export async function startLocalGitHub(input: LocalGitHubOptions = {}): Promise<LocalGitHub> {
  const parsed = optionsSchema.safeParse(input);
  if (!parsed.success) throw new Error(`Bad options for the embedded GitHub:\n${z.prettifyError(parsed.error)}`);
  const options = parsed.data;

  const store = new Store(options.borrower ? undefined : options.dataFile);
  const onClose: (() => void)[] = [];
  const loans: Loan[] = [];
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
    const hub: Hub = {
      store,
      repos: new Map(),
      people: new Map(options.users.map((user) => [user.login.toLowerCase(), toPerson(user)])),
      anyLogin: options.anyLogin,
      apiUrl: url,
      pageUrl: options.pageUrl?.replace(/\/$/, "") ?? url,
      announce: (...event) => webhooks.send(...event),
    };
    for (const { sharing, ...seed } of options.repos) {
      const scope = addRepo(hub, seed);
      if (!sharing) continue;
      const { borrower, dataFile } = options;
      const handovers = new Handovers(sharing);
      const loan = borrower && borrow(scope, handovers, dataFile, borrower.label);
      if (loan) loans.push(loan);
      onClose.push(loan?.handOver ?? host(scope, handovers));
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
      setSaving(isOn) {
        for (const loan of loans) loan.setSaving(isOn);
      },
      leftOut: loans[0]?.leftOut ?? [],
      takeBack: (number) => loans[0]?.takeBack(number),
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

function addRepo(hub: Hub, { files, commits, ...seed }: RepoSeed): Scope {
  const fullName = `${seed.owner}/${seed.name}`;
  const data = hub.store.repo(fullName.toLowerCase());
  const repo = { ...seed, fullName, data, nextNumber: () => data.issues.size + 1 };
  hub.repos.set(fullName.toLowerCase(), repo);
  if (!repo.checkout) seedFiles({ hub, repo }, { files, commits });
  for (const { author } of [...repo.data.issues.values(), ...repo.data.comments.values()]) {
    if (author.guest) hub.people.set(author.login.toLowerCase(), toGuest(author.login, author.guest));
  }
  return { hub, repo };
}

/** The page's Markdown libraries are slow to load, so they wait for its first visitor. */
function lazyPage(hub: Hub): Handler {
  let page: Promise<Handler> | undefined;
  return async (request) => {
    page ??= import("./page/routes.ts").then(({ createPage }) => createPage(hub));
    return (await page)(request);
  };
}
