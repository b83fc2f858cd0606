import { includesLines } from "../../debate/citation.ts";
import type { CitedText } from "../../debate/evidence.ts";
import type { Claim, StoredGround } from "../../debate/ruling.ts";
import { memberOf, questionOf } from "../../debate/state/debate.ts";
import { markUnfound } from "../../debate/unfound.ts";
import { catalogueFor } from "../../render/languages/catalogue.ts";
import { cleanLine, countWords, shorten } from "../../text/clean.ts";
import { LINES_SUFFIX, PATH_WORD } from "../../text/place.ts";
import { escapeRegExp } from "../../text/regexp.ts";
import type { Assignment } from "../assignment.ts";
import { citedBy } from "../dossier.ts";
import { tidy, trimTo, whole } from "../prose.ts";
import type { ClaimAnswer, ReasonAnswer } from "./answers.ts";
import type { BlindReading } from "./blind-reading.ts";

/** In characters. Together they keep any ruling well within what the rules allow. */
export const LENGTH = { text: 2_000, paragraph: 500, reason: 400, line: 240, quote: 200 } as const;
const MAX_ITEMS = 4;
const MAX_QUOTED_WORDS = 200;
const GAP = "[…]";

const QUOTATION = new RegExp(
  [
    '(?<!\\d)"[^"]+"',
    "“[^”]+”",
    "«[^»]+»",
    "„[^“”]+[“”]",
    "「[^」]+」",
    // An apostrophe within a word neither opens nor closes one.
    "(?<![\\p{L}\\p{N}])['‘](?=\\S)(?:[^'‘’\\n]|(?<=\\p{L})['’](?=\\p{L}))+['’](?![\\p{L}\\p{N}])",
    "^ *>.+",
  ].join("|"),
  "gmu",
);
const FOOTNOTE =
  / ?(?:(?<![\w\]])\[(?:[a-z]+ )?#?\d+(?:, ?#?\d+)*\]|\((?:messages?|msg|id|seq) #?\d+(?:, ?#?\d+)*\))/gi;
const MESSAGE_NUMBER = /(?<=(?:message|msg|seq|сообщени\p{L})s? )#?(\d+)/giu;
const REFERENCE = new RegExp(
  [
    String.raw`(?:https?://|www\.)[^\s<>)\]]*[^\s<>)\].,;:!?]`,
    // With no file ending, it may be a time or a ratio.
    String.raw`${PATH_WORD}(?<=\.[a-z]\w{0,20})${LINES_SUFFIX}`,
    String.raw`\b(?:commit|run):[\da-f]{4,64}\b`,
    String.raw`(?<!(?:message|msg|seq)s? )#\d+`,
  ].join("|"),
  "giu",
);

/** The passage of `source` with the same words in the same order. Case, spacing and punctuation may differ. */
function locate(quote: string, source: string): string | undefined {
  const words = quote.match(/[\p{L}\p{M}\p{N}]+/gu);
  if (!words || words.length > MAX_QUOTED_WORDS) return undefined;
  const passage = new RegExp(words.join("[^\\p{L}\\p{N}]+"), "giu");
  const isWhole = new RegExp(whole(""), "uy");
  const isEdge = (index: number): boolean => {
    isWhole.lastIndex = index;
    return isWhole.test(source);
  };
  return [...source.matchAll(passage)].find(({ 0: text, index }) => isEdge(index) && isEdge(index + text.length))?.[0];
}

function locateAny(wordings: string[], sources: { text: string }[]): string | undefined {
  for (const { text } of sources) {
    for (const wording of wordings) {
      const passage = locate(wording, text);
      if (passage) return passage;
    }
  }
  return undefined;
}

/** A quote may run over several lines, whose numbers are no part of it. */
function unnumbered(text: string): string {
  return text.replace(/^\d+: /gm, "");
}

/** An issue's number counts in any form that a commit or a comment may give it, such as the end of a link. */
function mentionOf(reference: string): RegExp {
  if (!reference.startsWith("#")) return new RegExp(`${escapeRegExp(reference)}(?!\\d)`);
  const before = String.raw`#|\bgh-|/(?:issues|pull)/|\b(?:issue|pr|pull request) `;
  return new RegExp(`(?:${before})${reference.slice(1)}(?!\\d)`, "i");
}

function sourcesOf({ debate, exhibits, cited = [] }: Assignment): string[] {
  const seats = debate.snapshot.seats.map(({ id }) => memberOf(debate, id));
  return [
    debate.question,
    questionOf(debate),
    debate.description,
    ...debate.transcript.map((entry) => (entry.type === "argued" || entry.type === "asked" ? entry.text : "")),
    ...seats.flatMap(({ name, stance = "" }) => [name, stance]),
    ...exhibits.flatMap(({ name, content = "" }) => [name, content]),
    ...cited.flatMap(({ cited: name, text }) => [name, text, unnumbered(text)]),
    ...debate.precedents.flatMap(({ title, decision, reasons = "" }) => [title, decision, reasons]),
  ];
}

/** Makes one answer fit for the page: names back in, nothing invented, nothing too long. */
export class Checker {
  /** Quotes and citations that the debate does not hold. */
  dropped = 0;
  private readonly sources: string[];
  private readonly citedTexts: CitedText[];

  constructor(
    private readonly assignment: Assignment,
    private readonly reading: BlindReading,
  ) {
    const asShown = reading.dossier.cited?.map(({ content = "" }) => content) ?? [];
    this.sources = [...sourcesOf(assignment), ...asShown];
    this.citedTexts = assignment.cited ?? [];
  }

  prose(text: string, length: number): string {
    const checked = this.reading.mask
      .reveal(tidy(text).replace(QUOTATION, (quote) => this.asFirstSaid(quote)))
      .replace(QUOTATION, (quote) => (this.isInSources(quote) ? quote : this.drop()))
      .replace(FOOTNOTE, (note) => {
        if (this.namesIssue(note)) return note;
        this.cited(note.match(/\d+/g)?.map(Number) ?? []);
        return "";
      })
      .replace(REFERENCE, (reference) => (this.isReferredTo(reference) ? reference : this.drop()))
      .replace(MESSAGE_NUMBER, (_, id: string) => String(this.cited([Number(id)])[0]?.seq ?? GAP));
    const { debate } = this.assignment;
    const marked = markUnfound(debate, checked, catalogueFor(debate.snapshot.settings.language).marks.not_found);
    return countWords(checked) > 0 ? trimTo(tidy(marked), length) : "";
  }

  list(texts: string[], length: number, count = MAX_ITEMS): string[] {
    return texts
      .slice(0, count)
      .map((text) => cleanLine(this.prose(text, length)))
      .filter(Boolean);
  }

  /** A claim stands only on a real message, and a quote only in a message that its claim cites, or in what that cites. */
  claims(answers: ClaimAnswer[]): Claim[] {
    return answers.slice(0, MAX_ITEMS).flatMap((answer) => {
      const cited = this.cited(answer.citations);
      const { mask } = this.reading;
      const wordings = [answer.quote, mask.reveal(answer.quote), ...mask.originalsOf(answer.quote)];
      const evidence = citedBy(cited, this.citedTexts).map(({ text }) => ({ text: unnumbered(text) }));
      const found = locateAny(wordings, [...cited, ...evidence]);
      if (answer.quote.trim() && !found) this.drop();
      const text = cleanLine(this.prose(answer.text, LENGTH.line));
      const citations = cited.map(({ seq }) => seq).sort((a, b) => a - b);
      const quote = found && shorten(cleanLine(tidy(found)), LENGTH.quote);
      return text && cited.length > 0 ? [{ text, citations, quote }] : [];
    });
  }

  /** What a reason rests on: only what an argument cited and a check found, and only real messages. */
  grounds({ text, evidence, recalled, citations }: ReasonAnswer): StoredGround {
    const { mask } = this.reading;
    const find = (name: string): string | undefined =>
      (this.citedTexts.find(({ cited }) => mask.hide(cited) === name.trim()) ?? this.citedAround(name.trim()))?.cited;
    const named = evidence.map(find);
    this.dropped += named.filter((cited) => !cited).length;
    const cited = [...named, ...(text.match(REFERENCE) ?? []).map(find)].filter((name) => name !== undefined);
    const seqs = this.cited(citations).map(({ seq }) => seq);
    return {
      cited: [...new Set(cited)].slice(0, MAX_ITEMS),
      citations: seqs.sort((a, b) => a - b).slice(0, MAX_ITEMS),
      recalled: recalled || undefined,
    };
  }

  private isInSources(quote: string): boolean {
    return this.sources.some((source) => locate(quote, source));
  }

  /** A seat has several names, and `reveal` gives back only one, which may not be the one that the speaker used. */
  private asFirstSaid(quote: string): string {
    const { mask } = this.reading;
    const originals = mask.originalsOf(quote);
    if (originals.length === 0 || this.isInSources(mask.reveal(quote))) return quote;
    const source = this.sources.find((text) => locate(quote, mask.hideInProse(text)));
    return (source && originals.find((original) => locate(original, source))) || quote;
  }

  private cited(ids: number[]): BlindReading["messages"] {
    const unique = [...new Set(ids)];
    const found = unique.flatMap((id) => this.reading.messages[id - 1] ?? []);
    this.dropped += unique.length - found.length;
    return found;
  }

  /** The cited lines that hold those of `reference`, or the cited commit that it names. */
  private citedAround(reference: string): CitedText | undefined {
    return this.citedTexts.find(({ cited }) => includesLines(cited, reference));
  }

  private isReferredTo(reference: string): boolean {
    const mention = mentionOf(reference);
    return this.citedAround(reference) !== undefined || this.sources.some((source) => mention.test(source));
  }

  /** `[#3606]` looks like a footnote, but is an issue if no message has that number and the debate mentions it. */
  private namesIssue(note: string): boolean {
    const [, number] = /^ ?\[(?:[a-z]+ )?#(\d+)\]$/i.exec(note) ?? [];
    return Number(number) > this.reading.messages.length && this.isReferredTo(`#${number}`);
  }

  private drop(): string {
    this.dropped += 1;
    return GAP;
  }
}
