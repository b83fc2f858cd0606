import { Refused } from "../../debate/refusal.ts";
import { tolerate } from "../../github/transport/error.ts";
import { exportJsonl } from "../../render/exports/jsonl.ts";
import { decisionRecord } from "../../render/exports/madr.ts";
import { exportMarkdown } from "../../render/exports/markdown.ts";
import { CaseFile } from "../../store/issue-thread.ts";
import { findFlaws } from "../../store/verify.ts";
import { visitRepo } from "../env/connect.ts";
import { SetupError } from "../env/failure.ts";

const EXPORTS = { jsonl: exportJsonl, md: exportMarkdown, madr: decisionRecord };

/** Reads without reconciling, so these commands never write. */
async function readFile(id: string): Promise<CaseFile> {
  const [, fullName, number] =
    /^(?:#|https?:\/\/[^/]+\/([^/]+\/[^/]+)\/(?:issues|pull)\/)?(\d{1,9})(?:[/?#].*)?$/.exec(id) ?? [];
  if (!number) throw new SetupError("The id is not valid. Give the issue's number, such as 12, or its URL.");
  const { repo, store } = await visitRepo();
  if (fullName && !repo.isNamed(fullName)) throw new SetupError(`That issue is in ${fullName}. Set COURT_REPO to it.`);
  const file = await tolerate(CaseFile.load(store, Number(number)), "not_found", "gone");
  if (!file) {
    const { fullName: home } = await repo.info();
    throw new SetupError(`${home} has no issue ${number}. Give the number of a debate's issue.`);
  }
  if (file.chain.newer) throw new Refused({ refused: "newer_record", version: file.chain.newer });
  return file;
}

function noDebate({ issue }: CaseFile): SetupError {
  return new SetupError(
    `Issue ${issue.number} holds no debate by this account. If another ran it, such as the Action, add that one to \`clerks\` in .github/court.yml.`,
  );
}

export async function exportDebate(id: string, format: keyof typeof EXPORTS): Promise<string> {
  const file = await readFile(id);
  if (!file.debate) throw noDebate(file);
  if (format === "madr" && !file.debate.snapshot.outcome) {
    throw new SetupError("The debate has no decision yet. Use --format md for its transcript so far.");
  }
  return EXPORTS[format](file.debate);
}

export async function verifyDebate(id: string): Promise<{ consistent: boolean; report: string }> {
  const file = await readFile(id);
  const flaws = findFlaws(file.chain, file.debate);
  if (!file.debate && flaws.length === 0) throw noDebate(file);
  const { number, url } = file.issue;
  if (flaws.length === 0) {
    return { consistent: true, report: `Debate ${number} is consistent: ${file.chain.links.length} records.` };
  }
  const lines = flaws.map(({ commentId, problem }) =>
    commentId
      ? `comment ${commentId}: ${problem} (${url}#issuecomment-${commentId})`
      : `the issue's body: ${problem} (${url})`,
  );
  return { consistent: false, report: [`Debate ${number} is not as it was written.`, ...lines].join("\n") };
}
