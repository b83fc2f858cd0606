import type { Reminder } from "../../reminders/check.ts";
import { rerunLines } from "../../reminders/comment.ts";
import { repoVariable } from "../../render/exports/runs.ts";
import { sentences } from "../../render/markup.ts";
import { cleanLine } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import { formatPlace } from "../../text/place.ts";

const MAX_PLACES = 12;

export function asJson({ title, path, url, touched }: Reminder): object {
  return { title, path, url: url || undefined, touched: touched.map((touch) => touch.path) };
}

function entry(reminder: Reminder): string {
  const { title, question, text, path, url, touched } = reminder;
  const places = touched.flatMap(({ path: file, lines }) =>
    lines.length > 0 ? lines.map((range) => formatPlace(file, range)) : file,
  );
  const more = places.length > MAX_PLACES ? ` and ${places.length - MAX_PLACES} more` : "";
  const details = [
    question,
    text !== title && text,
    path,
    url,
    `Touched: ${places.slice(0, MAX_PLACES).join(", ")}${more}`,
    ...rerunLines(reminder, "HEAD").map(
      (line) => `Once it is committed, repeat its run: ${sentences(repoVariable(url), line)}`,
    ),
  ];
  return [cleanLine(title), ...details.flatMap((line) => (line ? `  ${cleanLine(line)}` : []))].join("\n");
}

export function report(reminders: Reminder[], base: string): string {
  const since = `The change since ${cleanLine(base)} touches`;
  if (reminders.length === 0) return `${since} no standing decision.`;
  return [`${since} ${counted(reminders.length, "standing decision")}.`, ...reminders.map(entry)].join("\n\n");
}
