import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { furtherLines, linesBeside, mayStandFor, PATH_WORD, readPlace } from "../../text/place.ts";

const WORDS = new RegExp(PATH_WORD, "gu");
const LINES_BEFORE = /\blines? \d[^.;()]{0,24} (?:of|in) $/i;

function pathsIn(debate: IssueDebate): string[] {
  const argued = entriesOf(debate, "argued");
  const cited = argued.flatMap(({ checks = [] }) => checks.flatMap(({ source }) => source ?? []));
  const files = [...debate.exhibits, ...cited].filter(({ kind }) => kind === "file");
  return [...files.map(({ name }) => name), ...argued.flatMap(({ read = [] }) => read)];
}

/**
 * The text without the line numbers that it gives for the hearing's files. On GitHub they would be counted in the
 * newest version of each file, where they may be other lines. Only a permalink says which version is meant.
 */
export function withoutLineNumbers(debate: IssueDebate, text: string): string {
  const paths = pathsIn(debate);
  let [kept, from] = ["", 0];
  for (const { 0: word, index } of text.matchAll(WORDS)) {
    const { path } = readPlace(word.replace(/\.+$/, ""));
    if (index < from || !paths.some((each) => mayStandFor(path, each))) continue;
    const ticks = text[index - 1] === "`" && text[index + path.length] === "`" ? 1 : 0;
    const [start, end] = [index - ticks, index + path.length + ticks];
    const { length } = linesBeside("", text.slice(end));
    kept += text.slice(from, start).replace(LINES_BEFORE, "") + text.slice(start, end);
    from = length > 0 ? end + length + furtherLines(text.slice(end + length)).length : end;
  }
  return kept + text.slice(from);
}
