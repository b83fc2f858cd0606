import { formatPlace, isEndOf, type Lines, mayStandFor, readPlace, withSlashes } from "../text/place.ts";

interface Located {
  /** The repository that the text places it in: an address, or `owner/name`. Absent for "this one". */
  home?: string;
}

export interface FileCitation extends Located {
  kind: "file";
  /** In a link, it begins with the branch or commit. */
  path: string;
  lines?: Lines;
}

export interface IssueCitation extends Located {
  kind: "issue";
  number: number;
  /** The anchor of one comment or review, such as `issuecomment-7`. */
  comment?: string;
}

export interface CommitCitation extends Located {
  kind: "commit";
  /** It may be short. */
  sha: string;
}

export interface PackageCitation extends Located {
  kind: "package";
  /** It begins with the package's name. */
  path: string;
  lines?: Lines;
}

export interface RunCitation extends Located {
  kind: "run";
  id: string;
}

/** Something that a text points at, and that code can look at again. */
export type Citation = FileCitation | IssueCitation | CommitCitation | PackageCitation | RunCitation;

const LINK = /^(https?:\/\/[^/]+(?:\/[^/]+){2,4}?)\/(?:(?:blob|tree)\/([^?#]+)|(?:issues|pull)\/(\d{1,9})\b)/;
const COMMENT = /#(issuecomment-\d+|pullrequestreview-\d+|discussion_r\d+)$/;
const COMMIT = /^(?:commit:|(https?:\/\/[^/]+(?:\/[^/]+){2})\/commit\/)([\da-f]{4,64})$/i;
const NUMBER = /^([\w.-]+\/[\w.-]+)?#([1-9]\d{0,8})$/;
const RUN = /^run:([\da-f]{4,12})$/;

/** Reads one word. What is no other kind is taken for a path, since only the tree can say whether it is one. */
export function parseCitation(word: string): Citation {
  const [, id] = RUN.exec(word) ?? [];
  if (id) return { kind: "run", id };
  const { path, lines } = readPlace(word);
  const [, repo, sha] = COMMIT.exec(word) ?? [];
  if (sha) return { kind: "commit", home: repo, sha: sha.toLowerCase() };
  if (path.startsWith("pkg:")) return { kind: "package", path: withSlashes(path.slice("pkg:".length)), lines };
  const [, site, location, linked] = LINK.exec(word) ?? [];
  if (linked) return { kind: "issue", home: site, number: Number(linked), comment: COMMENT.exec(word)?.[1] };
  if (location) return { kind: "file", home: site, path: decoded(location), lines };
  const [, home, number] = NUMBER.exec(word) ?? [];
  return number ? { kind: "issue", home, number: Number(number) } : { kind: "file", path, lines };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The name that a check stores, and that readers and the judge know it by. */
export function formatCitation(citation: Citation): string {
  switch (citation.kind) {
    case "file":
      return formatPlace(pathOf(citation), citation.lines);
    case "run":
      return `run:${citation.id}`;
    case "issue":
      return citation.comment ? commentName(citation.comment) : `#${citation.number}`;
    case "commit":
      return `commit:${citation.sha}`;
    case "package":
      return formatPlace(`pkg:${citation.path}`, citation.lines);
  }
}

export function commentName(anchor: string): string {
  return `comment ${anchor.replace(/^\D+/, "")}`;
}

/** Without a link's branch or commit. */
export function pathOf({ home, path }: FileCitation): string {
  return home ? path.replace(/^[^/]*\//, "") : path;
}

/** Whether the lines that a check calls `cited` include those that `word` names. Either may leave out leading folders, or the end of a sha. */
export function includesLines(cited: string, word: string): boolean {
  if (COMMIT.test(cited) && COMMIT.test(word)) return cited.startsWith(word) || word.startsWith(cited);
  const [whole, part] = [readPlace(cited), readPlace(word)];
  if (!whole.lines || !part.lines) return false;
  const isSameFile = mayStandFor(part.path, whole.path) || isEndOf(withSlashes(part.path), whole.path);
  return isSameFile && whole.lines[0] <= part.lines[0] && part.lines[1] <= whole.lines[1];
}
