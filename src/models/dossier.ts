import type { Check, ReadExhibit } from "../debate/evidence.ts";
import type { Debate, EntryOf } from "../debate/state/debate.ts";
import { entriesOf } from "../debate/state/debate.ts";
import type { Prompt } from "./prompt.ts";
import { estimateTokens } from "./transport/exchange.ts";
import { ContextOverflow } from "./transport/failure.ts";

export interface DossierMessage {
  id: number;
  round: number;
  seat: string;
  /** The owner's question, in a cross-examination. */
  answering?: string;
  text: string;
  checks?: Pick<Check, "cited" | "quote" | "result">[];
}

/** All the outside text that a model is given. */
export interface Dossier {
  question: string;
  description?: string;
  language?: string;
  precedents?: { title: string; decision: string; state: string }[];
  exhibits?: { name: string; lines?: [number, number]; problem?: string; shortened?: boolean; content?: string }[];
  seats: { seat: string; name?: string; side?: string; stance?: string; backs?: string }[];
  messages: DossierMessage[];
  /** The question that a debater must answer now. */
  cross_examination?: string;
}

export type Rewrite = (text: string) => string;

const EXHIBIT_TOKENS = 16_000;
const SHORTEST_CUT = 200;

export function background(
  { question, description, precedents, snapshot }: Debate,
  exhibits: ReadExhibit[],
  rewrite: Rewrite,
): Omit<Dossier, "seats" | "messages"> {
  const { language } = snapshot.settings;
  return {
    question: rewrite(question),
    description: rewrite(description) || undefined,
    language: language && rewrite(language),
    precedents: precedents.map(({ title, decision, state }) => ({
      title: rewrite(title),
      decision: rewrite(decision),
      state,
    })),
    exhibits: exhibits.map(({ kind, name, lines, problem, shortened, content }) => ({
      name: rewrite(name),
      lines,
      problem,
      shortened,
      content: content && rewrite(kind === "file" ? numberLines(content, lines?.[0] ?? 1) : content),
    })),
  };
}

/** Models cannot count lines, and are asked to cite them. */
function numberLines(content: string, first: number): string {
  return content
    .split("\n")
    .map((line, offset) => `${first + offset}: ${line}`)
    .join("\n");
}

export function questionAt(debate: Debate, seq: number | undefined): string | undefined {
  return entriesOf(debate, "asked").find((entry) => entry.seq === seq)?.text;
}

export function contentOf(
  debate: Debate,
  { answers, text, checks }: EntryOf<"argued">,
  rewrite: Rewrite,
): Pick<DossierMessage, "answering" | "text" | "checks"> {
  const question = questionAt(debate, answers);
  return {
    answering: question && rewrite(question),
    text: rewrite(text),
    checks: checks?.map(({ cited, quote, result }) => ({
      cited: rewrite(cited),
      quote: quote && rewrite(quote),
      result,
    })),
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

function fitExhibits(exhibits: NonNullable<Dossier["exhibits"]>, room: number): Dossier["exhibits"] {
  const contents = exhibits.map(({ content = "" }) => content);
  const length = longestCut(contents, (length) => estimateTokens(...contents.map((text) => cut(text, length))) <= room);
  return exhibits.map(({ content = "", ...exhibit }) =>
    content.length > length
      ? { ...exhibit, shortened: true, content: cut(content, length) }
      : { ...exhibit, content: content || undefined },
  );
}

/** The fullest prompt that fits in `room` tokens. Every message gets the same limit, whoever wrote it. */
export function fitPrompt(
  dossier: Dossier,
  write: (dossier: Dossier) => Prompt,
  { model, room }: { model: string; room: number },
): { prompt: Prompt; shortened: boolean } {
  const exhibits = fitExhibits(dossier.exhibits ?? [], Math.min(EXHIBIT_TOKENS, room / 4));
  const promptAt = (length: number): Prompt =>
    write({
      ...dossier,
      description: dossier.description && cut(dossier.description, length),
      exhibits,
      messages: dossier.messages.map((message) => ({ ...message, text: cut(message.text, length) })),
    });
  const fits = ({ system, user }: Prompt): boolean => estimateTokens(system, user) <= room;
  const texts = [dossier.description ?? "", ...dossier.messages.map((message) => message.text)];
  const length = longestCut(texts, (length) => fits(promptAt(length)));
  const prompt = promptAt(length);
  if (!fits(prompt)) throw new ContextOverflow(model);
  return { prompt, shortened: texts.some((text) => text.length > length) };
}
