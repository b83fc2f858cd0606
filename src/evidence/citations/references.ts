import { type Citation, type FileCitation, parseCitation } from "../../debate/citation.ts";
import { linesBeside, withSlashes } from "../../text/place.ts";

/** `sure` is false where the words could be ordinary prose, so that finding nothing is not worth a mark. */
export type Reference = Citation & { sure: boolean };
export type Placed = Reference & { start: number; end: number };

const MAX_WORD = 500;
const MAX_PATH = 200;

const EXTENSIONS = new Set(
  `adoc astro bash bin c cc cfg cjs clj conf cpp cs css csv dart erl ex exs gif go gql gradle graphql h hcl hpp hs html
  ini ipynb java jpeg jpg js json jsonl jsx kt lock lua md mdx mjs mts pdf php png prisma proto ps1 py rb rs rst scala
  scss sh sql svelte svg swift tf toml ts tsv tsx txt vue wasm xml yaml yml zig zip`.split(/\s+/),
);
const BARE_FILE = /^(?:Dockerfile|Makefile|Gemfile|Procfile|Jenkinsfile|CODEOWNERS|LICENSE|go\.mod|\.[a-z][\w.-]+)$/;
const PRODUCT = /^(?:[A-Z][\w-]*|node|next|nuxt|nest|vue|react|angular|ember|express|three|d3|chart|moment)\.js$/;

const DELIMITER = /[\s`<>()[\]{}"'|*,;“”‘’«»]/g;
/** `src/my file.ts`, but not `cat src/a.ts` or `src/a.ts and b.ts`. */
const SPACED_PATH = String.raw`[^\x60\s.]{1,100}/[^\x60\s./]{1,100}(?: [^\x60\s.]{1,100}){1,9}\.[a-z][\w:#-]{0,30}`;
/** Routers name folders `[id]` and `(auth)`. */
const BRACKETED = String.raw`(?<=/)(?:\[{1,2}[\w.-]{1,40}\]{1,2}|\([\w.-]{1,40}\))(?=[/.]\S)`;
const WORD = new RegExp(
  String.raw`\x60([^\x60\s]{1,500}|${SPACED_PATH})\x60|(?:(?!${DELIMITER.source}).|${BRACKETED})+`,
  "g",
);
const FENCE = /^ {0,3}(?:```|~~~)/gm;
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
/** In scripts without spaces a path begins and ends where the script changes, unless those letters are part of it. */
const AROUND_PATHS = new RegExp(
  String.raw`[\u3000-\u3003\u3008-\u3011\uff01-\uff0f\uff1a-\uff1f]|(?<![/_${UNSPACED}-])[${UNSPACED}]+(?![/_${UNSPACED}-]|\.[a-z])`,
  "gu",
);
const CONTEXT = 40;

/** The files, issues and pull requests that a text seems to name, in order. A `known` path may hold any character. */
export function findReferences(written: string, known: readonly string[] = []): Placed[] {
  const plain = new Map(known.toSorted((a, b) => b.length - a.length).map((path) => [asOneWord(path), path]));
  const text = [...plain]
    .reduce((sofar, [word, path]) => sofar.replaceAll(path, () => word), written)
    .replace(AROUND_PATHS, (letters) => " ".repeat(letters.length));
  const fences = [...text.matchAll(FENCE)].map((fence) => fence.index);
  const found: Placed[] = [];
  let passed = 0;
  for (const { 0: whole, 1: code, index: start } of text.matchAll(WORD)) {
    while ((fences[passed] ?? text.length) < start) passed += 1;
    if (whole.length > MAX_WORD) continue;
    const word = code ?? whole.replace(/(?<![.:!?])[.:!?]+$/, "");
    const before = text.slice(Math.max(0, start - CONTEXT), start);
    const reference = readWord(word, { before, inCode: code !== undefined, known: plain });
    if (!reference) continue;
    const sure = reference.sure && passed % 2 === 0;
    found.push(withLinesBeside({ ...reference, sure, start, end: start + (code ? whole : word).length }, before, text));
  }
  return found;
}

function asOneWord(path: string): string {
  return path.replace(DELIMITER, "_");
}

/** For a text that is meant as a list of references, where a bare word may be a folder and nothing is mere prose. */
export function listedReferences(text: string, known?: readonly string[]): Reference[] {
  const found = findReferences(text, known);
  const words = [...text.matchAll(/[^\s,;`]+/g)].filter(
    ({ 0: word, index }) => !found.some(({ start, end }) => index < end && index + word.length > start),
  );
  const guesses = words.flatMap(([word]) => readWord(word.replace(/[.!?]$/, ""), { before: "", inCode: true }) ?? []);
  const isDotFile = (guess: Reference): boolean => guess.kind === "file" && guess.path.startsWith(".");
  return [
    ...found.map((reference) => ({ ...reference, sure: true })),
    ...guesses.map((guess) => ({ ...guess, sure: guess.sure || isDotFile(guess) })),
  ];
}

