import { SIDES } from "../debate/formats.ts";
import { CONFIDENCE_OF, type Findings, type SideSummary } from "../debate/ruling.ts";
import { readBoolean } from "../debate/typed-settings.ts";
import { cleanText } from "../text/clean.ts";
import type { Reading } from "./instruction.ts";
import { splitLines } from "./lines.ts";
import { badValue, excerpt, isMistaken, type Mistaken, mistaken } from "./mistakes.ts";
import { readSeatName } from "./seat-names.ts";
import { inEnglish } from "./synonyms.ts";
import { asText, asWord, dropPunctuation, readText, takeUntil, unquote } from "./words.ts";

/** `Label:`, perhaps in bold or as a heading or a list item. */
const LABEL = /^(?:#{1,6} |[-*] )?\*{0,2}(\p{L}{1,20}(?: \p{L}{1,20})?)\*{0,2}\s?:(?:\*\*)?/u;
const BULLET = /^(?:[-*+•]|\d{1,2}[.)])\s+/;
const NOTHING = /^(none|nothing|n\/a|-)?\.?$/i;
const CONFIDENCE = /^(\p{L}+)?[\s(,:–—-]{0,4}(?:(\d{0,3}[.,]?\d{1,25}(?:e-\d+)?) ?(%|\/ ?\d{1,3})?\)?)?$/u;

const LABELS = [
  "decision",
  "summary",
  "reasons",
  "unresolved",
  "agreed",
  "dissent",
  "conditions",
  "confidence",
  "winner",
  "consensus",
] as const;
type Label = (typeof LABELS)[number];
const ONE_LINE: readonly Label[] = ["confidence", "winner", "consensus"];

/** What follows `/court rule`. Text under no label is the decision. */
export function readRuling(body: string): Reading {
  const sections = new Map<Label, string[]>();
  const sides: SideSummary[] = [];
  let current: Label = "decision";
  for (const { text, live } of splitLines(body)) {
    const side = live ? readSide(text.trim(), sides.length > 0 || sections.has("winner")) : undefined;
    if (side && isMistaken(side)) return side;
    if (side) {
      sides.push(side);
      current = "decision";
      continue;
    }
    const [head = "", word = ""] = (live && LABEL.exec(text.trim())) || [];
    const label = LABELS.find((known) => known === inEnglish(word) || known === `${inEnglish(word)}s`);
    if (label) current = label === "summary" ? "decision" : label;
    const content = label ? text.trim().slice(head.length).trim() : text;
    if (!sections.has(current)) sections.set(current, []);
    sections.get(current)?.push(content);
    if (content.trim() && ONE_LINE.includes(current)) current = "decision";
  }

  const section = (label: Label): string => cleanText(sections.get(label)?.join("\n") ?? "");
  const findings: Partial<Findings> = sides.length > 0 ? { sides } : {};
  for (const label of sections.keys()) {
    const mistake = section(label) && addFinding(findings, label, section(label));
    if (mistake) return mistake;
  }
  const text = readText(section("decision"));
  return text ? { type: "rule", text, findings } : undefined;
}

function addFinding(findings: Partial<Findings>, label: Label, text: string): Mistaken | undefined {
  switch (label) {
    case "reasons":
    case "unresolved":
      findings[label] = readList(text);
      break;
    case "agreed":
      findings.decisions = readList(text);
      break;
    case "dissent":
    case "conditions":
      findings[label] = readText(text);
      break;
    case "winner":
      if (!NOTHING.test(text) && !/^(tie|draw)\.?$/i.test(text)) findings.winnerId = readSeatName(text);
      break;
    case "consensus":
      findings.consensus = readBoolean(dropPunctuation(text));
      if (findings.consensus === undefined) return badValue("Consensus", text, ["yes", "no"]);
      break;
    case "confidence":
      findings.confidence = readConfidence(text);
      if (findings.confidence === undefined) return badValue("Confidence", text, ["High", "Medium", "Low", "0–1"]);
  }
  return undefined;
}

/** Bullets, or else one item a line, or else one line with semicolons. */
function readList(text: string): string[] {
  if (NOTHING.test(text)) return [];
  const lines = text.split("\n").filter((line) => line.trim());
  if (!lines.some((line) => BULLET.test(line))) {
    return (lines.length > 1 || unquote(text) ? lines : text.split("; ")).map(readText);
  }
  const items: string[][] = [];
  for (const line of lines) {
    if (BULLET.test(line) || items.length === 0) items.push([]);
    items.at(-1)?.push(line.replace(BULLET, "").trim());
  }
  return items.map((item) => readText(item.join("\n")));
}

/** `High`, `0.8`, `80%`, `8/10` or `High (0.8)`. */
function readConfidence(text: string): number | undefined {
  const [, level, amount, scale = "1"] = CONFIDENCE.exec(dropPunctuation(text).toLowerCase()) ?? [];
  const ofLevel = Object.entries(CONFIDENCE_OF).find(([name]) => name === inEnglish(level ?? ""))?.[1];
  if (!amount) return ofLevel;
  const confidence = Number(amount.replace(",", ".")) / (scale === "%" ? 100 : Number(scale.replace("/", "")));
  return confidence <= 1 ? confidence : undefined;
}

/**
 * A row of the table: `Proponent: ARGUMENT | CONCESSION | RISK`, or `Side WHO: …` for any seat. With no bar at all it
 * is prose, except where the form has its table.
 */
function readSide(line: string, isInTable: boolean): SideSummary | Mistaken | undefined {
  const row = line.replace(BULLET, "").replace(/^\*\*([^*]{1,120})\*\*/, "$1");
  const isRole = SIDES.some((side) => side === inEnglish(/^(\p{L}+)\s?:/u.exec(row)?.[1] ?? ""));
  if (!isRole && !/^side\s/i.test(row)) return undefined;
  const who = takeUntil(row.replace(/^side\s+/i, ""), /:/);
  const main = takeUntil(who.rest.slice(1).trim(), /\|/);
  const concession = takeUntil(main.rest.slice(1).trim(), /\|/);
  if (!concession.rest) {
    const isRow = main.rest ? isRole || row.includes(" | ") : isRole && isInTable && !BULLET.test(line);
    return isRow ? mistaken({ kind: "short_row", typed: excerpt(row) }) : undefined;
  }
  return {
    seatId: readSeatName(who.value),
    mainArgument: readText(main.value),
    concession: readText(concession.value),
    risk: readText(concession.rest.slice(1)),
  };
}

/** The lines below `/court rule`. */
export function writeRuling(decision: string, findings: Partial<Findings>): string {
  const field = (label: string, value: string | number | boolean | undefined): string[] =>
    value === undefined ? [] : [`${label}: ${typeof value === "string" ? asText(value) : value}`];
  const list = (label: string, items: string[] | undefined): string[] => {
    if (!items) return [];
    return items.length === 0 ? [`${label}: none`] : [`${label}:`, ...items.map((item) => `- ${asText(item)}`), ""];
  };
  return [
    "",
    ...field("Decision", decision),
    ...list("Reasons", findings.reasons),
    ...field("Confidence", findings.confidence),
    ...field("Dissent", findings.dissent),
    ...field("Conditions", findings.conditions),
    ...field("Winner", findings.winnerId),
    ...field("Consensus", findings.consensus),
    ...list("Agreed", findings.decisions),
    ...list("Unresolved", findings.unresolved),
    ...(findings.sides ?? []).map(
      (side) =>
        `Side ${asWord(side.seatId)}: ${[side.mainArgument, side.concession, side.risk].map(asText).join(" | ")}`,
    ),
  ].join("\n");
}
