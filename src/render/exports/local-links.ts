import { formatCitation, parseCitation, pathOf } from "../../debate/citation.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { formatPlace } from "../../text/place.ts";
import { code, relativeAddress } from "../markup.ts";

/** What a checkout knows of where a teammate can read the code that one of its debates cites. */
export interface Whereabouts {
  /** The folder that the text is saved in. Without one, nothing gets a relative link. */
  folder?: string;
  /** The address of the repository on GitHub. */
  origin?: string;
  /** Commits that `origin` has. */
  pushed?: ReadonlySet<string>;
  /** Paths that were read from disk with changes that no commit had. Undefined if that is not known. */
  changedOnDisk?: ReadonlySet<string>;
}

export const LOCAL_REPO = String.raw`http://[^/\s()<>]+/local/checkout`;
const LOCAL = new RegExp(`^${LOCAL_REPO}(/.*)`);
const LINK_OR_ADDRESS = new RegExp(
  String.raw`(?<!\\)\[((?:\\.|\x60[^\x60\n]*\x60|[^[\]\\\n\x60])*)\]\((${LOCAL_REPO}/[^()\s]*)\)|<?(${LOCAL_REPO}/[^\s()<>\x60]*[\w/])>?`,
  "g",
);
const SHORT_SHA = 12;

/** Such an address opens only on this machine, and only while `court local` has that port. */
export function isLocal(url: string): boolean {
  return LOCAL.test(url);
}

/** What a record calls its debate. One held in a checkout goes by its number and time, which no port changes. */
export function debateName({ url, number, createdAt }: IssueDebate): string {
  return isLocal(url) ? `local-${number}-${new Date(createdAt).toISOString().replace(/[-:]|\.\d+/g, "")}` : url;
}

export function debateNumberIn(name = ""): number {
  return Number(/(?<=^local-)\d{1,9}(?=-)|(?<=\/)\d{1,9}$/.exec(name)?.[0]);
}

export function commitName(sha: string): string {
  return code(formatCitation({ kind: "commit", sha: sha.slice(0, SHORT_SHA) }));
}

function fileLink({ snapshot, exhibits }: IssueDebate, where: Whereabouts, url: string, label?: string): string {
  const citation = parseCitation(url.replace("?plain=1", ""));
  if (citation.kind !== "file") return label ?? "";
  const [read = ""] = citation.path.split("/");
  const path = pathOf(citation);
  const text = label ?? code(formatPlace(path, citation.lines));
  if (exhibits.some(({ given, commit }) => given && commit === read)) return text;

  const parent = read === snapshot.code?.commit ? snapshot.code.uncommittedOn : undefined;
  const isUncommitted = parent !== undefined && (where.changedOnDisk?.has(path) ?? true);
  const commit = parent && !isUncommitted ? parent : read;
  const isPinned = /^[\da-f]{40,}$/.test(commit);
  if (where.origin && isPinned && where.pushed?.has(commit))
    return `[${text}](${url.replace(LOCAL, `${where.origin}$1`).replace(read, commit)})`;

  const anchor = /#L.*/.exec(url)?.[0] ?? "";
  const linked = where.folder === undefined ? text : `[${text}](${relativeAddress(where.folder, path)}${anchor})`;
  if (!isPinned || !citation.lines) return linked;
  return `${linked} at ${commitName(commit)}${isUncommitted ? " (uncommitted work)" : ""}`;
}

/** Links to the local page become permalinks where GitHub has the commit, and otherwise name the path and commit. */
export function withoutLocalLinks(markdown: string, debate: IssueDebate, where: Whereabouts): string {
  if (!isLocal(debate.url)) return markdown;
  return markdown.replace(LINK_OR_ADDRESS, (_, label?: string, target?: string, bare?: string) => {
    const url = target ?? bare ?? "";
    const [, kind, rest = ""] = LOCAL.exec(url)?.[1]?.split("/") ?? [];
    if (kind === "blob" || kind === "tree") return fileLink(debate, where, url, label);
    if (kind !== "commit") return label ?? "the local page";
    const text = label ?? commitName(rest);
    return where.origin && where.pushed?.has(rest) ? `[${text}](${where.origin}/commit/${rest})` : text;
  });
}
