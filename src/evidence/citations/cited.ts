import type { Check, CitedText } from "../../debate/evidence.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { entriesOf } from "../../debate/state/debate.ts";
import { runsOf } from "../../debate/state/runs.ts";
import { numberLines } from "../../text/fitting.ts";
import type { Background } from "../background.ts";
import { bothSides } from "../diff.ts";
import type { Said } from "../discussion.ts";
import { postsOf } from "../discussion.ts";
import { excerpt } from "../lines.ts";
import type { Posting } from "../ports.ts";
import { describeRun } from "../runs/describe.ts";
import type { Sources } from "../sources.ts";
import { readCitedCommit } from "./check-commit.ts";
import { readCitedPackage } from "./check-package.ts";
import { holdsQuote, linesHolding } from "./quotes.ts";

/** Lines on each side of a quote from an issue or a diff, which has no line numbers to cite. */
const CONTEXT_LINES = 3;

/** The text of every line, comment and commit that an argument cites and a check found, each once and as it reads now. */
export async function readCited(
  sources: Sources,
  background: Background,
  debate: IssueDebate,
  discussion: Said[],
): Promise<CitedText[]> {
  const checks = entriesOf(debate, "argued").flatMap((entry) => (entry.text && entry.checks) || []);
  const argued = entriesOf(debate, "argued")
    .map(({ text }) => text)
    .join("\n");
  const posts = new Map<string, Promise<Posting[]>>();

  const read = async ({ source, quote }: Check): Promise<Omit<CitedText, "cited"> | undefined> => {
    if (!source) return undefined;
    const { kind, comment, name, lines } = source;
    if (kind === "package") return { text: await readCitedPackage(await background.packages(), source) };
    if (kind === "commit") {
      const history = await background.history();
      const text = history && (await readCitedCommit(history, name, argued, quote));
      return text ? { text } : undefined;
    }
    if (kind === "run") {
      const run = runsOf(debate).find(({ id }) => id === name);
      return run && { text: describeRun(run) };
    }
    if (comment) {
      const said = discussion.find(({ anchor }) => anchor === comment);
      if (said) return { text: said.text, writeAccess: said.writeAccess };
      if (!posts.has(name)) posts.set(name, postsOf(sources, Number(name.slice(1))));
      const post = (await posts.get(name))?.find(({ anchor }) => anchor === comment);
      return { text: post?.text ?? "(This comment has since been deleted.)" };
    }
    const { text, changes } = await sources.of({ ...source, kind });
    if (text === undefined) return undefined;
    if (lines) return { text: numberLines(excerpt(text, lines) ?? "", lines[0]).join("\n") };
    const whole = changes && quote && !holdsQuote(text, quote) ? bothSides(text) : text;
    if (!quote || !holdsQuote(whole, quote)) return undefined;
    const [first, last] = linesHolding(whole, quote);
    const near = whole.split("\n").slice(Math.max(0, first - 1 - CONTEXT_LINES), last + CONTEXT_LINES);
    return { text: near.join("\n") };
  };

  const texts: CitedText[] = [];
  for (const check of checks) {
    const { cited, url } = check;
    const found = await read(check);
    const isNew = found && !texts.some((other) => other.cited === cited && other.text === found.text);
    if (isNew) texts.push({ cited, url, ...found });
  }
  return texts;
}
