import type { Check, Exhibit } from "../debate/evidence.ts";
import { bullets, dotted, link, section, sentences } from "./markup.ts";
import { inline, some, type View } from "./view.ts";

const CHECK_ICONS: Record<Check["result"], string> = { verified: "✅", not_found: "❌", unchecked: "❔" };

function checkLine(view: View, { cited, quote, url, result }: Check): string {
  return dotted(
    `${CHECK_ICONS[result]} ${view.words.marks[result]}`,
    link(inline(view, cited, 200), url),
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
    problem && `⚠️ ${view.words.marks[problem]}`,
  );
}

export function exhibitList(view: View): string {
  const lines = some(view, view.debate.exhibits, (exhibit) => exhibitLine(view, exhibit));
  return section(view.words.terms.exhibits, bullets(lines));
}

export function precedentList(view: View): string {
  const lines = some(view, view.debate.precedents, ({ title, url, decision }) =>
    dotted(link(inline(view, title, 120), url), inline(view, decision, 200)),
  );
  return section(view.words.terms.related, bullets(lines));
}
