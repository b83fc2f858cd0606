import { randomUUID } from "node:crypto";
import { type Context, Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { html } from "hono/html";
import { secureHeaders } from "hono/secure-headers";
import { z } from "zod";
import type { Comment, Issue } from "../data/rows.ts";
import { localOnly } from "../local-only.ts";
import { getRepo } from "../model/access.ts";
import { getComment } from "../model/comments.ts";
import { findCommit, readFile } from "../model/git.ts";
import type { Act, Hub, Scope } from "../model/hub.ts";
import { getIssue } from "../model/issues.ts";
import { found, Refusal, validate } from "../model/refusal.ts";
import { commitView } from "./commit-view.ts";
import { fileView } from "./file-view.ts";
import { addressOf, deleteView, editView, newIssueView } from "./form-views.ts";
import { type Form, formSchema, Question, submitEdit, submitIssue, submitReply } from "./forms.ts";
import { issueView } from "./issue-view.ts";
import { listView } from "./list-view.ts";
import { type Draft, layout, type View } from "./parts.ts";
import { actAs } from "./people.ts";
import { staticRoutes } from "./static.ts";

const USER_COOKIE = "court_as";
const ISSUE_PATHS = ["/:owner/:repo/issues/:number", "/:owner/:repo/pull/:number"];
const CHANGE_PATHS = [
  "/:owner/:repo/issues/:number/edit",
  "/:owner/:repo/issues/comments/:id/edit",
  "/:owner/:repo/issues/comments/:id/delete",
];

const listQuery = z.object({
  state: z.enum(["all", "open", "closed"]).catch("all"),
  page: z.coerce.number().int().positive().catch(1),
  q: z.string().trim().catch(""),
});

const guardHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    // Label colours and Mermaid need inline styles. The sanitiser lets none through from a comment.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", "data:"],
    connectSrc: ["'self'"],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // Under "no-referrer", a browser would post our own forms with `Origin: null`.
  referrerPolicy: "same-origin",
  strictTransportSecurity: false,
});

type Page = { Variables: { hub: Hub; revision: string } };
type PageContext = Context<Page>;

export function createPage(hub: Hub): (request: Request) => Promise<Response> {
  const run = randomUUID();
  const app = new Hono<Page>()
    .use(guardHeaders, localOnly(hub))
    .use(async (c, next) => {
      c.set("hub", hub);
      c.set("revision", `${run}.${hub.store.revision}`);
      if (c.req.header("x-revision") === c.var.revision) return c.body(null, 204);
      return next();
    })
    .route("/", staticRoutes)
    .get("/", (c) => show(c, listView(hub, undefined, listQuery.parse(c.req.query()))))
    .on("GET", ["/:owner/:repo", "/:owner/:repo/issues"], (c) =>
      show(c, listView(hub, scopeOf(c).repo, listQuery.parse(c.req.query()))),
    )
    .get("/:owner/:repo/issues/new", (c) => {
      const { title = "", body = "", labels = "" } = c.req.query();
      const draft = { ...blankDraft(c), title, body, debate: labels.split(",").includes("court") };
      return c.html(layout(newIssueView(scopeOf(c), draft)));
    })
    .post("/:owner/:repo/issues/new", (c) =>
      submit(c, newIssueView, (act, form) => `/${act.repo.fullName}/issues/${submitIssue(act, form).number}`),
    )
    .on("GET", ISSUE_PATHS, (c) => show(c, thread(c, blankDraft(c))))
    .get("/:owner/:repo/pull/:number/files", (c) => c.redirect(c.req.path.replace(/\/files$/, "")))
    .on("POST", ISSUE_PATHS, (c) =>
      submit(
        c,
        (_, draft) => thread(c, draft),
        (act, form) => `${c.req.path}#${submitReply(act, c.req.param("number") ?? "", form)}`,
      ),
    )
    .on("GET", CHANGE_PATHS, (c) => {
      const post = postOf(c);
      const title = post.kind === "issue" ? post.title : "";
      return c.html(layout(change(c, { ...blankDraft(c), title, body: post.body ?? "" })));
    })
    .on("POST", CHANGE_PATHS, (c) =>
      submit(
        c,
        (_, draft) => change(c, draft),
        (act, form) => {
          const post = postOf(c);
          submitEdit(act, post, form);
          return addressOf(act.repo, post);
        },
      ),
    )
    .on("GET", ["/:owner/:repo/blob/:location{.+}", "/:owner/:repo/tree/:location{.+}"], (c) =>
      c.html(layout(fileView(scopeOf(c).repo, c.req.param("location") ?? "", c.req.query("plain") === "1"))),
    )
    .get("/:owner/:repo/commit/:sha", (c) => c.html(layout(commitView(scopeOf(c).repo, c.req.param("sha")))))
    .get("/:owner/:repo/raw/:ref/:path{.+}", (c) => {
      const { repo } = scopeOf(c);
      const { content } = found(readFile(repo, found(findCommit(repo, c.req.param("ref"))), c.req.param("path")));
      return c.body(new Uint8Array(content), 200, { "content-type": "application/octet-stream" });
    })
    .notFound((c) => c.html(layout(problem("Not Found")), 404))
    .onError((error, c) => c.html(layout(problem(explain(error))), error instanceof Refusal ? error.status : 500));
  return async (request) => app.fetch(request);
}

