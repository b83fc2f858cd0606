import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { type Permalink, permalinksIn } from "../decisions/brief.ts";
import { splitFrontMatter } from "../decisions/reading/front-matter.ts";
import { cleanText } from "../text/clean.ts";
import { readPlace, withSlashes } from "../text/place.ts";

/** What a record rests on, going by its text alone. */
export interface RecordGrounds {
  /** Links to lines at a commit. A relative one, as `court ask --record` writes, has no `home`. */
  links: (Omit<Permalink, "home"> & { home?: string })[];
  /** Words that may be paths, from the root or from the record's folder. */
  names: string[];
}

const OUTCOME = /^## Decision Outcome\n([\s\S]*?)(?=^##+ |(?![\s\S]))/m;
/** As `local-links.ts` writes it. The lines of uncommitted work are those of no commit that a teammate has. */
const RELATIVE_LINK = /\]\((?!https?:)([^()\s]+#L\d+(?:-L\d+)?)\) at `commit:([\da-f]+)`(?! \(uncommitted)/g;
const ADDRESS = /https?:\/\/[^\s<>()[\]"'`]+/g;
const HIDDEN = /<!--[\s\S]*?(?:-->|$)/g;
const DELIMITERS = /[\s<>"'|,;“”‘’«»`]+|\]\(|(?<![/\]])[([]+|[)\]]+(?![/\]]|\.\w)/;
/** In code or as a link's target, a name may be a bare word, or hold spaces. */
const MARKED = /(?<=`)[^`\n]{1,200}(?=`)|(?<=\]\()[^()\s]{1,200}(?=\))/g;

/** A record of Court's rests on what the decision's reasons cite, and not on its exhibits or the options that lost. */
function courtGrounds(path: string, body: string): RecordGrounds {
  const outcome = cleanText(OUTCOME.exec(body)?.[1] ?? "").replace(/\\(?=\p{P})/gu, "");
  const relative = [...outcome.matchAll(RELATIVE_LINK)].flatMap(([, target = "", commit = ""]) => {
    const { path: address, lines } = readPlace(target);
    return lines ? { path: posix.join(posix.dirname(path), unescapeUrl(address)), commit, lines } : [];
  });
  return { links: [...permalinksIn(outcome), ...relative], names: [] };
}

function namesIn(text: string): string[] {
  const prose = text.replace(ADDRESS, " ");
  const words = prose
    .split(/\s+/)
    .filter((word) => /[./\\]./.test(word))
    .flatMap((word) => word.split(DELIMITERS))
    .map((word) => word.replace(/^\*+|[.:!?*]+$/g, ""))
    .filter((word) => /[./\\]/.test(word));
  const names = [...words, ...(prose.match(MARKED) ?? [])].map((name) =>
    withSlashes(unescapeUrl(readPlace(name).path.replace(/[?#].*/, ""))).replace(/\/[*/]*$/, ""),
  );
  return [...new Set(names)].filter(Boolean);
}

/** A link to a file on a branch, or to one with no lines, names the file. */
function linkedFiles(text: string, isHere: (home: string) => boolean): string[] {
  return (text.match(ADDRESS) ?? []).flatMap((address) => {
    const [, home = "", path = ""] = /^(.+?)\/(?:blob|tree)\/[^/]+\/([^?#]*[^?#.,:;/])/.exec(address) ?? [];
    return path && isHere(home) && permalinksIn(address).length === 0 ? `/${unescapeUrl(path)}` : [];
  });
}

/** It parses no Markdown, since it is run on thousands of records at once. `text` has LF line ends. */
export function groundsOfRecord(path: string, text: string, isHere: (home: string) => boolean): RecordGrounds {
  const { fields, body } = splitFrontMatter(text);
  if (fields.some(({ name }) => name === "debate") && OUTCOME.test(body)) return courtGrounds(path, body);

  const shown = body.replace(HIDDEN, "");
  const links = permalinksIn(shown);
  // The label of a link to lines often names their file, and means only those lines.
  const isLinked = (name: string): boolean => links.some((link) => `/${link.path}`.endsWith(`/${name}`));
  return { links, names: [...namesIn(shown).filter((name) => !isLinked(name)), ...linkedFiles(shown, isHere)] };
}
