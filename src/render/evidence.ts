import type { Check, Exhibit } from "../debate/evidence.ts";
import { findingOf } from "../debate/evidence.ts";
import { entriesOf } from "../debate/state/debate.ts";
import { shorten } from "../text/clean.ts";
import { bullets, code, dotted, fold, link, section, sentences } from "./markup.ts";
import { inline, some, type View } from "./view.ts";

const CHECK_ICONS: Record<Check["result"], string> = { verified: "✅", not_found: "❌", unchecked: "❔" };

export function citedLink(view: View, { cited, url, source }: Check): string {
  return link(source?.comment ? view.words.terms.comment : inline(view, cited, 200), url);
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

function exhibitLine(view: View, { name, url, lines, commit, problem }: Exhibit): string {
  const range = lines ? `:${[...new Set(lines)].join("-")}` : "";
  return sentences(
    link(inline(view, `${name}${range}`, 200), url),
    commit && `(${inline(view, commit.slice(0, 7))})`,
    problem && `*(${view.words.marks[problem]})*`,
  );
}

export function exhibitList(view: View, exhibits = view.debate.exhibits, title = view.words.terms.exhibits): string {
  return section(title, bullets(some(view, exhibits, (exhibit) => exhibitLine(view, exhibit))));
}

/** The folded line that ends a house argument. */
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
  return sentences(words.verdict.atCommit(short(pinned.commit)), moved);
}

export function precedentList(view: View): string {
  const lines = some(view, view.debate.precedents, ({ title, url, decision }) =>
    dotted(link(inline(view, title, 120), url), inline(view, decision, 200)),
  );
  return section(view.words.terms.related, bullets(lines));
}
