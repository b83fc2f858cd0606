import type { CitedText, Outline, ReadExhibit } from "../debate/evidence.ts";
import { findingOf, isDiff } from "../debate/evidence.ts";
import type { Debate, EntryOf } from "../debate/state/debate.ts";
import { entriesOf } from "../debate/state/debate.ts";
import { shorten } from "../text/clean.ts";
import { numberLines } from "../text/fitting.ts";
import type { Assignment, Materials } from "./assignment.ts";
import { type DossierPrecedent, forModels } from "./precedents.ts";
import type { Prompt } from "./prompt.ts";
import { estimateTokens, promptTokensOf } from "./transport/exchange.ts";
import { ContextOverflow } from "./transport/failure.ts";

export interface DossierMessage {
  id: number;
  round: number;
  seat: string;
  /** In a hearing, the seat whose option it prefers to its own. */
  backs?: string;
  /** The owner's question, in a cross-examination. */
  answering?: string;
  text: string;
  checks?: { cited: string; quote?: string; result: string }[];
  /** Of the runs that its seat made in that turn and does not cite. */
  exit_codes_of_uncited_runs?: number[];
}

/** All the outside text that a model is given. */
export interface Dossier {
  question: string;
  /** Where a hearing's moderator has put it otherwise. */
  as_asked?: string;
  description?: string;
  language?: string;
  earlier_ruling?: { note: string; decision: string; reasons: { text: string; evidence: string[] }[] };
  precedents?: DossierPrecedent[];
  repository?: Outline;
  exhibits?: {
    name: string;
    is_diff?: boolean;
    given_with_question?: boolean;
    lines?: [number, number];
    problem?: string;
    shortened?: boolean;
    content?: string;
  }[];
  discussion?: { url: string; author: string; write_access: boolean; text: string }[];
  discussion_shortened?: string;
  turns_on?: string[];
  named_options?: string[];
  seats: { seat: string; name?: string; side?: string; stance?: string; backs?: string }[];
  messages: DossierMessage[];
  cited?: { cited: string; by_someone_with_write_access?: boolean; shortened?: boolean; content?: string }[];
  /** The question that a debater must answer now. */
  cross_examination?: string;
  /** These three are for a question after the ruling. */
  outcome?: object;
  earlier_questions?: { question: string; answer: string }[];
  follow_up?: string;
}

/** What is done to each text before a model reads it, such as hiding names. */
export type Rewrite = (text: string) => string;

export const asWritten: Rewrite = (text) => text;

const EXHIBIT_TOKENS = 16_000;
const CITED_TOKENS = 24_000;
const SHORTEST_CUT = 200;
const HEARD_AGAIN =
  'This question was decided before, and is heard again because of the new fact that "description" begins with. Test that fact, and whether these reasons still hold. Their evidence was cited at an earlier commit. The earlier ruling does not bind.';

export function background(
  { question, framing, description, precedents, earlier, snapshot }: Debate,
  exhibits: ReadExhibit[],
  rewrite: Rewrite,
): Omit<Dossier, "seats" | "messages"> {
  const { language } = snapshot.settings;
  return {
    question: rewrite(framing?.question ?? question),
    as_asked: framing && framing.question !== question ? rewrite(question) : undefined,
    description: rewrite(description) || undefined,
    language: language && rewrite(language),
    earlier_ruling: earlier && {
      note: HEARD_AGAIN,
      decision: rewrite(earlier.decision),
      reasons: earlier.reasons.map(({ text, evidence }) => ({ text: rewrite(text), evidence: evidence.map(rewrite) })),
    },
    precedents: forModels(precedents, rewrite),
    exhibits: exhibits.map(({ kind, name, given, lines, problem, shortened, content }) => ({
      name: rewrite(name),
      is_diff: isDiff({ kind }) || undefined,
      given_with_question: given,
      lines,
      problem,
      shortened,
      content: content && rewrite(kind === "file" ? numberLines(content, lines?.[0]).join("\n") : content),
    })),
  };
}

export function questionAt(debate: Debate, seq: number | undefined): string | undefined {
  return entriesOf(debate, "asked").find((entry) => entry.seq === seq)?.text;
}

