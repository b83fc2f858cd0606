import { checkoutWithDebates } from "../../checkout/debates.ts";
import { CheckoutRecords } from "../../checkout/records/records.ts";
import { commentUrl } from "../../debate/state/debate.ts";
import { SetupError } from "../../env/failure.ts";
import { exportJsonl } from "../../render/exports/jsonl.ts";
import { isLocal } from "../../render/exports/local-links.ts";
import { decisionRecord } from "../../render/exports/madr.ts";
import { exportMarkdown } from "../../render/exports/markdown.ts";
import { findFlaws } from "../../store/verify.ts";
import { debateIn, noDebate, withThread } from "../debates/find.ts";

const EXPORTS = { jsonl: exportJsonl, md: exportMarkdown, madr: decisionRecord };

export async function exportDebate(id: string, format: keyof typeof EXPORTS): Promise<string> {
  const debate = await withThread(id, debateIn);
  if (format === "madr" && !debate.snapshot.outcome) {
    throw new SetupError("The debate has no decision yet. Use --format md for its transcript so far.");
  }
  const checkout = format !== "jsonl" && isLocal(debate.url) && (await checkoutWithDebates());
  return EXPORTS[format](debate, checkout ? await new CheckoutRecords(checkout).whereabouts(debate) : {});
}

export async function verifyDebate(id: string): Promise<{ consistent: boolean; report: string }> {
  const { thread, flaws } = await withThread(id, async (thread, context) => {
    const flaws = findFlaws(thread.chain, thread.debate);
    if (!thread.debate && flaws.length === 0) throw await noDebate(thread, context);
    return { thread, flaws };
  });
  const { number, url } = thread.issue;
  if (flaws.length === 0) {
    return { consistent: true, report: `Debate ${number} is consistent: ${thread.chain.links.length} records.` };
  }
  const lines = flaws.map(({ commentId, problem }) =>
    commentId
      ? `comment ${commentId}: ${problem} (${commentUrl(url, commentId)})`
      : `the issue's body: ${problem} (${url})`,
  );
  return { consistent: false, report: [`Debate ${number} is not as it was written.`, ...lines].join("\n") };
}
