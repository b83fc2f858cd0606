import { parseComment } from "../../src/commands/parse.ts";
import { CHARACTERS } from "../../src/debate/limits.ts";
import { MAX_FILE_BYTES } from "../../src/evidence/code/texts.ts";
import { MAX_BODY_LENGTH } from "../../src/github/comments.ts";
import { quote } from "../../src/markdown/quote.ts";
import { withoutSecrets } from "../../src/text/secrets/without-secrets.ts";
import { digits, type Figure, type Row } from "../row.ts";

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

const NEAR_SECRETS: Shape[] = [
  ...["a", "a1", "ghp_", "-ghp_", "xoxb-", "SG.", "sk-", "AKIA ", "eyJ", "-eyJ", "eyJaaaaaaaaaaaa.", "hf_", "ops_ey"],
  ...["://", "://a:", "://a:@", ";password=", "token=a1", "token:", " ", "-", "\\/", "-----BEGIN PRIVATE KEY-----"],
  `token: ${"a1".repeat(10)} `,
].flatMap((piece): Shape[] => [
  ["", piece],
  ["@@ -1 +1 @@\n-----BEGIN PRIVATE KEY-----\n", piece],
]);

const SCALES = [1, 4, 16];
const TRIES = 5;

async function bestMs(work: () => unknown) {
  let best = Number.POSITIVE_INFINITY;
  for (let tries = 0; tries < TRIES; tries += 1) {
    const began = performance.now();
    await work();
    best = Math.min(best, performance.now() - began);
  }
  return best;
}

/** The largest scale is the longest text that can arrive. */
async function growth(
  what: string,
  handle: (text: string) => unknown,
  shapes: Shape[],
  longest: number,
): Promise<Figure[]> {
  const timingsAt = async (scale: number) => {
    const each = [];
    for (const [start, piece] of shapes) {
      const text = start.padEnd((longest * scale) / 16, piece);
      each.push(await bestMs(() => handle(text)));
    }
    return each;
  };
  // Once to warm up.
  await timingsAt(1);
  const timings = [];
  for (const scale of SCALES) timings.push(await timingsAt(scale));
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
export const secrets: Row = async () => growth("finding secrets", withoutSecrets, NEAR_SECRETS, MAX_FILE_BYTES);
