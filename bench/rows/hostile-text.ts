import { parseComment } from "../../src/commands/parse.ts";
import { CHARACTERS } from "../../src/debate/limits.ts";
import { MAX_BODY_LENGTH } from "../../src/github/comments.ts";
import { quote } from "../../src/markdown/quote.ts";
import { digits, type Figure, type Row, times } from "../row.ts";

/** A beginning, and the piece that is repeated after it. */
type Shape = [start: string, piece: string];

const COMMENTS: Shape[] = [
  ...["\n", " ", "`", "> ", "```\n", "<!--", "/court support a\n", "/court ", "On a, b wrote:\n", "\u200b"].map(
    (piece): Shape => ["", piece],
  ),
  ["/court duel ", "a vs "],
  ["/court open ", 'a="'],
  ["/court override ", "because "],
  ["/court seat ", "a as for "],
  ["/court rule\n", "Reasons:\n- a\n"],
  ["/court ask ", " \t"],
  ["/court ", "x"],
  ["a /court x", ' \\" `` “ <!-- /court y'],
  ["", "Fra: a\nSendt: 09:12\n"],
  ["/court rule\n", '"WHO" …\n'],
];

const ARGUMENTS: Shape[] = [
  ...["[", "[a](", "![", "*a ", "_a*", "> ", "- ", "<a ", "@a ", "`@a` ", "&#", "\\", "$", "|", "```\n@a\n"],
  ...["|a|b|\n|-|-|\n", "`@a`\n\n", "- `#1`\n", "https://github.com/a/b/issues/1 ", "www.a.", "[^a]: `@a`\n"],
].map((piece) => ["`@a` ", piece]);

const SCALES = [1, 4, 16];
const TRIES = 5;

function bestMs(work: () => unknown) {
  const timings = times(TRIES, () => {
    const began = performance.now();
    work();
    return performance.now() - began;
  });
  return Math.min(...timings);
}

/** The largest scale is the longest text that can arrive. */
function growth(what: string, handle: (text: string) => unknown, shapes: Shape[], longest: number): Figure[] {
  const timingsAt = (scale: number) =>
    shapes.map(([start, piece]) => {
      const text = start.padEnd((longest * scale) / 16, piece);
      return bestMs(() => handle(text));
    });
  // Once to warm up.
  timingsAt(1);
  const timings = SCALES.map(timingsAt);
  const slowest = timings.map((each) => digits(Math.max(...each), 1));
  const total = timings.map((each) => each.reduce((sum, ms) => sum + ms));
  return [
    {
      measure: `${what}: the slowest of ${shapes.length} hostile texts at 1×, 4×, 16×`,
      court: `${slowest.join(", ")} ms`,
    },
    {
      measure: "all of them together, against 1×",
      court: total.map((ms) => `${digits(ms / total[0], 1)}×`).join(", "),
      baseline: "1×, 4×, 16×: linear",
    },
  ];
}

export const parser: Row = async () => growth("commands", parseComment, COMMENTS, MAX_BODY_LENGTH);
export const quoting: Row = async () => growth("quoting", quote, ARGUMENTS, CHARACTERS.argument);
