import { Hono } from "hono";
import type { Issue } from "../data/rows.ts";
import { scopeFor } from "../model/access.ts";
import { stateOf } from "../model/issues.ts";
import { invalid } from "../model/refusal.ts";
import { issueShape } from "../shapes/issues.ts";
import { pageOf, type Rest } from "./request.ts";

/** Searches one repository's titles, bodies and comments. Of the qualifiers it knows `repo:` and `is:`. */
export const searchRoutes = new Hono<Rest>().get("/search/issues", (c) => {
  const terms = (c.req.query("q") ?? "").toLowerCase().match(/"[^"]*"|\S+/g) ?? [];
  const valuesOf = (key: string): string[] =>
    terms.flatMap((term) => (term.startsWith(key) ? term.slice(key.length) : []));
  const [[fullName], traits] = [valuesOf("repo:"), valuesOf("is:")];
  if (!fullName || !traits.some((trait) => trait === "issue" || trait === "pull-request")) {
    throw invalid({ code: "invalid", field: "q", message: "must include repo:, and is:issue or is:pull-request" });
  }
  const scope = scopeFor(c.var.hub, c.var.caller, fullName);
  const words = terms.filter((term) => !/^(?:repo|is):/.test(term)).map((term) => term.replaceAll('"', ""));
  const matches = (issue: Issue): boolean => {
    const has = [issue.pull ? "pull-request" : "issue", stateOf(issue), issue.pull?.merge && "merged"];
    if (!traits.every((trait) => has.includes(trait))) return false;
    const comments = [...scope.repo.data.thread(issue.number).comments.values()];
    const text = [issue.title, issue.body, ...comments.map(({ body }) => body)].join("\n").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const issues = [...scope.repo.data.issues.values()].filter(matches).reverse();
  const items = pageOf(c, issues).map((issue) => ({ ...issueShape(scope, issue), score: 1 }));
  return c.json({ total_count: issues.length, incomplete_results: false, items });
});
