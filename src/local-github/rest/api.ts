import { Hono } from "hono";
import { authenticate } from "../credentials.ts";
import { hasCode } from "../error-code.ts";
import { localOnly } from "../local-only.ts";
import type { Hub } from "../model/hub.ts";
import { Refusal } from "../model/refusal.ts";
import type { Schema } from "../shapes/common.ts";
import { accountRoutes } from "./accounts.ts";
import { commentRoutes } from "./comments.ts";
import { gitRoutes } from "./git.ts";
import { historyRoutes } from "./history.ts";
import { issueRoutes } from "./issues.ts";
import { labelRoutes } from "./labels.ts";
import { etags, Meter, rateHeaders } from "./metering.ts";
import { objectRoutes } from "./objects.ts";
import { pullRoutes } from "./pulls.ts";
import type { Rest } from "./request.ts";
import { searchRoutes } from "./search.ts";

/** The first path segments that belong to the API when the page shares its port. */
export const API_PATH = /^\/(app|installation|user|users|rate_limit|repos|search|graphql|codeload)(\/|$)/;

const APP_PATH = /^\/(app(\/.*)?|rate_limit|repos\/[^/]+\/[^/]+\/installation)$/;

function statusOf(error: Error): 500 | 507 {
  return hasCode(error, "ENOSPC") || hasCode(error, "EDQUOT") ? 507 : 500;
}

export function createApi(hub: Hub): Hono<Rest> {
  const meter = new Meter();
  return (
    new Hono<Rest>()
      .use(localOnly(hub))
      .use(async (c, next) => {
        await next();
        // Court sets its clock by this, so it comes from the clock that dates the comments.
        c.res.headers.set("date", new Date(Date.now()).toUTCString());
      })
      .use(async (c, next) => {
        const caller = authenticate(hub, c.req.header("authorization"));
        // An App's JWT is good only for the App's own routes.
        if (caller.kind === "app" && !APP_PATH.test(c.req.path)) throw new Refusal(401, "Bad credentials");
        c.set("hub", hub);
        c.set("caller", caller);
        c.set("body", c.req.method === "GET" ? "" : await c.req.text());
        await next();
      })
      .use(rateHeaders(meter), etags)
      .get("/rate_limit", (c) => {
        const rate = meter.charge(c.var.caller, 0);
        const search = { limit: 30, used: 0, remaining: 30, reset: rate.reset };
        return c.json({ resources: { core: rate, search }, rate } satisfies Schema["rate-limit-overview"]);
      })
      .route("/", accountRoutes)
      // Before the issue routes, which would take "comments" for an issue's number.
      .route("/", commentRoutes)
      .route("/", issueRoutes)
      .route("/", labelRoutes)
      // Before the git routes, which would take "SHA/pulls" for a branch.
      .route("/", historyRoutes)
      .route("/", searchRoutes)
      .route("/", gitRoutes)
      .route("/", objectRoutes)
      .route("/", pullRoutes)
      .notFound((c) => c.json({ message: "Not Found", status: "404" }, 404))
      .onError((error, c) => {
        const { status, details } = error instanceof Refusal ? error : { status: statusOf(error), details: undefined };
        return c.json({ message: error.message, errors: details, status: String(status) }, status);
      })
  );
}
