import { z } from "zod";
import { Run } from "../../debate/runs.ts";
import { entriesOf, type IssueDebate } from "../../debate/state/debate.ts";
import { digestOf } from "../../markdown/hidden-line.ts";
import { removeGuards } from "../../markdown/quote-guards.ts";
import { quoteInline } from "../../markdown/quote-inline.ts";
import { type ShownLine, shownLines } from "../../markdown/shown-lines.ts";
import { type PlacedRun, placed } from "../exports/runs.ts";

/** In characters of JSON, so that the ruling and its arguments keep their room. */
const FACTS_LIMIT = 10_000;
const Sha = z.string().regex(/^[\da-f]{40,64}$/);

/** What a post's hidden mark says of a run. Its texts are only in the post, where people can read them. */
export const RunFacts = Run.pick({ onBase: true, exitCode: true, stopped: true, setup: true }).extend({
  id: z.string().regex(/^[\da-f]{1,16}$/),
  commit: Sha,
  uncommittedOn: Sha.optional(),
  afterChange: z.boolean().optional(),
  paths: z.array(z.string()),
  /** Of the command and files as they ran. */
  digest: z.string(),
});
export type RunFacts = z.infer<typeof RunFacts>;

export function digestOfJob({ command, files }: Pick<Run, "command" | "files">): string {
  return digestOf(JSON.stringify([command, files]));
}

export function factsOfRuns(debate: IssueDebate): RunFacts[] | undefined {
  const runs = entriesOf(debate, "argued").flatMap(({ runs = [] }) => runs);
  const facts = runs.flatMap(
    (run) =>
      RunFacts.safeParse({ ...placed(debate, run), paths: Object.keys(run.files), digest: digestOfJob(run) }).data ??
      [],
  );
  while (JSON.stringify(facts).length > FACTS_LIMIT) facts.pop();
  return facts.length > 0 ? facts : undefined;
}

interface Block {
  /** The line of text above it. */
  label: string;
  text: string;
}

/** The code blocks in the first fold whose summary names this run and its commit. */
function blocksOf(lines: ShownLine[], { id, commit }: Pick<RunFacts, "id" | "commit">): Block[] {
  const summary = `<summary><code>run:${id}</code>`;
  const start = lines.findIndex(
    ({ text, isCode }) => !isCode && text.startsWith(summary) && text.includes(commit.slice(0, 7)),
  );
  const end = lines.findIndex(({ text, isCode }, at) => at > start && !isCode && text === "</details>");
  const fold = start < 0 || end < 0 ? [] : lines.slice(start, end);
  return fold.flatMap(({ text, isCode }, at) =>
    isCode ? { label: removeGuards(fold[at - 1]?.text ?? ""), text } : [],
  );
}

/** The runs that a post shows whole, with the command and files that a reader sees there. Anyone may have written it. */
export function runsShownIn(body: string, facts: RunFacts[]): (PlacedRun & Pick<RunFacts, "digest">)[] {
  const lines = shownLines(body);
  return facts.flatMap(({ paths, ...rest }) => {
    const [command, ...files] = blocksOf(lines, rest);
    const output = files.pop();
    const isNamed = (path: string, index: number): boolean =>
      files[index]?.label.endsWith(`** ${removeGuards(quoteInline(path))}`) ?? false;
    if (!command || !output || files.length !== paths.length || !paths.every(isNamed)) return [];
    const texts = Object.fromEntries(paths.map((path, index) => [path, files[index]?.text ?? ""]));
    return { ...rest, command: command.text, files: texts, output: output.text, replaced: [] };
  });
}
