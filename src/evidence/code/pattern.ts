import { RE2JS } from "re2js";
import { escapeRegExp } from "../../text/regexp.ts";

/** RE2's time is the text's length times the pattern's size, so both are bounded. */
const MAX_PROGRAM = 500;
export const MAX_LINE = 1_000;
const MAX_LITERAL = 40;

const TOKEN =
  /\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\[\^?\]?(?:\[:[^\]]*:\]|\\.|[^\]\\])*\]|\((?:\?(?:P?<\w+>|[a-zA-Z-]*[:)]))?|[*+?]\??|\{\d+(?:,\d*)?\}\??|./gsu;
const REPEAT = /^(?:[*+?]|\{\d)/;
const OPTIONAL = /^(?:[*?]|\{0)/;
const LITERAL = /^(?:[^\\.^$|()[*+?]|\\[^\da-zA-Z])$/u;
const FLAGS = /^\(\?[a-zA-Z-]*\)$/;

/** Each entry lists literals of which a match must hold at least one. */
type Needs = string[][];

const strengthOf = (choices: string[]): number => Math.min(...choices.map((literal) => literal.trim().length));
const strongestFirst = (needs: Needs): Needs => needs.toSorted((a, b) => strengthOf(b) - strengthOf(a));

/** Reads up to the end of the group, and takes those tokens off the list. */
function needsOf(tokens: string[]): Needs {
  const branches: Needs[] = [];
  let needs: Needs = [];
  let run = "";
  const endRun = (): void => {
    if (run) needs.push([run]);
    run = "";
  };
  for (let token = tokens.shift(); token && token !== ")"; token = tokens.shift()) {
    const inner = token.startsWith("(") ? needsOf(tokens) : [];
    const repeats: string[] = [];
    while (REPEAT.test(tokens[0] ?? "")) repeats.push(tokens.shift() ?? "");
    const isNeeded = !repeats.some((repeat) => OPTIONAL.test(repeat));
    const isLiteral = LITERAL.test(token);
    if (isLiteral && isNeeded) run += token.replace(/^\\/, "");
    if (!isLiteral || repeats.length > 0) endRun();
    if (isNeeded) needs.push(...inner);
    if (token === "|") {
      branches.push(needs);
      needs = [];
    }
  }
  endRun();
  if (branches.length === 0) return needs;
  const best = [...branches, needs].map((branch) => strongestFirst(branch)[0]);
  return best.every((choices) => choices !== undefined) ? [best.flat()] : [];
}

/** With nothing but short literals in it, the built-in engine has nothing to backtrack over. */
function anyLiteral(choices: string[], flags: string): RegExp {
  const escaped = choices.map((literal) => escapeRegExp(literal.slice(0, MAX_LITERAL)));
  return new RegExp(escaped.join("|"), flags);
}

function compile(source: string): RE2JS | undefined {
  try {
    return RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
  } catch {
    return undefined;
  }
}

/** A model's pattern, in any letter case. RE2 decides, and is asked only about lines that hold the pattern's literals. */
export class Pattern {
  /** Why it is searched for as plain text. */
  readonly takenLiterally: string | undefined;
  readonly #program: RE2JS;
  readonly #scanner: RegExp | undefined;
  readonly #filters: RegExp[];
  /** The literals are the whole pattern. */
  readonly #isPlain: boolean;
  readonly #isAscii: boolean;

  constructor(typed: string) {
    const given = typed.normalize();
    this.#isAscii = !/\P{ASCII}/u.test(given);
    const program = compile(given);
    if (!program) this.takenLiterally = "it is not valid RE2";
    else if (program.programSize() > MAX_PROGRAM) this.takenLiterally = "it repeats too much";
    const source = this.takenLiterally ? RE2JS.quote(given) : given;
    this.#program = (!this.takenLiterally && program) || RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);

    const tokens = source.includes("\\Q") ? [] : (source.match(TOKEN) ?? []).filter((token) => !FLAGS.test(token));
    const isAllLiterals = tokens.every((token) => token === "|" || LITERAL.test(token)) && !source.includes("(?");
    const [first, ...others] = strongestFirst(needsOf(tokens));
    this.#scanner = first && anyLiteral(first, "gi");
    this.#filters = others.slice(0, 4).map((choices) => anyLiteral(choices, "i"));
    this.#isPlain = isAllLiterals && first?.every((literal) => literal.length <= MAX_LITERAL) === true;
  }

  /** An accented letter can be stored in two ways, and macOS names files in the rarer one. */
  comparable(text: string): string {
    return this.#isAscii ? text : text.normalize();
  }

  /** The first offset, from `from` on, whose line may match. -1 if there is none. */
  nextCandidate(text: string, from: number): number {
    if (!this.#scanner) return from <= text.length ? from : -1;
    this.#scanner.lastIndex = from;
    return this.#scanner.exec(text)?.index ?? -1;
  }

  /** For a line that holds a candidate. "unsure" if it is too long to be searched whole, and the part had no match. */
  judge(line: string, candidate: number): boolean | "unsure" {
    if (this.#isPlain) return true;
    if (!this.#filters.every((filter) => filter.test(line))) return false;
    if (line.length <= MAX_LINE) return this.#program.test(line);
    const start = Math.max(0, candidate - MAX_LINE / 2);
    return this.#program.test(line.slice(start, start + MAX_LINE)) || "unsure";
  }

  matches(line: string): boolean {
    const candidate = this.nextCandidate(line, 0);
    return candidate >= 0 && this.judge(line, candidate) === true;
  }
}