/** The page is the operator's own window, so it shows private repositories too. */
function scopeOf(c: PageContext): Scope {
  const { hub } = c.var;
  return { hub, repo: getRepo(hub, `${c.req.param("owner")}/${c.req.param("repo")}`) };
}

function currentUser(c: PageContext): string {
  const { people } = c.var.hub;
  const person = people.get(getCookie(c, USER_COOKIE) ?? "") ?? people.values().next().value;
  return person?.account.login ?? "";
}

function blankDraft(c: PageContext): Draft {
  return { ...formSchema.parse({}), as: currentUser(c) };
}

function postOf(c: PageContext): Issue | Comment {
  const { repo } = scopeOf(c);
  const number = c.req.param("number");
  return number ? getIssue(repo, number) : getComment(repo, c.req.param("id") ?? "");
}

function change(c: PageContext, draft: Draft): View {
  return (c.req.path.endsWith("/delete") ? deleteView : editView)(scopeOf(c), postOf(c), draft);
}

function thread(c: PageContext, draft: Draft): View {
  const scope = scopeOf(c);
  return issueView(scope, getIssue(scope.repo, c.req.param("number") ?? ""), draft);
}

function show(c: PageContext, view: View): Response | Promise<Response> {
  return c.html(layout(view, c.var.revision), 200, { "cache-control": "no-cache" });
}

/** Carries out a form and goes to the address that `perform` returns, or shows the form again with nothing lost. */
async function submit(
  c: PageContext,
  view: (scope: Scope, draft: Draft) => View,
  perform: (act: Act, form: Form) => string,
): Promise<Response> {
  const scope = scopeOf(c);
  const form = validate(formSchema, await c.req.parseBody());
  const draft = { ...form, as: form.as ?? currentUser(c) };
  try {
    return actAs(scope, draft, (act) => {
      const next = perform(act, form);
      setCookie(c, USER_COOKIE, act.actor.account.login.toLowerCase(), { sameSite: "Strict", httpOnly: true });
      return c.redirect(next, 303);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const question = error instanceof Question ? error.intent : undefined;
    return c.html(layout(view(scope, { ...draft, error: explain(error), question }), c.var.revision), error.status);
  }
}

function explain(error: Error): string {
  const details = error instanceof Refusal ? error.details : undefined;
  return (
    details?.map(({ field, message }) => (field ? `The ${field} ${message}.` : message)).join(" ") ?? error.message
  );
}

function problem(message: string): View {
  return { title: message, content: html`<h1>${message}</h1><p><a href="/">Back to the issues</a></p>` };
}
