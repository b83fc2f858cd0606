import { createHash } from "node:crypto";
import { quoteInline } from "../markdown/quote-inline.ts";
import type { Catalogue } from "../render/languages/en.ts";
import { bullets, codeBlock, dotted, link, paragraphs } from "../render/markup.ts";
import { shorten } from "../text/clean.ts";
import { formatPlace } from "../text/place.ts";
import type { Touch } from "./change.ts";
import type { Reminder } from "./check.ts";

export const MAX_SHOWN = 3;
const MAX_PLACES = 6;
const PATH_LENGTH = 200;

interface Page {
  words: Catalogue;
  pull: { url: string; head: string };
}

/** The lines in the pull request's own diff, where GitHub names a file by the hash of its path. */
function placeLinks({ pull }: Page, { path, filename, lines }: Touch): string[] {
  const file = `${pull.url}/files#diff-${createHash("sha256").update(filename).digest("hex")}`;
  const name = shorten(path, PATH_LENGTH);
  if (lines.length === 0) return [link(quoteInline(name), file)];
  return lines.map((range) => link(quoteInline(formatPlace(name, range)), `${file}L${[...new Set(range)].join("-L")}`));
}

export function rerunLines({ number, runs }: Reminder, at: string): string[] {
  return number === undefined ? [] : runs.map((run) => `court rerun ${number} ${run} --at ${at}`);
}

function section(page: Page, reminder: Reminder): string {
  const { words, pull } = page;
  const { title, question, text, number, path = "", url, touched } = reminder;
  const places = touched.flatMap((touch) => placeLinks(page, touch));
  const shown = [...places.slice(0, MAX_PLACES), places.length > MAX_PLACES && words.more(places.length - MAX_PLACES)];
  const id = number ?? (/\s/.test(path) ? `"${path}"` : path);
  const command = (line: string): string => quoteInline(`\`/court ${line} …\``);
  const reruns = rerunLines(reminder, pull.head);
  return paragraphs(
    `### ${link(quoteInline(title), url)}`,
    bullets([
      question && words.labelled(words.terms.question, quoteInline(question)),
      text && text !== title && words.labelled(words.terms.decision, quoteInline(text)),
      words.labelled(words.reminder.touched, dotted(...shown)),
      words.reminder.answer(command(`reconsider ${number ? "#" : ""}${id}`), command(`propose supersedes=${id}`)),
    ]),
    reruns.length > 0 && paragraphs(words.reminder.rerun, codeBlock("sh", reruns.join("\n"))),
  );
}

/** It mentions nobody, and the same findings always give the same text. With none it is one line. */
export function renderReminder(page: Page, reminders: Reminder[]): string {
  const { reminder } = page.words;
  if (reminders.length === 0) return reminder.noLonger;
  return paragraphs(
    `📌 ${reminder.heading(reminders.length)}`,
    ...reminders.slice(0, MAX_SHOWN).map((each) => section(page, each)),
    reminders.length > MAX_SHOWN && reminder.others(reminders.length - MAX_SHOWN),
    `<sub>${reminder.footer}</sub>`,
  );
}