export function leavesRepo(path: string): boolean {
  return path.split(/[/\\]/).includes("..");
}

/** "lines 3 to 9 of src/queue.ts", or "src/queue.ts (L3)". */
function withLinesBeside(placed: Placed, before: string, text: string): Placed {
  if ((placed.kind !== "file" && placed.kind !== "package") || placed.lines) return placed;
  const { lines, length } = linesBeside(before, text.slice(placed.end, placed.end + CONTEXT));
  return { ...placed, lines, end: placed.end + length };
}

interface Setting {
  /** The text just before the word. */
  before: string;
  inCode: boolean;
  /** Paths that exist, by the word that stands for each. */
  known?: ReadonlyMap<string, string>;
}

function readWord(word: string, setting: Setting): Reference | undefined {
  const citation = parseCitation(word);
  switch (citation.kind) {
    case "run":
      return { ...citation, sure: true };
    case "issue": {
      const sure = citation.home !== undefined || /\b(?:issue|pr|pull request|see) $/i.test(setting.before);
      return { ...citation, sure };
    }
    case "commit":
    case "package":
      return { ...citation, sure: true };
    case "file":
      if (!citation.home) return readPath(citation, setting);
      return citation.path.length > MAX_PATH * 2 || /\p{C}/u.test(citation.path)
        ? undefined
        : { ...citation, sure: true };
  }
}

function readPath(citation: FileCitation, setting: Setting): Reference | undefined {
  // Editors and coding agents put an @ before a path, and Windows writes its slashes the other way.
  const bare = citation.path.replace(/^@/, "");
  const held = setting.known?.get(citation.path) ?? setting.known?.get(bare);
  const path = withSlashes(held ?? bare).replace(/^\.?\/|\/$/g, "");
  const sure = held ? true : guessAtPath(path, citation, setting);
  return sure === undefined ? undefined : { ...citation, path, sure };
}

/** For a word that is not known to exist: true if it is surely meant as a path, false if it may be, else undefined. */
function guessAtPath(
  path: string,
  { path: word, lines }: FileCitation,
  { before, inCode }: Setting,
): boolean | undefined {
  if (path.length > MAX_PATH || !/^(?:[\p{L}\p{N}\p{M} _.@+$()[\]/-]|#(?=\/))+$/u.test(path)) return undefined;
  // In quote marks it is an import in someone's code, and says nothing about this repository's root.
  if (leavesRepo(path)) return /[\p{L}\p{N}]/u.test(path) && !/['"]$/.test(before) ? true : undefined;

  const parts = path.split("/");
  const [first = "", name = ""] = [parts[0], parts.at(-1)];
  const nested = parts.length > 1;
  if (parts.some((part) => part === "" || part === ".") || (nested && /^[\w-]+\.\w/.test(first))) return undefined;
  const marked = inCode || lines !== undefined;
  const extension = /.\.([a-z][a-z\d]{0,9})$/.exec(name)?.[1];
  // "React/Next.js" is a choice of products, and "src/App.js" a file.
  if (PRODUCT.test(name) && !marked && !(nested && /^[a-z.]/.test(first) && /^[A-Z]/.test(name))) return undefined;
  if (PRODUCT.test(name) && !nested) return false;
  if (extension && EXTENSIONS.has(extension)) return nested || marked;
  // It may be a folder. The tree will tell, and a wrong guess costs nothing.
  const plausible = (nested || word.endsWith("/") || inCode) && (extension !== undefined || !word.startsWith("/"));
  return plausible || (BARE_FILE.test(name) && marked) ? false : undefined;
}
