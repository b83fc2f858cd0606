import type { Reminder } from "../../reminders/check.ts";
import { rerunLines } from "../../reminders/comment.ts";
import { repoVariable } from "../../render/exports/runs.ts";
import { sentences } from "../../render/markup.ts";
import { cleanLine } from "../../text/clean.ts";
import { counted } from "../../text/fitting.ts";
import { formatPlace } from "../../text/place.ts";

const MAX_PLACES = 12;
const NEXT_STEP =
  'If a decision still holds, you need do nothing. If you are not sure, ask: `court ask --diff "Does it still hold that …?"`.';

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

/** `isPartial` if some decisions could not be read, so that finding none proves nothing. */
export function report(reminders: Reminder[], base: string, isPartial = false): string {
  const since = `The change since ${cleanLine(base)} touches`;
  const caveat = isPartial ? "This check is incomplete, since some decisions could not be read. " : "";
  if (reminders.length === 0) return `${caveat}${since} ${isPartial ? "none of the others" : "no standing decision"}.`;
  const count = `${caveat}${since} ${counted(reminders.length, "standing decision")}.`;
  return [count, ...reminders.map(entry), NEXT_STEP].join("\n\n");
}
