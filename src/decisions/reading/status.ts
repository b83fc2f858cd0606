import { isReplaced, STANDINGS, type Standing, statusAtStart } from "../../debate/precedent.ts";
import { cleanLine } from "../../text/clean.ts";
import type { Field, Located } from "./blocks.ts";
import { dateIn } from "./dates.ts";
import { isFact, isUnder, type Outline, type Section, topicOf } from "./outline.ts";

/** One place where a record says how it stands. */
export interface Statement extends Located {
  /** Undefined for words that Court does not know. */
  standing?: Standing;
  state: string;
  date?: string;
  /** The field or the section is called "status", so the line may be rewritten. */
  isStatus: boolean;
  from?: Field["from"] | "section";
}

const CLAUSE_BREAK = /[,;(:→]|\. |->| [-–—] | (?=(?:and|but|then|later|now) )/;
const LEAD_IN =
  /^\P{L}*(?:(?:and|but|then|later|now|note|warning|(?:this|it)(?: (?:adr|decision|record|document|rfc|proposal))?|is|was|has|been) )*/iu;
/** What may follow a status that does not open its field: "Rejected alternatives are below" gives none. */
const AFTER_STATUS = /^\s*(?:$|\P{L}(?<!\s)|(?:by|on|in|as|at|since|with|par|durch)\b)/iu;
/** From here on a line speaks of another record, which has a status and a date of its own. */
const ABOUT_ANOTHER =
  /\b(?:super[sc]edes|replaces|amends|extends|clarifies|see|relate[sd] to)\b[^;]*|(?<=(?:super[sc]e+ded|replaced) by) (?!.* on ).*/gi;
const EMPTY = /^(?:n\/?a|none|null|no|nothing|tbd|\P{L}*|\{.*\})$/iu;

function statementsOn({ text, line }: Located, opensField: boolean): Statement[] {
  const own = cleanLine(text).replace(ABOUT_ANOTHER, "");
  const clauses = own
    .split(CLAUSE_BREAK)
    .map((clause) => clause.replace(LEAD_IN, "").trim())
    .filter(Boolean);
  const date = dateIn(own);
  return clauses.flatMap((clause, index) => {
    const found = statusAtStart(clause);
    const counts = found && ((opensField && index === 0) || AFTER_STATUS.test(clause.slice(found.words.length)));
    if (!found || !counts) return [];
    const state = found.standing === "superseded" ? found.standing : found.words.toLowerCase();
    return { text, line, standing: found.standing, state, date, isStatus: true };
  });
}

function statementsIn(value: Located, opensField: boolean): Statement[] {
  const known = statementsOn(value, opensField);
  if (known.length > 0 || !opensField || EMPTY.test(value.text.trim())) return known;
  const [words] = /\p{L}[\p{L}\p{M}-]{0,19}(?: [\p{L}\p{M}-]{1,20}){0,2}/u.exec(cleanLine(value.text)) ?? [];
  return words && !topicOf(words) && !/^super[sc]edes|^amends/i.test(words)
    ? [{ ...value, state: words.toLowerCase(), isStatus: true }]
    : [];
}

function linesOf({ prose }: Section): Located[] {
  return prose.flatMap(({ text, line }) =>
    text.split("\n").map((each, offset) => ({ text: each, line: line + offset })),
  );
}

function statedInFields({ fields }: Section): Statement[] {
  return fields.flatMap((field): Statement[] => {
    const { name, text, line, from } = field;
    const topic = topicOf(name);
    if (topic === "status") return statementsIn(field, true).map((statement) => ({ ...statement, from }));
    const namesOne = topic === "successor" && (/\d/.test(text) || !EMPTY.test(text.trim()));
    return namesOne ? [{ text, line, standing: "superseded", state: "superseded", isStatus: false }] : [];
  });
}

/** A notice such as "This decision was superseded by 9". "Deprecated in Node 20, it must go" is about something else. */
function notices(section: Section): Statement[] {
  const isNotice =
    /^\P{L}*(?:\p{L}+:? )?(?:(?:this (?:adr|decision|record|document|rfc) \D{0,20})|(?:\p{L}+ly )?super[sc]e+ded by|\p{L}+\P{L}*$)/iu;
  return linesOf(section)
    .filter(({ text }) => isNotice.test(text))
    .flatMap((line) => statementsOn(line, false))
    .filter(({ standing }) => isReplaced(standing) || standing === "rejected")
    .map((statement) => ({ ...statement, isStatus: false }));
}

export function statementsOf({ sections }: Outline): Statement[] {
  const [head] = sections;
  // An option can have a status too.
  const own = sections.filter(
    (section) => !isUnder(section, ({ topic }) => topic === "options" || topic === "context"),
  );
  const stated = own.flatMap((section) => {
    if (section.topic !== "status") {
      if (section === head || isFact(section.topic)) return [...statedInFields(section), ...notices(section)];
      return /^(?:links|more information|related.*)$/i.test(section.heading?.text ?? "") ? notices(section) : [];
    }
    const history = section.fields
      .filter(({ from }) => from === "table")
      .map(({ name, text, line }) => ({ text: `${name}, ${text}`, line }));
    return [
      ...statedInFields(section),
      ...linesOf(section)
        .flatMap((line, index) => statementsIn(line, index === 0))
        .map((each): Statement => ({ ...each, from: "section" })),
      ...history.flatMap((row) => statementsOn(row, false)).map((each) => ({ ...each, isStatus: false })),
    ];
  });
  if (stated.length > 0) return stated;
  const elsewhere = sections.filter((section) => section.parent === head && section.topic !== "options");
  return elsewhere.flatMap(statedInFields).filter(({ standing }) => standing);
}

/** The latest, where all are dated, and otherwise the gravest. */
export function prevailing(statements: Statement[]): Statement | undefined {
  const isDated = statements.every(({ date }) => date);
  const rank = ({ standing }: Statement): number => (standing ? STANDINGS.indexOf(standing) : STANDINGS.length);
  return statements.toSorted((a, b) => (isDated && b.date?.localeCompare(a.date ?? "")) || rank(a) - rank(b))[0];
}
