import type { EventOf } from "../../debate/events.ts";
import { mapTexts, type Run } from "../../debate/runs.ts";
import { passage } from "../../markdown/passage.ts";
import { fence } from "../../markdown/quote-fence.ts";
import { quoteInline } from "../../markdown/quote-inline.ts";
import { bothEnds } from "../../text/fitting.ts";
import { dotted, fold, paragraphs, section } from "../markup.ts";
import type { View } from "../view.ts";

/** How many times the room of any other piece of outside text a run's output gets, where a comment is short of room. */
const OUTPUT_SHARE = 4;

/** These words go into HTML, and come from a comment's hidden record, which a maintainer can edit. */
function plain(word: string): string {
  return word.replace(/\W/g, "");
}

/** The command and files are always whole, since this is their only copy and they must be what ran. */
function foldedRun({ words, room, isExport }: View, run: Run): string {
  const { runs } = words;
  const fitted = { ...run, id: plain(run.id), output: bothEnds(run.output, OUTPUT_SHARE * room.characters) };
  const { id, command, files, output } = mapTexts(fitted, (name, text) =>
    isExport ? fence(text) : passage(name, text, 0),
  );
  const commit = `<code>${plain(run.commit).slice(0, 7)}</code>`;
  const summary = dotted(
    `<code>run:${id}</code>`,
    runs.exitCode(run.exitCode),
    run.stopped && runs.stopped[run.stopped],
    run.onBase ? runs.onBase(commit) : commit,
    run.replaced.length > 0 && `⚠️ ${runs.replacesFiles}`,
  );
  const body = paragraphs(
    run.replaced.length > 0 && `⚠️ ${runs.replaced(words.and(run.replaced.map(quoteInline)))}`,
    run.otherLock && `⚠️ ${runs.otherLock}`,
    section(runs.command, command),
    ...Object.entries(files).map(([path, text]) => paragraphs(words.labelled(runs.file, quoteInline(path)), text)),
    section(runs.output, output),
  );
  return fold(summary, body);
}

/** The runs that an argument cites, and the exit codes of its turn's others. */
export function runList(view: View, { runs = [], uncitedRuns = [] }: EventOf<"argued" | "answered">): string {
  const codes = uncitedRuns.map(({ exitCode }) => exitCode).join(", ");
  return paragraphs(
    ...runs.map((run) => foldedRun(view, run)),
    codes && `<sub>${view.words.runs.uncited(codes)}</sub>`,
  );
}
