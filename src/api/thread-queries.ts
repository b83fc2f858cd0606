import { Refused } from "../debate/refusal.ts";
import type { Case, Entry } from "../debate/state/debate.ts";
import { statusOf, waitsOn } from "../debate/state/standing.ts";
import type { CaseFile } from "../store/issue-thread.ts";
import type { ListFilter } from "./debate-api.ts";

// What every desk asks of a case file, however it came by the file.

export function debateIn(file: CaseFile | undefined): Case {
  if (file?.chain.newer) throw new Refused({ refused: "newer_record", version: file.chain.newer });
  if (!file?.debate) throw new Refused({ refused: "not_a_debate" });
  return file.debate;
}

export function firstMessageOf(debate: Case, commentId: number): Entry | undefined {
  return debate.transcript.filter((entry) => entry.type !== "gap").find((entry) => entry.commentId === commentId);
}

export function mayListFinished({ status, waitingOn }: ListFilter): boolean {
  return !waitingOn && (!status || status === "concluded");
}

/** The file's debate, if it belongs in this list. */
export function listedIn(file: CaseFile | undefined, { status, waitingOn }: ListFilter): Case | undefined {
  if (!file?.debate || file.chain.newer) return undefined;
  const { snapshot } = file.debate;
  const matches = (!status || statusOf(snapshot) === status) && (!waitingOn || waitsOn(snapshot, waitingOn));
  return matches ? file.debate : undefined;
}
