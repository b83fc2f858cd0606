import { Hono } from "hono";
import { z } from "zod";
import type { Label } from "../data/rows.ts";
import type { Scope } from "../model/hub.ts";
import { getIssue, labelNames, setLabels } from "../model/issues.ts";
import { createLabel, findLabel, labelName, labelsOf, newLabel, updateLabel } from "../model/labels.ts";
import { found, Refusal } from "../model/refusal.ts";
import type { Schema } from "../shapes/common.ts";
import { labelShape } from "../shapes/issues.ts";
import { actOf, bodyOf, pageOf, type Rest, scopeOf, sorted } from "./request.ts";

const labelList = z.union([labelNames, z.object({ labels: labelNames }).transform(({ labels }) => labels)]);
const labelUpdate = newLabel.omit({ name: true }).extend({ new_name: labelName.optional() });

export const labelRoutes = new Hono<Rest>()
  .basePath("/repos/:owner/:repo")
  .get("/labels", (c) => {
    const scope = scopeOf(c);
    const labels = sorted([...scope.repo.data.labels.values()], ({ name }) => name.toLowerCase(), "asc");
    return c.json(shapes(scope, pageOf(c, labels)));
  })
  .post("/labels", (c) => {
    const act = actOf(c);
    return c.json(labelShape(act, createLabel(act, bodyOf(c, newLabel))), 201);
  })
  .get("/labels/:name", (c) => {
    const scope = scopeOf(c);
    return c.json(labelShape(scope, found(findLabel(scope.repo, c.req.param("name")))));
  })
  .patch("/labels/:name", (c) => {
    const act = actOf(c);
    const label = found(findLabel(act.repo, c.req.param("name")));
    const { new_name: name, ...rest } = bodyOf(c, labelUpdate);
    return c.json(labelShape(act, updateLabel(act, label, { name, ...rest })));
  })
  .get("/issues/:number/labels", (c) => {
    const scope = scopeOf(c);
    return c.json(shapes(scope, pageOf(c, labelsOf(scope.repo, getIssue(scope.repo, c.req.param("number"))))));
  })
  .on(["POST", "PUT"], "/issues/:number/labels", (c) => {
    const act = actOf(c);
    const issue = getIssue(act.repo, c.req.param("number"));
    const kept = c.req.method === "POST" ? labelsOf(act.repo, issue).map(({ name }) => name) : [];
    return c.json(shapes(act, labelsOf(act.repo, setLabels(act, issue, [...kept, ...bodyOf(c, labelList)]))));
  })
  .delete("/issues/:number/labels/:name", (c) => {
    const act = actOf(c);
    const issue = getIssue(act.repo, c.req.param("number"));
    const label = findLabel(act.repo, c.req.param("name"));
    if (!label || !issue.labels.includes(label.id)) throw new Refusal(404, "Label does not exist");
    const kept = labelsOf(act.repo, issue).flatMap(({ id, name }) => (id === label.id ? [] : name));
    return c.json(shapes(act, labelsOf(act.repo, setLabels(act, issue, kept))));
  });

function shapes(scope: Scope, labels: Label[]): Schema["label"][] {
  return labels.map((label) => labelShape(scope, label));
}
