import { z } from "zod";
import type { Issue, Label } from "../data/rows.ts";
import { requireWrite } from "./access.ts";
import { type Act, announce, type Repo } from "./hub.ts";
import { filledText, invalid, text } from "./refusal.ts";

/** Half a surrogate pair has no place in the URL of a label. */
export const labelName = filledText(50).regex(/^\P{Surrogate}*$/u, "is not valid Unicode");
export const newLabel = z.object({
  name: labelName,
  color: z
    .string()
    .regex(/^[0-9a-f]{6}$/i)
    .optional(),
  description: text(100).nullish(),
});
type NewLabel = z.infer<typeof newLabel>;

export function findLabel(repo: Repo, name: string): Label | undefined {
  return [...repo.data.labels.values()].find((label) => label.name.toLowerCase() === name.toLowerCase());
}

export function labelsOf(repo: Repo, issue: Issue): Label[] {
  return issue.labels.flatMap((id) => repo.data.labels.get(id) ?? []);
}

export function createLabel(act: Act, input: NewLabel): Label {
  requireWrite(act.actor, act.repo);
  if (findLabel(act.repo, input.name)) throw invalid({ code: "already_exists", field: "name" });
  return addToRepo(act, input);
}

export function updateLabel(act: Act, label: Label, { name, color, description }: Partial<NewLabel>): Label {
  requireWrite(act.actor, act.repo);
  const namesake = name === undefined ? undefined : findLabel(act.repo, name);
  if (namesake && namesake.id !== label.id) throw invalid({ code: "already_exists", field: "name" });
  const updated = {
    ...label,
    name: name ?? label.name,
    color: color ?? label.color,
    description: description === undefined ? label.description : description,
  };
  act.hub.store.save(updated);
  announce(act, { event: "label", action: "edited", label: updated });
  return updated;
}

/** The ids of these labels. One that the repository lacks is created, in grey. */
export function labelIds(act: Act, names: string[]): number[] {
  if (new Set(names.map((name) => name.toLowerCase())).size > 100) {
    throw invalid({ code: "invalid", field: "labels", message: "An issue cannot have more than 100 labels" });
  }
  return [...new Set(names.map((name) => (findLabel(act.repo, name) ?? addToRepo(act, { name })).id))];
}

function addToRepo(act: Act, { name, color = "ededed", description = null }: NewLabel): Label {
  const label: Label = { kind: "label", repo: act.repo.data.id, id: act.hub.store.newId(), name, color, description };
  act.hub.store.save(label);
  announce(act, { event: "label", action: "created", label });
  return label;
}
