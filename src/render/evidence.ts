import type { Check, Exhibit, Precedent } from "../debate/evidence.ts";
import { findingOf } from "../debate/evidence.ts";
import { standingOf } from "../debate/precedent.ts";
import { entriesOf } from "../debate/state/debate.ts";
import { withoutBacklink } from "../markdown/quote-guards.ts";
import { shorten } from "../text/clean.ts";
import { formatPlace } from "../text/place.ts";
import { bullets, code, codeBlock, dotted, fold, link, paragraphs, section, sentences } from "./markup.ts";
import { inline, labelled, some, type View } from "./view.ts";

const CHECK_ICONS: Record<Check["result"], string> = { verified: "✅", not_found: "❌", unchecked: "❔" };

/** Whoever argues chooses what is cited, and must not leave a line in another issue's timeline by that. */
export function sourceLink({ debate }: View, text: string, url: string | undefined): string {
  return link(text, url && (url.split("#")[0] === debate.url ? url : withoutBacklink(url)));
}

export function citedLink(view: View, { cited, url, source }: Check): string {
  return sourceLink(view, source?.comment ? view.words.terms.comment : inline(view, cited, 200), url);
}

function checkLine(view: View, check: Check): string {
  const { quote, result } = check;
  return dotted(
    `${CHECK_ICONS[result]} ${view.words.marks[findingOf(check)]}`,
    citedLink(view, check),
    quote && view.words.quoted(inline(view, quote, 120)),
  );
}

export function checkList(view: View, checks: Check[] = []): string {
  return section(view.words.terms.evidence, bullets(some(view, checks, (check) => checkLine(view, check))));
}

/** Lines of a package have no address, so the comment holds them. */
export function packageLines(view: View, checks: Check[] = []): string {
  const sources = checks.flatMap(({ source }) => (source?.kept ? source : []));
  const distinct = new Map(sources.map((source) => [formatPlace(source.name, source.lines), source]));
  const folds = some(view, [...distinct], ([place, { version, kept = "" }]) => {
    const title = shorten(`${place} (${version})`.replace(/[^\p{L}\p{N}./:@+()_-]+/gu, " "), 200);
    return fold(`<code>${title}</code>`, codeBlock("", kept));
  });
  return paragraphs(...folds);
}

function exhibitLine(view: View, { name, url, lines, commit, problem }: Exhibit): string {
  return sentences(
    sourceLink(view, inline(view, formatPlace(name, lines), 200), url),
    commit && `(${inline(view, commit.slice(0, 7))})`,
    problem && `*(${view.words.marks[problem]})*`,
  );
}

export function exhibitList(view: View, exhibits = view.debate.exhibits, title = view.words.terms.exhibits): string {
  return section(title, bullets(some(view, exhibits, (exhibit) => exhibitLine(view, exhibit))));
}

/** The folded line that ends an argument by one of Court's own models. */
export function readingLine(view: View, { model, read = [] }: { model?: string; read?: string[] }): string {
  const { turn } = view.words;
  if (!model) return "";
  const files = bullets(some(view, read, (path) => inline(view, path, 200)));
  // Markdown is not read inside a summary, so the model's name keeps only what needs no quoting.
  const name = shorten(model.replace(/[^\p{L}\p{N}./:+-]+/gu, " "), 100);
  return fold(dotted(`<code>${name}</code>`, turn.filesRead(read.length)), files || turn.readNothing);
}

/** Which code the verdict is about, where any was looked at. */
export function commitJudged({ debate, words }: View): string {
  const { code: pinned } = debate.snapshot;
  const usedCode = entriesOf(debate, "argued").some(({ checks, read }) => checks?.length || read?.length);
  if (!pinned || !(pinned.pull || usedCode || debate.exhibits.some(({ commit }) => commit))) return "";
  const short = (commit: string): string => code(commit.replace(/\W/g, "").slice(0, 7));
  const moved = debate.movedHead && `⚠️ ${words.verdict.headMoved(short(debate.movedHead))}`;
  if (pinned.uncommittedOn) return words.verdict.onDisk(short(pinned.uncommittedOn));
  return sentences(words.verdict.atCommit(short(pinned.commit)), moved);
}

/** A status that Court does not know is shown in the record's own words. */
function standingMark(view: View, state: string): string {
  const standing = standingOf(state);
  if (standing === "accepted") return "";
  return standing ? `⚠️ **${view.words.standings[standing]}**` : `*${inline(view, state, 60)}*`;
}

function precedentLine(view: View, { title, url, decision, state, date, challenged }: Precedent): string {
  return dotted(
    sourceLink(view, inline(view, title, 120), url),
    standingMark(view, state),
    date && inline(view, date.slice(0, 10)),
    inline(view, decision, challenged ? 1_000 : 200),
  );
}

/** What the debate would supersede comes first, with its reasons. */
export function precedentList(view: View): string {
  const { debate, words } = view;
  const target = debate.precedents.find(({ challenged }) => challenged);
  const related = debate.precedents.filter((precedent) => precedent !== target);
  const reasons = labelled(view, words.terms.why, target?.reasons && inline(view, target.reasons, 600));
  return paragraphs(
    section(words.terms.challenged, target && paragraphs(precedentLine(view, target), reasons)),
    section(words.terms.related, bullets(some(view, related, (precedent) => precedentLine(view, precedent)))),
  );
}
