export type Lines = [first: number, last: number];

interface Named {
  /** The repository that the text places it in: an address, or `owner/name`. Absent for "this one". */
  home?: string;
  /** False where the words could be ordinary prose, so that finding nothing is not worth a mark. */
  sure: boolean;
}

export interface FileReference extends Named {
  kind: "file";
  /** In a link, it begins with the branch or commit. */
  path: string;
  lines?: Lines;
}

export interface IssueReference extends Named {
  kind: "issue";
  number: number;
  /** The anchor of one comment or review, such as `issuecomment-7`. */
  comment?: string;
}

export type Reference = FileReference | IssueReference;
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
const LINK = /^(https?:\/\/[^/]+(?:\/[^/]+){2,4}?)\/(?:(?:blob|tree)\/([^?#]+)|(?:issues|pull)\/(\d{1,9})\b)/;
const COMMENT = /#(issuecomment-\d+|pullrequestreview-\d+|discussion_r\d+)$/;
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
/** In scripts without spaces a path begins and ends where the script changes, unless those letters are part of it. */
const AROUND_PATHS = new RegExp(
  String.raw`[\u3000-\u3003\u3008-\u3011\uff01-\uff0f\uff1a-\uff1f]|(?<![/_${UNSPACED}-])[${UNSPACED}]+(?![/_${UNSPACED}-]|\.[a-z])`,
  "gu",
);
const NUMBER = /^([\w.-]+\/[\w.-]+)?#([1-9]\d{0,8})$/;
const SUFFIX = /(?::L?|#L)(\d{1,7})(?:[:C]\d{1,4})?(?:[-–]L?(\d{1,7})(?:C\d{1,4})?)?$/;
const RANGE = String.raw`lines? (\d{1,7})(?:(?: ?[-–] ?| to | through )(\d{1,7}))?`;
const LINES_AFTER = new RegExp(String.raw`^,? \(?(?:at |on )?${RANGE}\b(?! (?:of|in) )\)?`, "i");
const LINES_BEFORE = new RegExp(String.raw`\b${RANGE} (?:of|in) $`, "i");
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
    const reference = readLink(word) ?? readNumber(word, before) ?? readFilePath(word, code !== undefined);
    if (!reference) continue;
    const sure = reference.sure && passed % 2 === 0;
    const placed = { ...reference, sure, start, end: start + (code ? whole : word).length };
    if (placed.kind === "file") placed.path = plain.get(placed.path) ?? placed.path;
    found.push(withSpelledLines(placed, before, text));
  }
  return found;
}

function asOneWord(path: string): string {
  return path.replace(DELIMITER, "_");
}

/** For a text that is meant as a list of references, where a bare word may be a folder and nothing is mere prose. */
export function listedReferences(text: string): Reference[] {
  const found = findReferences(text);
  const words = [...text.matchAll(/[^\s,;`]+/g)].filter(
    ({ 0: word, index }) => !found.some(({ start, end }) => index < end && index + word.length > start),
  );
  const guesses = words.flatMap(([word]) => readFilePath(word.replace(/[.!?]$/, ""), true) ?? []);
  const isDotFile = (guess: Reference): boolean => guess.kind === "file" && guess.path.startsWith(".");
  return [
    ...found.map((reference) => ({ ...reference, sure: true })),
    ...guesses.map((guess) => ({ ...guess, sure: guess.sure || isDotFile(guess) })),
  ];
}

export function leavesRepo(path: string): boolean {
  return path.split(/[/\\]/).includes("..");
}

function linesOf(match: RegExpExecArray | null): Lines | undefined {
  return match ? [Number(match[1]), Number(match[2] ?? match[1])] : undefined;
}

/** "lines 3 to 9 of src/queue.ts", or "src/queue.ts (line 3)". */
function withSpelledLines(placed: Placed, before: string, text: string): Placed {
  if (placed.kind !== "file" || placed.lines) return placed;
  const after = LINES_AFTER.exec(text.slice(placed.end, placed.end + CONTEXT));
  return { ...placed, lines: linesOf(after ?? LINES_BEFORE.exec(before)), end: placed.end + (after?.[0].length ?? 0) };
}

function readLink(word: string): Reference | undefined {
  const [, home, location, number] = LINK.exec(word) ?? [];
  if (number) return { kind: "issue", home, number: Number(number), comment: COMMENT.exec(word)?.[1], sure: true };
  const path = location && decode(location);
  if (!path || path.length > MAX_PATH * 2 || /\p{C}/u.test(path)) return undefined;
  return { kind: "file", home, path, lines: linesOf(SUFFIX.exec(word)), sure: true };
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function readNumber(word: string, before: string): Reference | undefined {
  const [, home, number] = NUMBER.exec(word) ?? [];
  if (!number) return undefined;
  const sure = home !== undefined || /\b(?:issue|pr|pull request|see) $/i.test(before);
  return { kind: "issue", home, number: Number(number), sure };
}

function readFilePath(word: string, inCode: boolean): Reference | undefined {
  const suffix = SUFFIX.exec(word);
  const path = word.slice(0, suffix?.index).replace(/^\.?\/|\/$/g, "");
  if (path.length > MAX_PATH || !/^(?:[\p{L}\p{N}\p{M} _.@+$()[\]/\\-]|#(?=\/))+$/u.test(path)) return undefined;
  const file = { kind: "file", path, lines: linesOf(suffix) } as const;
  if (leavesRepo(path)) return /[\p{L}\p{N}]/u.test(path) ? { ...file, sure: true } : undefined;

  const parts = path.split("/");
  const [first = "", name = ""] = [parts[0], parts.at(-1)];
  const nested = parts.length > 1;
  if (parts.some((part) => part === "" || part === ".") || (nested && /^[\w-]+\.\w/.test(first))) return undefined;
  const marked = inCode || suffix !== null;
  const extension = /.\.([a-z][a-z\d]{0,9})$/.exec(name)?.[1];
  // "React/Next.js" is a choice of products, and "src/App.js" a file.
  if (PRODUCT.test(name) && !marked && !(nested && /^[a-z.]/.test(first) && /^[A-Z]/.test(name))) return undefined;
  if (PRODUCT.test(name) && !nested) return { ...file, sure: false };
  if (extension && EXTENSIONS.has(extension)) return { ...file, sure: nested || marked };
  // It may be a folder. The tree will tell, and a wrong guess costs nothing.
  const plausible = (nested || word.endsWith("/") || inCode) && (extension !== undefined || !word.startsWith("/"));
  return plausible || (BARE_FILE.test(name) && marked) ? { ...file, sure: false } : undefined;
}
