import type { Check } from "../../debate/evidence.ts";
import type { IssueDebate } from "../../debate/state/debate.ts";
import { isLocal, LOCAL_REPO } from "../exports/local-links.ts";

const LOCAL_CODE = new RegExp(`${LOCAL_REPO}(?=/(?:blob|tree|commit)/)`, "g");

/**
 * The hearing with no address of the local page, which opens on one machine only. Code is linked under `home`, the
 * repository's address on GitHub. Without that it is plain text, as the hearing's own comments always are.
 */
export function relinked(debate: IssueDebate, home: string | undefined): IssueDebate {
  const moved = (text: string): string => (home ? text.replace(LOCAL_CODE, () => home) : text);
  const relink = (check: Check): Check => {
    const url = check.url && moved(check.url);
    return { ...check, url: url && isLocal(url) ? undefined : url };
  };
  const transcript = debate.transcript.map((entry) =>
    entry.type === "argued" ? { ...entry, text: moved(entry.text), checks: entry.checks?.map(relink) } : entry,
  );
  return { ...debate, url: "", transcript, earlier: debate.earlier && { ...debate.earlier, url: "" } };
}
