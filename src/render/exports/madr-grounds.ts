import type { Check } from "../../debate/evidence.ts";
import { type Ground, groundsOf } from "../../debate/grounds.ts";
import { methodOf } from "../../debate/methods/table.ts";
import { confidenceLevel, type Findings } from "../../debate/ruling.ts";
import type { Run } from "../../debate/runs.ts";
import { shortfallsOf } from "../../debate/state/conduct.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { runsOf } from "../../debate/state/runs.ts";
import { quoteInline } from "../../markdown/quote-inline.ts";
import { en } from "../languages/en.ts";
import { bullets, code, codeBlock, link, paragraphs, sentences } from "../markup.ts";
import { commitName } from "./local-links.ts";
import { asSentence, type Points, part } from "./madr-prose.ts";
import { repoVariable } from "./runs.ts";

function citation({ cited, url, source }: Check): string {
  if (source?.comment) return link(source.author ? `@${quoteInline(source.author)}'s comment` : "a comment", url);
  if (source?.kind === "commit") return link(commitName(source.name), url);
  const name = /^[^`|\\]+$/.test(cited) && !cited.startsWith("#") ? code(cited) : quoteInline(cited);
  return sentences(link(name, url), source?.version && `in version ${quoteInline(source.version)}`);
}

/** A judge often ends a reason with the very citations that follow it here. */
function withoutClosingCitations({ text, evidence }: Ground): string {
  return text.replace(/ \(([^()]+)\)(?=\.?$)/, (whole, list: string) => {
    const names = list.replaceAll("`", "").split(/[,;] | and /);
    return names.every((name) => evidence.some(({ cited }) => cited === name)) ? "" : whole;
  });
}

function reason(ground: Ground): string {
  if (ground.basis === "unverified") return `${en.bases.unverified}: ${asSentence(ground.text)}`;
  return `${asSentence(withoutClosingCitations(ground))} See ${en.and(ground.evidence.map(citation))}.`;
}

/** A ruling's reasons with what they cite, and how far it can be trusted. */
export function reasons(debate: IssueDebate, findings: Findings, points: Points): string {
  const { confidence } = findings;
  const listed = groundsOf(debate, findings).map((ground) => points.isNew(ground.text) && reason(ground));
  return paragraphs(
    part("Reasons:", bullets(listed)),
    sentences(
      confidence !== undefined && `The ruling's confidence is ${confidenceLevel(confidence)} (${confidence}).`,
      methodOf(debate.snapshot).uncontested(debate.snapshot) && "It was uncontested: every advocate backed one option.",
    ),
    part(
      `${en.terms.shortfalls}:`,
      // Only the first sentence of a shortfall is kept. The rest tells whoever asked what to do next.
      bullets(shortfallsOf(debate, findings).map((each) => en.shortfalls[each].replace(/(?<=\.) .*/, ""))),
    ),
  );
}

export function runsBehind(debate: IssueDebate, findings: Findings): Run[] {
  const shown = groundsOf(debate, findings).filter(({ basis }) => basis !== "unverified");
  const ids = shown.flatMap(({ evidence }) =>
    evidence.flatMap(({ source }) => (source?.kind === "run" ? source.name : [])),
  );
  return [...new Set(ids)].flatMap((id) => runsOf(debate).find((run) => run.id === id) ?? []);
}

function runName({ id }: Run): string {
  return code(`run:${id.replace(/\W/g, "")}`);
}

/** How to repeat each run. */
export function confirmation({ url, number, snapshot }: IssueDebate, runs: Run[]): string {
  const repo = repoVariable(url);
  const placeOf = ({ commit, onBase }: Run): string => {
    const isUncommitted = snapshot.code?.uncommittedOn && commit === snapshot.code.commit;
    return sentences(commitName(commit), isUncommitted && "(uncommitted work)", onBase && "(before the change)");
  };
  const described = runs.map((run) =>
    paragraphs(
      sentences(
        `${runName(run)} ended with exit code ${run.exitCode} at ${placeOf(run)}.`,
        run.stopped && `It was stopped at its limit of ${run.stopped}.`,
        run.replaced.length > 0 && `It replaced ${en.and(run.replaced.map(quoteInline))} with its own.`,
        repo ? "To repeat it:" : "To repeat it in the checkout where the hearing was held:",
      ),
      codeBlock("sh", sentences(repo, `court rerun ${number} ${run.id}`)),
    ),
  );
  return paragraphs(...described);
}

/** For a hearing that is on one machine only, so that a teammate can still see what ran. */
export function runTexts(runs: Run[]): string {
  const texts = runs.map((run) =>
    paragraphs(
      `### ${runName(run)}`,
      codeBlock("sh", run.command),
      ...Object.entries(run.files).map(([path, text]) =>
        paragraphs(`With ${quoteInline(path)}:`, codeBlock("text", text)),
      ),
      run.output.trim() && paragraphs("It printed:", codeBlock("text", run.output)),
    ),
  );
  return paragraphs(...texts);
}
