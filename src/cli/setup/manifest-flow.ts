import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { html } from "hono/html";
import { load } from "js-yaml";
import { z } from "zod";
import { describeFailure } from "../../env/failure.ts";
import { packageFile } from "../../env/package-file.ts";
import { siteOf } from "../../github/manifest.ts";
import type { Port } from "../../server/listen.ts";
import { WEBHOOK_PATH } from "../../server/webhooks.ts";

export interface Flow {
  apiUrl: string;
  /** The server's address, if GitHub can reach it. Without one, the App's webhook starts switched off. */
  url?: string;
  org?: string;
  /** Turns GitHub's code into saved credentials. Returns the address where the App is installed. */
  finish(code: string): Promise<string>;
}

/** GitHub wants an address even for a webhook that is off. */
const NO_ADDRESS = "https://example.com";

function manifestFor({ apiUrl, url }: Flow, redirectUrl: string): object {
  const file = z.looseObject({}).parse(load(readFileSync(packageFile("app.yml"), "utf8")));
  return {
    public: false,
    url: url ?? siteOf(apiUrl),
    ...file,
    hook_attributes: { url: `${url ?? NO_ADDRESS}${WEBHOOK_PATH}`, active: url !== undefined },
    redirect_url: redirectUrl,
  };
}

/** Serves the browser's side of GitHub's manifest flow. `state` keeps other pages from starting or finishing it. */
export function serveManifestFlow(port: Port, flow: Flow): { startUrl: string; finished: Promise<string> } {
  const state = randomUUID();
  const owner = flow.org ? `/organizations/${encodeURIComponent(flow.org)}` : "";
  const action = `${siteOf(flow.apiUrl)}${owner}/settings/apps/new?state=${state}`;
  const manifest = JSON.stringify(manifestFor(flow, `${port.url}/created`));
  const pages = new Hono()
    .use(async (c, next) => (c.req.query("state") === state ? next() : c.text("Use the link that court printed.", 403)))
    .get("/", (c) =>
      c.html(html`<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Create Court's App</title>
<h1>Create Court's App</h1>
<p>GitHub will ask for a name that no other App has, and then send you back here.</p>
<form method="post" action="${action}">
<input type="hidden" name="manifest" value="${manifest}">
<button>Continue on GitHub</button>
</form></html>`),
    );
  const finished = new Promise<string>((resolve) => {
    pages.get("/created", async (c) => {
      const code = c.req.query("code");
      if (!code) return c.text("GitHub sent no code. Start again from the link that court printed.", 400);
      try {
        const installUrl = await flow.finish(code);
        resolve(installUrl);
        return c.redirect(installUrl);
      } catch (error) {
        // The App exists by now, and its code is good for an hour, so the flow stays open.
        return c.text(`${describeFailure(error)}\nReload this page to try again.`, 502);
      }
    });
  });
  port.handle(getRequestListener(pages.fetch, { overrideGlobalObjects: false }));
  return { startUrl: `${port.url}/?state=${state}`, finished };
}