export function contentOf(
  debate: Debate,
  { answers, text, checks, uncitedRuns }: EntryOf<"argued">,
  rewrite: Rewrite,
): Pick<DossierMessage, "answering" | "text" | "checks" | "exit_codes_of_uncited_runs"> {
  const question = questionAt(debate, answers);
  return {
    answering: question && rewrite(question),
    text: rewrite(text),
    exit_codes_of_uncited_runs: uncitedRuns?.map(({ exitCode }) => exitCode),
    checks: checks?.map((check) => ({
      cited: rewrite(check.cited),
      quote: check.quote && rewrite(check.quote),
      result: findingOf(check).replace("unchecked", "not checked").replace("_", " "),
    })),
  };
}

/** The texts that these arguments cite, in the order that they are first cited. */
export function citedBy(messages: EntryOf<"argued">[], all: CitedText[] = []): CitedText[] {
  const checks = messages.flatMap(({ checks = [] }) => checks);
  return [...new Set(checks.flatMap((check) => all.filter(({ cited }) => check.source && cited === check.cited)))];
}

/** The outline and the discussion, each within its share of a prompt of `room` tokens. */
export function surroundings(
  { investigator, discussion }: Materials,
  room: number,
): Pick<Dossier, "repository" | "discussion" | "discussion_shortened"> {
  const characters = room * 3;
  const outline = investigator?.outline;
  const said = discussion?.(characters / 5);
  return {
    repository: outline && {
      ...outline,
      root_files: shorten(outline.root_files, characters / 40),
      folders: shorten(outline.folders, characters / 16),
      readme: outline.readme && shorten(outline.readme, characters / 16),
    },
    discussion: said?.comments.map(({ url, author, writeAccess, text }) => ({
      url,
      author,
      write_access: writeAccess,
      text,
    })),
    discussion_shortened: said?.shortened,
  };
}

/** Keeps both ends, where an argument states its case and draws its conclusion. */
function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = Math.floor(length / 3);
  return `${text.slice(0, length - tail)}\n[… cut to fit …]\n${text.slice(-tail)}`.replace(/\p{Cs}/gu, "");
}

/** The greatest length to cut texts to at which they fit. */
function longestCut(texts: string[], fits: (length: number) => boolean): number {
  let low = SHORTEST_CUT;
  let high = Math.max(low, ...texts.map((text) => text.length));
  if (fits(high)) return high;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function fitContents<Item extends { content?: string }>(items: Item[], room: number): Item[] {
  const contents = items.map(({ content = "" }) => content);
  const length = longestCut(contents, (length) => estimateTokens(...contents.map((text) => cut(text, length))) <= room);
  return items.map((item) => {
    const { content = "" } = item;
    return content.length > length
      ? { ...item, shortened: true, content: cut(content, length) }
      : { ...item, content: content || undefined };
  });
}

/** The fullest prompt that fits the model. Every message gets the same limit, whoever wrote it. */
export function fitPrompt(
  dossier: Dossier,
  write: (dossier: Dossier) => Prompt,
  { model, caller, onShortfall }: Pick<Assignment, "model" | "caller" | "onShortfall">,
  exhibitTokens = EXHIBIT_TOKENS,
): { prompt: Prompt; shortened: boolean } {
  const room = caller.promptRoom;
  const exhibits = fitContents(dossier.exhibits ?? [], Math.min(exhibitTokens, room / 4));
  if (exhibits.some((exhibit) => exhibit.is_diff && exhibit.shortened)) onShortfall?.("diff_cut");
  if (exhibits.some((exhibit) => exhibit.given_with_question && exhibit.shortened)) onShortfall?.("file_cut");
  const cited = fitContents(dossier.cited ?? [], Math.min(CITED_TOKENS, room / 4));
  const promptAt = (length: number): Prompt =>
    write({
      ...dossier,
      description: dossier.description && cut(dossier.description, length),
      exhibits,
      cited,
      messages: dossier.messages.map((message) => ({ ...message, text: cut(message.text, length) })),
    });
  const fits = (prompt: Prompt): boolean => promptTokensOf(prompt) <= room;
  const texts = [dossier.description ?? "", ...dossier.messages.map((message) => message.text)];
  const length = longestCut(texts, (length) => fits(promptAt(length)));
  const prompt = promptAt(length);
  if (!fits(prompt)) throw new ContextOverflow(model);
  return { prompt, shortened: texts.some((text) => text.length > length) || cited.some((each) => each.shortened) };
}
