import { cleanLine, cleanText, shorten } from "../../text/clean.ts";
import { withoutSecrets } from "../../text/secrets/without-secrets.ts";

const MAX_MESSAGE = 20_000;
const MAX_SUBJECT = 120;

/** A squashed message may indent its commits' trailers, or make a list of them. */
const TRAILER = /^[ \t>*-]{0,12}([a-z][\w-]{0,40}(?: by)?) ?:(.*)$/i;
const NAMES_PEOPLE =
  /^(?:(?!caused).*[- ]by|.*-with|(?:co-?)?authors?|committer|from|cc|reviewers?|approvers?|thanks(?:-to)?|credits?)$/i;
const NAME_AND_ADDRESS = /^[^<>]{1,80}<[^<>\s]{1,200}@[^<>\s]{1,200}>\s*$/;
const ADDRESS = /<?(?<![\w.+-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b>?/gi;
/** The fork or the remote that a merge came from has its owner's name. */
const MERGED_FROM =
  /^([ \t*]{0,8}(?:Revert ")?Merge (?:pull request #\d+(?= from )|branch '[^'\n]*'(?= of ))) \w+ [^\s"]+/gm;
const PULL = /^Merge pull request #(\d{1,9})\b|\(#(\d{1,9})\)$/;

function namesPeople(line: string, index: number): boolean {
  const [, key, value = ""] = TRAILER.exec(line) ?? [];
  // A subject such as "cc: fix the flags" is no trailer.
  return index > 0 && key !== undefined && (NAMES_PEOPLE.test(key) || NAME_AND_ADDRESS.test(value));
}

/** A commit's message as models read it: with no secrets, and nothing that says who wrote it. */
export async function messageText(message: string): Promise<string> {
  const lines = shorten(await withoutSecrets(cleanText(message)), MAX_MESSAGE).split("\n");
  return lines
    .filter((line, index) => !namesPeople(line, index))
    .join("\n")
    .replace(MERGED_FROM, "$1")
    .replace(ADDRESS, "[address]")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

export function subjectOf(message: string): string {
  return shorten(cleanLine(message.split("\n", 1)[0] ?? ""), MAX_SUBJECT);
}

/** The pull request that GitHub names in the subject when it merges or squashes one. */
export function pullNamedIn(message: string): number | undefined {
  const [, merged, squashed] = PULL.exec(message.split("\n", 1)[0]?.trim() ?? "") ?? [];
  return Number(merged ?? squashed) || undefined;
}
