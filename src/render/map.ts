import { methodOf } from "../debate/methods/table.ts";
import { type EntryOf, entriesOf, type IssueDebate, memberOf, verdictOf, winnerOf } from "../debate/state/debate.ts";
import { seatNumberOf } from "../debate/state/seats.ts";
import { anyOf, GUARD } from "../markdown/quote-guards.ts";
import { cleanLine, shorten } from "../text/clean.ts";
import { claimsOf } from "./claims.ts";
import { catalogueOf } from "./languages/catalogue.ts";

const MAX_LENGTH = 5_000;
/** Characters of a claim, from roomy to what ten seats with the longest names can afford. */
const WIDTHS = [140, 100, 60, 30];
const CLAIMS_PER_SEAT = 2;

// Mermaid reads quotes, HTML, entities, Markdown, comments and math inside a label, and has no escape for some.
const LOOKALIKES: Record<string, string> = { '"': "”", "`": "’", "<": "‹", ">": "›", "*": "∗", "\\": "∖" };
const SYNTAX = anyOf(
  /(?<=[@#&\]])/, // mentions, references, entities and links
  /(?<=%)(?=%)|(?<=\$)(?=\$)/, // comments and math
  /(?<=direction)/, // a keyword even inside quotes
  /(?<=:)(?=\S)|(?<=gh-)(?=\d)|(?<=www)(?=\.)/, // icons and bare links
  /^(?=[-+\d])/, // lists
);

/** Mermaid source for who claimed what and how support moved. Undefined when the moderator named no claim. */
export function argumentMap(debate: IssueDebate): string | undefined {
  for (const width of WIDTHS) {
    const claimed = positions(debate, width);
    if (claimed.length === 0) return undefined;
    const lines = [...claimed, ...movement(debate, width)];
    const source = ["flowchart LR", ...lines].join("\n  ");
    if (source.length < MAX_LENGTH) return source;
  }
  return undefined;
}

function label(text: string): string {
  return `"${text.replace(/["`<>*\\]/g, (mark) => LOOKALIKES[mark] ?? mark).replace(SYNTAX, GUARD) || "…"}"`;
}

function brief(text: string, width: number): string {
  return shorten(cleanLine(text), width);
}

function nameOf(debate: IssueDebate, id: string, width: number): string {
  return brief(memberOf(debate, id).name, Math.ceil(width / 3));
}

function positions(debate: IssueDebate, width: number): string[] {
  const { terms } = catalogueOf(debate);
  const verdict = verdictOf(debate);
  const findings = verdict?.type === "ruled" ? verdict.findings : undefined;
  const winnerId = winnerOf(debate);
  const seats = debate.snapshot.seats.map(({ id }, index) => {
    const node = `s${index + 1}`;
    const stance = brief(memberOf(debate, id).stance ?? "", Math.ceil(width / 2));
    const title = [nameOf(debate, id, width), stance].filter(Boolean).join(": ");
    const concession = brief(findings?.sides?.find((side) => side.seatId === id)?.concession ?? "", width);
    const edges = claimsOf(debate, id)
      .slice(0, CLAIMS_PER_SEAT)
      .map((claim, at) => `${node} --> ${node}c${at + 1}(${label(brief(claim, width))})`);
    if (concession) edges.push(`${node} -.->|${label(terms.concession)}| ${node}y(${label(concession)})`);
    return { node: `${node}[${label(id === winnerId ? `★ ${title}` : title)}]`, edges };
  });
  return seats.some(({ edges }) => edges.length > 0) ? seats.flatMap(({ node, edges }) => [node, ...edges]) : [];
}

/** Each voter is an arrow, from the seat it backed first to the seat it backed last. */
function movement(debate: IssueDebate, width: number): string[] {
  const { snapshot } = debate;
  const argued = entriesOf(debate, "argued");
  if (!methodOf(snapshot).seatsVote && !argued.some((entry) => entry.supportId)) return [];
  const backed = (entry: EntryOf<"argued">): string => entry.supportId ?? entry.speakerId;
  const moves = snapshot.seats.flatMap(({ id }) => {
    const own = argued.filter((entry) => entry.speakerId === id);
    const [first, last] = [own[0], own.at(-1)];
    return first && last ? [{ id, first: backed(first), last: backed(last) }] : [];
  });
  if (moves.length === 0) return [];

  const { terms } = catalogueOf(debate);
  const node = (when: string, id: string): string => `${when}${seatNumberOf(snapshot, id)}`;
  const column = (when: "first" | "last", title: string): string[] => [
    `subgraph ${when} [${label(title)}]`,
    ...[...new Set(moves.map((move) => move[when]))].map((id) => {
      const votes = moves.filter((move) => move[when] === id).length;
      return `  ${node(when, id)}[${label(`${nameOf(debate, id, width)} (${votes})`)}]`;
    }),
    "end",
  ];
  const arrows = moves.map(({ id, first, last }) => {
    const arrow = first === last ? "-->" : "==>";
    return `${node("first", first)} ${arrow}|${label(nameOf(debate, id, width))}| ${node("last", last)}`;
  });
  return [...column("first", terms.firstVote), ...column("last", terms.lastVote), ...arrows];
}
